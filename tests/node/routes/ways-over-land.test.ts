import { describe, expect, test } from 'vitest';
import { agentsOf, distance, graph, node, simulate, wire } from '../../support/graphs';
import { after, most } from '../../support/outcomes';
import { countOf } from '../../support/routes';

// prettier-ignore
const FEATURES = {
  pond: node('lake', { outline: [[-8, -9], [8, -9], [8, 9], [-8, 9]] }),
  horseshoe: node('lake', { outline: [[-25, -25], [25, -25], [25, 25], [10, 25], [10, -10], [-10, -10], [-10, 25], [-25, 25]] }),
  river: node('river', { line: [[0, -40], [0, 40]] }),
  road: node('road', { line: [[-28, 18], [28, 18]] }),
};
const messagesOf = (simulation) => simulation.warningsOfRun().map(({ path, message }) => `${path}: ${message}`);

/** Four walkers or swimmers, whom a planner leads over a Terrain with some of the features. */
function journey(type, features, { from = [-18, 0, 0], to = [18, 0, 0], swims = false, plan }) {
  const movement = type === 'roadmap' ? { movement: swims ? 'swim' : 'walk' } : {};
  const body = swims ? { motion: wire('fins') } : { movement: 'walk' };
  const nodes = {
    ...Object.fromEntries(features.map((id) => [id, FEATURES[id]])),
    land: node('terrain', { features: wire(...features), resolution: 65 }),
    rock: node('column', { base: [20, 0, -27], radius: 2 }),
    fins: node('swim'),
    start: node('spawn-box', { centre: from, size: [3, 0, 6] }),
    there: node('goal', { position: to }),
    plan: node(type, { goals: wire('there'), obstacles: wire('rock'), ...movement, ...plan }),
    flock: node('species', { count: 4, maxSpeed: 4, spawn: wire('start'), steering: wire('plan'), ...body }),
  };
  return simulate(graph(nodes, { timeStep: 0.1, world: { size: [60, 30, 60], edges: 'bounce' } }));
}

function expectAllAt(simulation, [x, , z]) {
  expect([countOf(simulation, 'arrived'), messagesOf(simulation)]).toEqual([4, []]);
  expect(most(agentsOf(simulation).map(({ p }) => distance(p.with(1, 0), [x, 0, z])))).toBeLessThan(1);
}

describe.each(['roadmap', 'grid-planner'])('%s', (type) => {
  test('walkers go out of their way to cross a river by its bridge', () => {
    const simulation = journey(type, ['river', 'road'], {});
    after(simulation, 20);
    expectAllAt(simulation, [18, 0, 0]);
  });

  test.each([
    ['across a river', 'river', [18, 0, 0], /water.* shut the way/],
    ['in a lake', 'pond', [0, 0, 0], /A goal is .*in water/],
    ['in an obstacle', 'pond', [20, 0, -27], /A goal is inside an obstacle/],
    ['outside the world', 'pond', [40, 0, 0], /A goal is outside the world/],
  ])('where the goal is %s, the warning says so', (_, feature, to, cause) => {
    const simulation = journey(type, [feature], { to });
    after(simulation, 1);
    expect(simulation.warnings()).toMatchObject([{ path: ['plan'], message: expect.stringMatching(cause) }]);
  });

  test('one that plans for walkers says that its agents swim', () => {
    const plan = type === 'roadmap' ? { movement: 'walk' } : {};
    const simulation = journey(type, ['horseshoe'], { swims: true, plan });
    after(simulation, 1);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/^plan: Some of its agents swim.*"swim"/)]);
  });
});

test.each([
  ['round a headland', ['horseshoe'], [-18, 0, 15], [18, 0, 15]],
  ['under a bridge', ['river', 'road'], [0, 0, 0], [0, 0, 26]],
])('a Roadmap leads swimmers %s', (_, features, from, to) => {
  const simulation = journey('roadmap', features, { from, to, swims: true });
  after(simulation, 25);
  expectAllAt(simulation, to);
});

test('swimmers have no way to a goal on land', () => {
  const simulation = journey('roadmap', ['horseshoe'], { to: [0, 0, 15], swims: true });
  after(simulation, 1);
  expect(messagesOf(simulation)).toEqual([expect.stringMatching(/^plan: 4 agents have no way.*A goal is on land/)]);
});
