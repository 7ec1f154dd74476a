import { expect, test } from 'vitest';
import { agentsOf, distance, graph, node, simulate, wire } from '../../support/graphs';

const START = [-25, 10, 0];
const END = [25, 10, 0];
const COUNT = 6;

const wall = (...line) => node('wall', { line, height: 30 });
const OBSTACLES = {
  column: node('column', { radius: 4 }),
  sphere: node('sphere', { centre: [0, 10, 0], radius: 7 }),
  box: node('box', { centre: [0, 10, 0], size: [10, 20, 20] }),
  wall: wall([0, -14], [0, 14]),
  cup: wall([-8, -8], [0, -8], [0, 8], [-8, 8]),
  'wall with one free end': wall([0, -6], [0, 45]),
  'wall across the world': wall([0, -45], [0, 45]),
};
const along = (points, closed = false) => ({
  way: node('path', { points, closed }),
  go: node('path-follow', { path: wire('way') }),
});
const RULES = {
  'an open path': along([START, END]),
  'a closed path': along([START, END, [25, 10, -25], [-25, 10, -25]], true),
  Seek: { go: node('seek', { target: END }) },
  Arrive: { go: node('arrive', { target: END }) },
};
const MOVERS = {
  '2D agents': { dimensions: 2 },
  fliers: {},
  walkers: { species: { movement: 'walk', size: 1.75, maxSpeed: 2 } },
  'fliers that cannot stop': { species: { minSpeed: 4 } },
  'birds in Flight': { species: { motion: wire('wings') }, nodes: { wings: node('flight') } },
};

function meet(rule, obstacle, { dimensions = 3, species, nodes }) {
  const all = {
    ...rule,
    ...nodes,
    obstacle,
    avoid: node('avoid', { obstacles: wire('obstacle') }),
    start: node('spawn-sphere', { centre: START, radius: 2 }),
    s: node('species', { count: COUNT, steering: wire('go', 'avoid'), spawn: wire('start'), ...species }),
  };
  return simulate(graph(all, { world: { dimensions, size: [80, 30, 80], edges: 'bounce' } }));
}

const level = ([x, , z]) => [x, 0, z];

test.each([
  ['2D agents', 'an open path', 'column'],
  ['2D agents', 'a closed path', 'wall with one free end'],
  ['fliers that cannot stop', 'an open path', 'sphere'],
  ['walkers', 'an open path', 'box'],
  ['birds in Flight', 'an open path', 'cup'],
  ['fliers', 'Arrive', 'box'],
  ['walkers', 'Seek', 'wall'],
])('%s, led by %s, get past a %s', (mover, rule, obstacle) => {
  const simulation = meet(RULES[rule], OBSTACLES[obstacle], MOVERS[mover]);
  const through = new Set();
  for (let turn = 0; turn < 400 && through.size < COUNT; turn++) {
    simulation.step(10);
    for (const { id, p } of agentsOf(simulation)) if (distance(level(p), level(END)) < 5) through.add(id);
  }
  expect(through.size).toBe(COUNT);
});

test('agents whose target is inside an obstacle wait beside it', () => {
  const simulation = meet({ go: node('arrive', { target: [-2, 0, 0] }) }, OBSTACLES.box, MOVERS['2D agents']);
  for (let turn = 0; turn < 20; turn++) {
    simulation.step(50);
    for (const { p } of agentsOf(simulation)) expect(p[0]).toBeLessThan(-5);
  }
});

test('a species whose path is shut by a wall says so, once it has tried both ways', () => {
  const simulation = meet(RULES['an open path'], OBSTACLES['wall across the world'], MOVERS['2D agents']);
  simulation.step(1000);
  expect(simulation.warnings()).toEqual([]);
  simulation.step(3100);
  expect(simulation.warnings()).toMatchObject([{ message: expect.stringMatching(/^6 agents .* no way round/) }]);
});

test('Seek keeps nothing for a detour in a species that steers round nothing', () => {
  const widthOf = (nodes) => {
    const flock = node('species', { count: 1, steering: { from: Object.keys(nodes) } });
    return simulate(graph({ ...nodes, flock })).species[0].plan.schema.width;
  };
  expect(widthOf({ rule: node('seek') })).toBe(widthOf({ rule: node('gravity') }));
});
