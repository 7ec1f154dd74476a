import { expect, test } from 'vitest';
import { CORRIDOR, DOORS, SINGLE_FILE } from '../../../conformance/pedestrian-figures';
import { corridor, doorBothWays, doorFlow, singleFile } from '../../../conformance/pedestrian-scenes';
import { graph, node, simulate, wire } from '../../support/graphs';
import { least, most, record } from '../../support/outcomes';

test.each([
  [...DOORS[0], 'door'],
  [...DOORS[4], 'grid-planner'],
])(
  'a door of %d m lets %d people a second through, with no deep overlap, when the guide is %s',
  (width, measured, guide) => {
    const { flow, overlap } = doorFlow(width, { guide });
    expect(Math.abs(flow / measured - 1)).toBeLessThan(0.15);
    expect(overlap).toBeLessThan(0.1);
  },
);

test('a crowded corridor and a single file go at the speeds of real ones', () => {
  const [density, speed] = CORRIDOR[4];
  expect(Math.abs(corridor(density).speed - speed)).toBeLessThan(0.15);
  const [perMetre, low, high] = SINGLE_FILE[2];
  expect(singleFile(perMetre, {}, 0.8).speed).toSatisfy((found) => found > low && found < high);
});

test('nobody runs in a crush round one goal, though the species could', () => {
  const nodes = {
    walk: node('pedestrian', { goal: [0, 0, 0] }),
    flock: node('species', { steering: wire('walk'), body: 'walker', size: 1.75, count: 40, maxSpeed: 8 }),
  };
  const frames = record(simulate(graph(nodes, { timeStep: 0.05, world: { dimensions: 2, size: [10, 5, 10] } })), 12);
  expect(most(frames.slice(1).flatMap((all) => all.map(({ v }) => Math.hypot(...v))))).toBeLessThan(2.01);
});

test.each([
  ['just before a door', [-0.6, 0, 0]],
  ['past a door', [-0.6, 0, 6]],
])('those who are led to a goal %s do not go through it', (_, position) => {
  const obstacles = wire('north', 'south');
  const nodes = {
    north: node('wall', { line: [[0, -8], [0, -0.5]] }), // prettier-ignore
    south: node('wall', { line: [[0, 0.5], [0, 8]] }), // prettier-ignore
    goal: node('goal', { position }),
    plan: node('grid-planner', { goals: wire('goal'), obstacles, radius: 0.22, cellSize: 0.25 }),
    walk: node('pedestrian', { goal: wire('plan.waypoint'), obstacles }),
    flock: node('species', { steering: wire('walk'), body: 'walker', size: 1.75, maxSpeed: 2 }),
  };
  const start = { flock: [-3, -3.8, -4.6].map((z) => ({ p: [-0.6, 0, z] })) };
  const world = { dimensions: 2, size: [16, 5, 16], edges: 'bounce' };
  const frames = record(simulate(graph(nodes, { timeStep: 0.05, world }), undefined, start), 12);
  expect(most(frames.flat().map(({ p }) => p[0]))).toBeLessThan(0);
  expect(most(frames.at(-1).map(({ p }) => Math.abs(p[2] - position[2])))).toBeLessThan(2);
});

test('two crowds take turns at one door', () => {
  expect(doorBothWays(0.9).pause).toBeLessThan(15);
});

test.each([1.75, 0.35, 7])('two of size %d who meet head on pass without stopping or dithering', (size) => {
  const scale = size / 1.75;
  const nodes = {
    me: node('self'),
    goal: node('formula', { expression: 'vec(id == 0 ? far : -far, 0, 0)', id: wire('me.id'), far: 40 * scale }),
    walk: node('pedestrian', { goal: wire('goal'), speed: 1.33 * scale }),
    flock: node('species', { steering: wire('walk'), body: 'walker', size, maxSpeed: 2 * scale }),
  };
  const start = { flock: [-5, 5].map((x) => ({ p: [x * scale, 0, 0] })) };
  const world = { dimensions: 2, edges: 'open' };
  const frames = record(simulate(graph(nodes, { world }), undefined, start), 9);
  const ahead = frames.slice(25).map(([first]) => first.v[0] / scale);
  expect(least(ahead)).toBeGreaterThan(0.7);
  expect(most(frames.slice(1).map(([first], at) => Math.abs(first.v[2] - frames[at][0].v[2]) / scale))).toBeLessThan(
    0.3,
  );
  expect(frames.at(-1)[0].p[0] / scale).toBeGreaterThan(5);
});
