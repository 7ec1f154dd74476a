import { expect, test } from 'vitest';
import { graph, node, simulate, wire } from '../../support/graphs';

const START = [-25, 10, 0];
const PATH = {
  way: node('path', { points: [START, [25, 10, 0], [25, 10, 12], [-25, 10, 12]] }),
  go: node('path-follow', { path: wire('way') }),
  start: node('spawn-sphere', { centre: START, radius: 2 }),
};
const PLANNED = { goal: node('goal'), go: node('roadmap', { goals: wire('goal') }) };
const FLIGHT = { wings: node('flight') };

function arrivals(nodes, species, seconds, world = {}) {
  const wiring = {
    steering: wire('go'),
    ...(nodes.start && { spawn: wire('start') }),
    ...(nodes.wings && { motion: wire('wings') }),
  };
  const simulation = simulate(graph({ ...nodes, s: node('species', { ...wiring, ...species }) }, { world }));
  simulation.step(seconds * 50);
  return simulation.events().reduce((sum, { name, count }) => sum + (name === 'arrived' ? count : 0), 0);
}

test('birds that circle their goal widely arrive once each', () => {
  expect(arrivals({ ...PLANNED, ...FLIGHT }, { count: 30 }, 80)).toBe(30);
});

test('agents that overshoot the end of a path, and come round the world to it, arrive once each', () => {
  expect(arrivals(PATH, { count: 10, minSpeed: 4 }, 60, { edges: 'wrap' })).toBe(10);
});

test.each([
  ['birds with a planner', { ...PLANNED, ...FLIGHT }, {}],
  ['agents on a path that cannot stop', PATH, { minSpeed: 4 }],
  ['agents on a path that can stop', PATH, {}],
])('%s arrive again after other steering has taken them away', (_, nodes, species) => {
  const errand = {
    clock: node('time'),
    turn: node('modulo', { value: wire('clock'), divisor: 40 }),
    isAway: node('greater-than', { a: wire('turn'), b: 28 }),
    away: node('arrive', { target: [-10, 10, -30] }),
    chosen: node('select', { condition: wire('isAway'), yes: wire('away'), no: wire('go') }),
  };
  expect(arrivals({ ...nodes, ...errand }, { ...species, count: 5, steering: wire('chosen') }, 67)).toBe(10);
});

test.each([
  ['avoid-agents', 2],
  ['flock', 3],
])('all of a crowd that %s keeps off the end of a path arrive once each', (type, dimensions) => {
  const species = { count: 80, steering: wire('go', 'apart') };
  expect(arrivals({ ...PATH, apart: node(type) }, species, 30, { dimensions, edges: 'open' })).toBe(80);
});
