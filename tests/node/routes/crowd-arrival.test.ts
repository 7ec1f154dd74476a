import { expect, test } from 'vitest';
import { agentsOf, distance, graph, length, node, simulate, wire } from '../../support/graphs';
import { most } from '../../support/outcomes';

const GOAL = [8, 0, 0];
const RADIUS = 0.25;

const planned = (type, go) => ({
  goal: node('goal', { position: GOAL, within: 0.5, spread: 0 }),
  plan: node(type, { goals: wire('goal'), speed: 1.33 }),
  go,
});

const WAYS = {
  'Walk To and ORCA': {
    want: node('walk-to', { goal: GOAL }),
    go: node('orca', { velocity: wire('want'), species: 'all' }),
  },
  'Least Effort': { go: node('least-effort', { goal: GOAL }) },
  'a Grid Planner and Least Effort': planned('grid-planner', node('least-effort', { goal: wire('plan.waypoint') })),
  'a Roadmap and ORCA': planned('roadmap', node('orca', { velocity: wire('plan.velocity') })),
};

function gather(nodes, counts, steering = wire('go')) {
  const start = node('spawn-box', { centre: [-8, 0, 0], size: [12, 0, 16] });
  const body = { movement: 'walk', body: 'walker', size: 1.75, radius: RADIUS, maxSpeed: 2 };
  const species = counts.map((count, at) => [
    `people${at}`,
    node('species', { ...body, steering, spawn: wire('start'), count }),
  ]);
  const world = { dimensions: 2, size: [40, 4, 40], edges: 'bounce' };
  const simulation = simulate(graph({ ...nodes, start, ...Object.fromEntries(species) }, { timeStep: 0.05, world }));
  simulation.step(1400);
  return simulation;
}

const arrivalsIn = (simulation) =>
  simulation.events().reduce((sum, { name, count }) => sum + (name === 'arrived' ? count : 0), 0);

test.each(Object.keys(WAYS))('a crowd that %s lead to one point arrives once each, and comes to rest', (way) => {
  const simulation = gather(WAYS[way], [120]);
  const agents = agentsOf(simulation);
  expect(arrivalsIn(simulation)).toBe(120);
  expect(most(agents.map(({ v }) => length(v)))).toBeLessThan(0.2);
  // The nearest started 10 m away.
  expect(most(agents.map(({ p }) => distance(p, GOAL)))).toBeLessThan(8);
});

test('two species that share a point arrive once each', () => {
  expect(arrivalsIn(gather(WAYS['Walk To and ORCA'], [100, 100]))).toBe(200);
});

test.each(['grid-planner', 'roadmap'])(
  'agents that Separation keeps off the point of a %s arrive once each',
  (type) => {
    expect(arrivalsIn(gather(planned(type, node('separation')), [120], wire('plan', 'go')))).toBe(120);
  },
);

test('a walker that is given another goal, and then the first again, arrives each time', () => {
  const nodes = {
    clock: node('time'),
    turn: node('modulo', { value: wire('clock'), divisor: 50 }),
    isLate: node('greater-than', { a: wire('turn'), b: 25 }),
    place: node('select', { condition: wire('isLate'), yes: [0, 0, 0], no: GOAL }),
    go: node('least-effort', { goal: wire('place') }),
  };
  expect(arrivalsIn(gather(nodes, [1]))).toBe(3);
});
