import { expect, test, vi } from 'vitest';
import { measuresCsv } from '../../../src/study/readings';
import { huesLike } from '../../../src/editor/series-colours';
import { measure } from '../../../src/simulation/measures';
import { Meter } from '../../../src/features/measures/meter';
import { graph, node, seeded, simulate, wire } from '../../support/graphs';

const near = (value) => expect.closeTo(value, 4);
const world = (edges = 'wrap', dimensions = 3) => ({ world: { size: [60, 30, 60], edges, dimensions } });
const measured = (birds, settings = world()) =>
  measure(simulate(graph({ birds: node('species') }, settings), undefined, { birds }));
const wrapped = (x) => x - 60 * Math.round(x / 60);

test.each([0, 30])('a ring about x = %d mills, and is one group', (middle) => {
  const ring = Array.from({ length: 12 }, (_, index) => (index * Math.PI) / 6).map((angle) => ({
    p: [wrapped(middle + 5 * Math.cos(angle)), 4, 5 * Math.sin(angle)],
    v: [-3 * Math.sin(angle), 0, 3 * Math.cos(angle)],
  }));
  expect(measured(ring)).toEqual({
    polarisation: near(0),
    milling: near(1),
    nearestNeighbour: near(10 * Math.sin(Math.PI / 12)),
    groups: 1,
    groupSize: 12,
    largestGroup: 12,
    speed: near(3),
    collisions: 0,
    arrivals: 0,
    agents: 12,
    flatness: NaN,
    elongation: NaN,
    levelness: near(1),
  });
});

test.each([
  { tilt: 0, middle: 0 },
  { tilt: 60, middle: 0 },
  { tilt: 25, middle: 30 },
])('a slab of 1 : 3 : 6 that is tilted by $tilt° about x = $middle has that shape', ({ tilt, middle }) => {
  const [cos, sin] = [Math.cos((tilt * Math.PI) / 180), Math.sin((tilt * Math.PI) / 180)];
  const corners = [-6, 6].flatMap((x) =>
    [-1, 1].flatMap((y) => [-3, 3].map((z) => [x, y * cos - z * sin, y * sin + z * cos])),
  );
  const birds = corners.map(([x, y, z]) => ({ p: [wrapped(middle + 0.8 * x - 0.6 * z), 15 + y, 0.6 * x + 0.8 * z] }));
  expect(measured(birds)).toMatchObject({ flatness: near(3), elongation: near(6), levelness: near(cos) });
});

test('on the map a shape has only an elongation, and a Plot of that name keeps it', () => {
  const birds = [-8, 8].flatMap((x) => [-2, 2].map((z) => ({ p: [x, 0, z] })));
  expect(measured(birds, world('open', 2))).toMatchObject({ flatness: NaN, elongation: near(4), levelness: NaN });
  const plot = node('plot', { name: 'elongation', value: 7, species: wire('birds') });
  const simulation = simulate(graph({ birds: node('species', { count: 9 }), plot }));
  simulation.step();
  expect(measure(simulation).elongation).toBe(7);
});

test('a line is polarised whatever its speeds, and breaks into groups at four body lengths', () => {
  const line = [0, 2, 4, 7.9, 12, 13].map((x, index) => ({ p: [x, 4, 0], v: [index + 1, 0, 0] }));
  expect(measured(line)).toMatchObject({
    polarisation: near(1),
    milling: near(0),
    speed: near(3.5),
    nearestNeighbour: near((2 + 2 + 2 + 3.9 + 1 + 1) / 6),
    groups: 2,
    groupSize: 3,
    largestGroup: 4,
  });
});

test('two clumps either side of an edge are one group only where it wraps', () => {
  const clumps = [27.9, 29.9, -29.9, -27.9].map((x) => ({ p: [x, 4, 0], v: [Math.sign(x), 0, 0] }));
  expect(measured(clumps)).toMatchObject({ groups: 1, collisions: 1, nearestNeighbour: near(1.1), polarisation: 0 });
  expect(measured(clumps, world('bounce'))).toMatchObject({ groups: 2, collisions: 0, nearestNeighbour: near(2) });
});

test('none, one, and thousands at a point', () => {
  expect(measured([])).toMatchObject({ agents: 0, groups: 0, collisions: 0, speed: NaN, polarisation: NaN });
  expect(measured([{ p: [0, 1, 0] }])).toMatchObject({ groups: 1, nearestNeighbour: NaN, polarisation: 0, milling: 0 });
  const heap = Array.from({ length: 5000 }, () => ({ p: [1, 2, 3] }));
  expect(measured(heap)).toMatchObject({ groups: 1, nearestNeighbour: 0, collisions: (5000 * 4999) / 2 });
});

test.each([
  ['wrap', 3],
  ['wrap', 2],
  ['open', 3],
])('two scattered species agree with all pairs: %s, %dD', (edges, dimensions) => {
  const random = seeded(7);
  const scatter = (length) =>
    Array.from({ length }, () => ({ p: [random() * 60 - 30, random() * 30, random() * 60 - 30].map(Math.fround) }));
  const agents = { a: scatter(300), b: scatter(100) };
  const document = graph({ a: node('species'), b: node('species', { size: 7 }) }, world(edges, dimensions));
  const apart = ({ p }, { p: q }) =>
    Math.hypot(
      ...[60, 30, 60].map((size, axis) => {
        const gap = axis === 1 && dimensions === 2 ? 0 : Math.abs(p[axis] - q[axis]);
        return edges === 'wrap' ? Math.min(gap, size - gap) : gap;
      }),
    );
  let labels = agents.a.map((_, index) => index);
  let nearest = 0;
  let collisions = 0;
  agents.a.forEach((one, index) => {
    const gaps = agents.a.map((other) => (other === one ? Infinity : apart(one, other)));
    nearest += Math.min(...gaps) / 300;
    collisions += gaps.filter((gap) => gap < 0.5).length / 2 + agents.b.filter((other) => apart(one, other) < 2).length;
    const joined = new Set(labels.filter((_, other) => gaps[other] < 4));
    labels = labels.map((label) => (joined.has(label) ? labels[index] : label));
  });
  expect(collisions).toBeGreaterThan(0);
  expect(measure(simulate(document, undefined, agents))).toMatchObject({
    nearestNeighbour: near(nearest),
    collisions,
    groups: new Set(labels).size,
    largestGroup: Math.max(...labels.map((label) => labels.filter((other) => other === label).length)),
  });
});

test('arrivals count what agents report, and only the named measures are taken', () => {
  const nodes = {
    self: node('self'),
    fast: node('greater-than', { a: wire('self.speed'), b: 2 }),
    there: node('event', { name: 'arrived', when: wire('fast') }),
    birds: node('species', { events: wire('there') }),
  };
  const birds = [1, 3, 4].map((speed) => ({ p: [speed, 4, 0], v: [0, 0, speed] }));
  const simulation = simulate(graph(nodes), undefined, { birds });
  simulation.step(3);
  expect(measure(simulation, 0, ['arrivals', 'no such'])).toEqual({ arrivals: 2 });
});

test('the CSV has a row for each run, reading and species, and names stay text', () => {
  const reading = (name, values) => ({ steps: 5, time: 0.1 + 2 ** -55, species: [{ name, values }] });
  const csv = measuresCsv([
    { name: 'A', readings: [reading('=1+1', { polarisation: 0.5, milling: NaN })] },
    { name: 'B', readings: [reading('möwen', { agents: 3, '@fear': -2 })] },
  ]);
  expect(csv.split('\n')).toEqual([
    `\uFEFFrun,step,time,species,polarisation,milling,nearestNeighbour,groups,groupSize,largestGroup,speed,collisions,arrivals,agents,flatness,elongation,levelness,"'@fear"`,
    `A,5,0.1,"'=1+1",0.5,,,,,,,,,,,,,`,
    'B,5,0.1,möwen,,,,,,,,,,3,,,,-2',
    '',
  ]);
});

test("a species' line has about its colour, and no two are alike", () => {
  expect(huesLike(['#222222', '#ffd633', '#3b82f6', '#3b82f6'])).toEqual([
    'orange',
    'yellow',
    'blue',
    expect.stringMatching(/cyan|violet/),
  ]);
});

test("a big flock's readings do not pile up, and a new choice of measures goes first", async () => {
  const simulation = simulate(graph({ birds: node('species', { count: 2500 }) }, { timeStep: 0.1 }));
  const readings = [];
  const meter = new Meter(({ steps, species }) => readings.push([steps, Object.keys(species[0].values)]));
  meter.readAfresh(simulation, ['milling']);
  meter.readAfresh(simulation, ['groups']);
  simulation.step();
  meter.readIfDue(simulation, ['groups']);
  await vi.waitUntil(() => readings.length === 1, { timeout: 30_000 });
  simulation.step();
  meter.readIfDue(simulation, ['speed']);
  await vi.waitUntil(() => readings.length >= 2, { timeout: 30_000 });
  expect(readings).toEqual([
    [0, ['groups']],
    [2, ['speed']],
  ]);
});
