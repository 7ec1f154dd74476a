import { expect, test } from 'vitest';
import { agentsOf, graph, length, node, simulate, wire } from '../../support/graphs';
import { rampOf, readLand, square, withLand } from '../../support/land';
import {
  after,
  changed,
  distanceToLine,
  least,
  mean,
  most,
  probe,
  record,
  share,
  steered,
} from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';

const WALLED = { world: { size: [60, 40, 60], edges: 'bounce' } };
const WALKER = { movement: 'walk', maxSpeed: 2 };
const ELL = [[-20, -20], [20, -20], [20, 0], [0, 0], [0, 20], [-20, 20]]; // prettier-ignore
const isInEll = ({ p: [x, , z] }) => Math.max(Math.abs(x), Math.abs(z)) <= 20 && (x <= 0 || z <= 0);
const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const flockOf = (nodes, inputs) => graph({ ...nodes, flock: node('species', { count: 60, ...inputs }) }, WALLED);

test('Ground gives the height, slope and normal of a ramp', () => {
  const nodes = { ...withLand(rampOf(0.75), ['ramp']), below: node('ground') };
  const read = (output) => probe(nodes, `below.${output}`, [{ p: [-10, 25, 3] }])()[0];
  expect([read('height')[0], read('slope')[0], ...read('normal')]).toEqual(near([15, 36.87, -0.6, 0.8, 0], 2));
});

test.each([
  ['a region', { region: wire('pond.region') }, [20, 9, 0], 12, [-1, 0, 0]],
  ['a region from inside', { region: wire('pond.region') }, [0, 9, 6], -2, [0, 0, -1]],
  ['a round feature', { region: wire('peak.region') }, [-20, 20, -5], 10, [0, 0, -1]],
  ['a road', { path: wire('track.path') }, [3, 9, 15], 8, [0, 0, 1]],
  ['any water', { to: 'water' }, [14, 9, 16], 10, [-0.6, 0, -0.8]],
  ['any road', { to: 'road' }, [3, 9, 15], 8, [0, 0, 1]],
])('Distance to Feature measures to %s', (_, inputs, p, distance, direction) => {
  const features = {
    pond: node('lake', { outline: square(0, 0, 8) }),
    peak: node('mountain', { centre: [-20, 0, -20], radius: 5 }),
    track: node('road', { line: [[-30, 25], [30, 25]] }), // prettier-ignore
  };
  const nodes = { ...withLand(features), to: node('distance-to-feature', inputs) };
  // The map of a cover is only as fine as the ground's samples, here half a metre.
  expect(probe(nodes, 'to.distance', [{ p }])()[0][0]).toBeCloseTo(distance, inputs.to ? 0 : 3);
  expect(probe(nodes, 'to.direction', [{ p }])()[0]).toEqual(near(direction, 1));
});

test('a wrapping world joins its ceiling to its floor, unless it has ground', () => {
  const seen = (nodes) =>
    probe({ ...nodes, near: node('neighbours', { radius: 4 }) }, 'near.count', [{ p: [0, 1, 0] }, { p: [0, 29, 0] }], {
      world: { size: [60, 30, 60], edges: 'wrap' },
    })()[0][0];
  expect([seen({}), seen({ land: node('terrain', { resolution: 9 }) })]).toEqual(near([1, 0]));
});

test('Spawn in Region spreads agents evenly over an outline with a notch, and over a triangle', () => {
  const spawned = (outline) => {
    const nodes = { area: node('region', { outline }), start: node('spawn-region', { region: wire('area') }) };
    return agentsOf(simulate(flockOf(nodes, { count: 3000, spawn: wire('start') })));
  };
  const agents = spawned(ELL);
  expect(share(agents, isInEll)).toBe(1);
  expect([share(agents, ({ p }) => p[0] > 0), share(agents, ({ p }) => p[2] > 0)]).toEqual(near([1 / 3, 1 / 3], 1.3));
  const corner = spawned([[0, 0], [30, 0], [0, 30]]); // prettier-ignore
  expect([0, 2].map((axis) => mean(corner.map(({ p }) => p[axis])))).toEqual(near([10, 10], 0));
});

for (const minSpeed of [0, 3])
  test.each(SEEDS)(
    `wanderers with a least speed of ${minSpeed} come into a region, stay in it and keep moving, on seed %i`,
    (seed) => {
      const nodes = {
        area: node('region', { outline: ELL }),
        roam: node('wander'),
        stay: node('stay-in-region', { region: wire('area') }),
      };
      const simulation = simulate({
        ...flockOf(nodes, { ...WALKER, maxSpeed: 4, minSpeed, steering: wire('roam', 'stay') }),
        seed,
      });
      after(simulation, 12);
      const frames = record(simulation, 8);
      expect(share(frames.flat(), isInEll)).toBe(1);
      expect(mean(frames.at(-1).map(({ v }) => length(v)))).toBeGreaterThan(2);
    },
  );

test('Seek Region brings a walker to a forest, and reports it once', () => {
  const nodes = {
    wood: node('forest', { outline: square(0, 0, 8) }),
    rule: node('seek-region', { region: wire('wood.region') }),
  };
  const simulation = steered(nodes, [{ p: [20, 0, 3] }], WALKER);
  const [{ p }] = after(simulation, 9);
  expect([Math.abs(p[0]) < 8, p[2]]).toEqual([true, expect.closeTo(3, 3)]);
  expect(simulation.events().map(({ name, count }) => [name, count])).toEqual([['entered', 1]]);
});

test("walkers keep to Tobler's speeds on a slope, slow in woods, and stay on the ground", () => {
  const wood = node('forest', { outline: square(0, 22, 8) });
  const nodes = { ...withLand({ ...rampOf(0.3), wood }, ['ramp', 'wood']), pace: node('terrain-pace') };
  const starts = [[1, 0, 0], [-1, 0, 0], [0, 0, 1]].map((v) => ({ p: [0, 0, 0], v })); // prettier-ignore
  const document = flockOf(nodes, { ...WALKER, minSpeed: 2, motion: wire('pace') });
  const walkers = after(simulate(document, undefined, { flock: [...starts, { p: [0, 0, 20], v: [0, 0, 1] }] }), 1);
  const tobler = (gradient) => 6 * Math.exp(-3.5 * Math.abs(gradient + 0.05));
  const speeds = [0.3, -0.3, 0].map((gradient) => (2 * tobler(gradient)) / tobler(0));
  expect(walkers.map(({ v }) => length(v))).toEqual(near([...speeds, 1.2]));
  expect(walkers.map(({ p }) => p[1])).toEqual(near(walkers.map(({ p }) => (p[0] + 30) * 0.3)));
});

for (const speed of [3, 300])
  test.each(SEEDS)(`at ${speed} m/s walkers that avoid water never wade, nor leap a stream, on seed %i`, (seed) => {
    const nodes = {
      ...withLand({ stream: node('river', { line: [[0, -40], [0, 40]], width: 2 }), pond: node('lake', { outline: square(16, 0, 7) }) }), // prettier-ignore
      dodge: node('avoid', { water: 'avoid', lookAhead: 4 }),
    };
    const document = {
      ...flockOf(nodes, { ...WALKER, minSpeed: speed, maxSpeed: speed, steering: wire('dodge') }),
      seed,
    };
    const simulation = simulate(document);
    const { water } = readLand(simulation);
    const frames = record(simulation, 8);
    expect(most(frames.flat().map(({ p }) => water(p[0], p[2])))).toBe(0);
    const sides = (agents) => agents.toSorted((a, b) => a.id - b.id).map(({ p }) => p[0] > 0);
    for (const frame of frames) expect(sides(frame)).toEqual(sides(frames[0]));
    const heedless = record(simulate(changed(document, { dodge: { water: 'ignore' } })), 3).flat();
    expect(most(heedless.map(({ p }) => water(p[0], p[2])))).toBeGreaterThan(1);
  });

test.each([3, 60])('at %s m/s fish stay between the bed and the surface, and follow a lake that is moved', (speed) => {
  const pond = node('lake', { outline: square(-12, 0, 14), level: 5, depth: 4 });
  const nodes = { ...withLand({ pond }), swim: node('swim'), roam: node('wander') };
  const document = flockOf(nodes, { minSpeed: speed, maxSpeed: speed, steering: wire('roam'), motion: wire('swim') });
  const simulation = simulate(document);
  const expectSwimming = (fish) => {
    const { height, water } = readLand(simulation);
    expect(least(fish.map(({ p }) => water(p[0], p[2])))).toBeGreaterThan(0);
    expect(least(fish.map(({ p }) => Math.min(p[1] - height(p[0], p[2]), 5 - p[1])))).toBeGreaterThan(0);
    expect(most(fish.map(({ p }) => p[1])) - least(fish.map(({ p }) => p[1]))).toBeGreaterThan(1.5);
  };
  expectSwimming([...agentsOf(simulation), ...record(simulation, 6).flat()]);
  simulation.update(changed(document, { pond: { outline: square(17, 0, 12) } }));
  expectSwimming(record(simulation, 2).flat());
});

test('birds that fly low at a ridge clear it by steering, without touching', () => {
  const ridge = node('plateau', { outline: [[-1, -40], [1, -40], [1, 40], [-1, 40]], height: 14, falloff: 12 }); // prettier-ignore
  const nodes = { ...withLand({ ridge }), rule: node('avoid', { lookAhead: 14 }), east: node('head-for') };
  const document = flockOf(nodes, { minSpeed: 6, maxSpeed: 10, steering: wire('rule', 'east') });
  const simulation = simulate(document, undefined, { flock: [{ p: [-29, 5, 0], v: [10, 0, 0] }] });
  const { height } = readLand(simulation);
  const flight = record(simulation, 6).flat();
  expect(least(flight.map(({ p }) => p[1] - height(p[0], p[2])))).toBeGreaterThan(2);
  expect(most(flight.map(({ p }) => p[0]))).toBeGreaterThan(10);
});

test('a walker follows a curved, graded road over a hill to its end, on the road all the way', () => {
  const line = [[-25, -20], [-5, -12], [4, 10], [25, 18]]; // prettier-ignore
  const track = node('road', { line, grade: 'graded', curved: true, steepest: 17 });
  const nodes = {
    ...withLand({ hill: node('mountain'), track }),
    rule: node('path-follow', { path: wire('track.path') }),
  };
  const simulation = steered(nodes, [{ p: [-25, 0, -20] }], { ...WALKER, maxSpeed: 4 });
  const { road } = readLand(simulation);
  const walk = record(simulation, 22).flat();
  expect(least(walk.map(({ p }) => road(p[0], p[2])))).toBe(1);
  expect(most(walk.map(({ p }) => p[1]))).toBeGreaterThan(5);
  expect(distanceToLine([walk.at(-1).p[0], walk.at(-1).p[2]], [line[3], [25.1, 18]])).toBeLessThan(1);
});

test.each([
  ['walker', { movement: 'walk' }],
  ['flier', {}],
])('a fast %s driven at a cliff is never under the ground', (_, inputs) => {
  const nodes = {
    ...withLand({ mesa: node('plateau', { height: 25, falloff: 0 }) }),
    rule: node('seek', { target: [0, 0, 0], weight: 5 }),
  };
  const simulation = simulate(flockOf(nodes, { ...inputs, maxSpeed: 200, steering: wire('rule') }));
  const { height } = readLand(simulation);
  expect(
    least(
      record(simulation, 2)
        .flat()
        .map(({ p }) => p[1] - height(p[0], p[2])),
    ),
  ).toBeGreaterThan(-1e-3);
});
