import { expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { Probe } from '../../../src/simulation/probe/probe';
import { agentsOf, graph, node, seeded, simulate, wire } from '../../support/graphs';
import { family, formula } from '../../support/life';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const random = seeded(77);
const cloud = (count, centre, width) =>
  Array.from({ length: count }, () => ({
    p: centre.map((middle) => middle + (random() ** 2 - 0.5) * width),
    v: [random(), random() - 2, 0],
  }));

/** A watcher keeps each of these outputs in a Memory of its name. */
function watching(nodes, outputs, rest) {
  const kept = Object.entries(outputs).flatMap(([name, [from, start = 0]]) => [
    [name, node('memory', { start, next: wire(from) })],
    [`${name}Plot`, node('plot', { value: wire(name), species: wire('watcher') })],
  ]);
  return graph(
    { flock: node('species'), watcher: node('species', { count: 1 }), ...nodes, ...Object.fromEntries(kept) },
    rest,
  );
}
const seen = (simulation, names) => family(simulation, names, 'watcher')[0];
const VECTOR = [0, 0, 0];
const WHOLE = {
  centre: ['all.centre', VECTOR],
  target: ['all.target', VECTOR],
  count: ['all.count'],
  velocity: ['all.velocity', VECTOR],
};
const whole = (inputs) => ({ all: node('whole-species', { species: wire('flock'), ...inputs }) });

test.each([undefined, interpreterBackend])(
  'each summary is that of the step before, over those that count',
  (backend) => {
    const over = (summary) =>
      node('over-species', { summary, value: wire('me.position'), where: wire('isEast'), species: wire('flock') });
    const summaries = {
      mean,
      sum: (all) => mean(all) * all.length,
      smallest: (all) => Math.min(...all),
      largest: (all) => Math.max(...all),
    };
    const names = Object.keys(summaries);
    const nodes = {
      me: node('self'),
      isEast: formula('p.x > 0', { p: wire('me.position') }),
      ...Object.fromEntries(names.map((name) => [`the${name}`, over(name)])),
    };
    const outputs = Object.fromEntries(names.map((name) => [name, [`the${name}`, VECTOR]]));
    const simulation = simulate(watching(nodes, outputs, { world: { edges: 'bounce' } }), backend);
    simulation.step(3);
    const east = agentsOf(simulation).filter(({ p }) => p[0] > 0);
    simulation.step();
    for (const name of names)
      expect(seen(simulation, names)[name], name).toEqual(
        near(
          [0, 1, 2].map((axis) => summaries[name](east.map(({ p }) => p[axis]))),
          3,
        ),
      );
  },
);

test('the centre of a flock that lies across three edges is found, and reached the short way', () => {
  const size = [40, 20, 60];
  const flock = cloud(70, [21, 22, -29], 12);
  const low = [-20, 0, -30];
  const wrapped = (p) => p.map((at, axis) => at - size[axis] * Math.floor((at - low[axis]) / size[axis]));
  const agents = { flock: flock.map(({ p, v }) => ({ p: wrapped(p), v })), watcher: [{ p: [-15, 5, -25] }] };
  const simulation = simulate(watching(whole(), WHOLE, { world: { size } }), undefined, agents);
  simulation.step();
  const [x, y, z] = [0, 1, 2].map((axis) => mean(flock.map(({ p }) => p[axis])));
  expect(seen(simulation, Object.keys(WHOLE))).toMatchObject({
    centre: near(wrapped([x, y, z])),
    target: near([x - 40, y - 20, z]),
    count: 70,
    velocity: near([0, 1, 2].map((axis) => mean(flock.map(({ v }) => v[axis])))),
  });
});

test('the centre of walkers in a world that wraps upwards lies on the floor', () => {
  const simulation = simulate(watching({ ...whole(), flock: node('species', { movement: 'walk' }) }, WHOLE));
  simulation.step();
  expect(seen(simulation, ['centre']).centre[1]).toBeCloseTo(0, 4);
});

test.each([{ count: 0 }, { life: wire('none') }])('over no living agents all is zero: %j', (species) => {
  const nodes = {
    ...whole(),
    none: node('birth-and-death', { startWith: 0 }),
    flock: node('species', species),
    me: node('self'),
    slowest: node('over-species', { value: wire('me.speed'), summary: 'smallest', species: wire('flock') }),
  };
  const simulation = simulate(watching(nodes, { ...WHOLE, speed: ['slowest', 5] }));
  const [{ p }] = agentsOf(simulation, 'watcher');
  simulation.step();
  expect(seen(simulation, [...Object.keys(WHOLE), 'speed'])).toMatchObject({
    centre: VECTOR,
    target: p,
    count: 0,
    speed: 0,
  });
});

test('totals take several species, the own one, and other totals, and a field and the probe read them', () => {
  const nodes = {
    flock: node('species', { count: 101 }),
    me: node('self'),
    both: node('whole-species', { species: wire('flock', 'watcher') }),
    own: node('whole-species'),
    middle: node('over-species', { value: wire('me.id'), species: wire('flock') }),
    square: formula('(id - middle)^2', { id: wire('me.id'), middle: wire('middle') }),
    spread: node('over-species', { value: wire('square'), species: wire('flock') }),
    census: node('field', { next: wire('both.count'), resolution: 2 }),
  };
  const outputs = { everyone: ['both.count'], mine: ['own.count'], variance: ['spread'] };
  const simulation = simulate(watching(nodes, outputs));
  simulation.step();
  // The variance of 0 to n − 1 is (n² − 1) / 12.
  expect(seen(simulation, Object.keys(outputs))).toMatchObject({
    everyone: 102,
    mine: 1,
    variance: expect.closeTo(850, 2),
  });
  expect([...simulation.cells(0).floats]).toEqual([102, 102, 102, 102]);
  const finding = new Probe(simulation, 0).ask(0)([simulation.table(0).copy(), simulation.table(1).copy()]);
  expect(finding.outputs.get('spread.value').value).toBeCloseTo(850, 2);
});

test('the mean of positions in a wrapping world gets a warning', () => {
  const nodes = { me: node('self'), all: node('over-species', { value: wire('me.position') }) };
  const advice = simulate(watching(nodes, { centre: ['all', VECTOR] })).advice();
  expect(advice).toMatchObject([{ path: ['all'], message: expect.stringContaining('Whole Species') }]);
});

test('a species that reads the mean meal of another does not itself graze, or report its events', () => {
  const simulation = simulate(
    graph({
      grass: node('field', { start: 1, resolution: 1 }),
      graze: node('take-from-field', { field: wire('grass'), amount: 3, per: 'step' }),
      fed: node('event', { name: 'fed', when: wire('isFed') }),
      isFed: formula('meal > 0', { meal: wire('graze') }),
      meals: node('over-species', { value: wire('graze'), where: wire('fed'), species: wire('sheep') }),
      sheep: node('species', { count: 10 }),
      wolves: node('species', { count: 7, tint: wire('meals') }),
    }),
  );
  simulation.step(4);
  expect(simulation.cells(0).floats[0]).toBeCloseTo(1 - (4 * 10 * 3) / 60 ** 2, 5);
  expect(simulation.events()).toMatchObject([{ name: 'fed', species: 'sheep', count: 10 }]);
  expect(simulation.advice()).toEqual([]);
});
