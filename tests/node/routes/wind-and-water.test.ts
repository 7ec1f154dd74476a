import { describe, expect, test } from 'vitest';
import { agentsOf, distance, graph, node, simulate, wire } from '../../support/graphs';
import { readLand } from '../../support/land';
import { after, least, most, record } from '../../support/outcomes';
import { countOf } from '../../support/routes';

const WALKERS = { movement: 'walk', body: 'walker', size: 1.75, maxSpeed: 2 };
const messagesOf = (simulation) =>
  [...simulation.advice(), ...simulation.warningsOfRun()].map(({ message }) => message);

describe('in a wind', () => {
  const GOAL = [8, 0, 0];
  const planned = { there: node('goal', { position: GOAL }), plan: node('grid-planner', { goals: wire('there') }) };
  const walkTo = (goal) => ({ walk: node('walk-to', { goal }), rule: node('orca', { velocity: wire('walk') }) });
  const RULES = {
    'Least Effort': { rule: node('least-effort', { goal: GOAL }) },
    'Least Effort with a planner': { ...planned, rule: node('least-effort', { goal: wire('plan.waypoint') }) },
    'Walk To': walkTo(GOAL),
    'Walk To with a planner': { ...planned, ...walkTo(wire('plan.waypoint')) },
  };

  function blown(
    nodes,
    velocity,
    starts = [
      [-8, 0, 0],
      [-7, 0, 1],
      [-7, 0, -1],
    ] /* prettier-ignore */,
  ) {
    const wind = node('wind', { velocity });
    const flock = node('species', { ...WALKERS, steering: wire('rule'), motion: wire('wind') });
    const settings = { timeStep: 0.1, world: { size: [30, 10, 20], edges: 'bounce' } };
    return simulate(graph({ ...nodes, wind, flock }, settings), undefined, { flock: starts.map((p) => ({ p })) });
  }

  test.each(Object.keys(RULES))('%s keeps to its line, arrives and stays', (name) => {
    for (const velocity of [
      [0, 0, 1.5],
      [-1.5, 0, 0],
      [1.8, 0, 0],
    ] /* prettier-ignore */) {
      const simulation = blown(RULES[name], velocity);
      const steps = record(simulation, 45);
      expect(most(steps.flat().map(({ p }) => Math.abs(p[2])))).toBeLessThan(1.5);
      expect(most(steps.at(-1).map(({ p }) => distance(p, GOAL)))).toBeLessThan(1);
      expect([countOf(simulation, 'arrived'), messagesOf(simulation)]).toEqual([3, []]);
    }
  });

  test('ORCA keeps a walker off a wall that is downwind, and not only its solidity', () => {
    const wall = node('wall', { line: [[-12, 2], [12, 2]], thickness: 0.1 }); // prettier-ignore
    const rule = node('orca', { velocity: [0.5, 0, 0], obstacles: wire('wall'), solid: false });
    const steps = record(blown({ wall, rule }, [0, 0, 1.5], [[-8, 0, 0]]), 10);
    expect(most(steps.flat().map(({ p }) => p[2]))).toBeLessThan(1.8);
  });

  test('one that is too strong is named with no planner too', () => {
    const simulation = blown(RULES['Least Effort'], [0, 0, 2.5]);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/Wind is at least as fast/)]);
  });
});

// prettier-ignore
const FEATURES = {
  lake: node('lake', { curved: true, outline: [[-8, 6], [0, 3], [9, 6], [10, 15], [-7, 16]] }),
  river: node('river', { line: [[0, 9], [2, -2], [-2, -25]] }),
  road: node('road', { line: [[-19, -8], [19, -5]], width: 2 }),
};

function overLand(nodes, { features = FEATURES, starts } = {}) {
  const land = node('terrain', { features: wire(...Object.keys(features)), resolution: 97 });
  const document = graph(
    { ...features, land, ...nodes },
    { timeStep: 0.1, world: { size: [40, 20, 40], edges: 'bounce' } },
  );
  return simulate(document, undefined, starts && { flock: starts.map((p) => ({ p })) });
}

/** Steps for some seconds, and gives the deepest water that any agent was in. */
function deepestIn(simulation, seconds) {
  const land = readLand(simulation);
  return most(record(simulation, seconds).flatMap((agents) => agents.map(({ p }) => land.water(p[0], p[2]))));
}

describe('beside water', () => {
  const crowd = (type, plan, { from = [-8, 0, -1], count = 20 } = {}) => ({
    start: node('spawn-box', { centre: from, size: [5, 0, 5] }),
    there: node('goal', { position: [12, 0, -1], spread: 2 }),
    plan: node(type, { goals: wire('there'), ...(type === 'roadmap' && { movement: 'walk', samples: 200 }), ...plan }),
    rule: node('orca', { velocity: wire('plan.velocity') }),
    flock: node('species', { ...WALKERS, count, spawn: wire('start'), steering: wire('rule') }),
  });

  test.each(['roadmap', 'grid-planner'])('a crowd that a %s leads over a narrow bridge stays dry', (type) => {
    const simulation = overLand(crowd(type));
    expect(deepestIn(simulation, 30)).toBeLessThan(0.03);
    expect(countOf(simulation, 'arrived')).toBe(20);
  });

  test.each(['roadmap', 'grid-planner'])('those of a %s who start in a lake walk out, and arrive', (type) => {
    const simulation = overLand(crowd(type, {}, { from: [-4, 0, 11] }));
    const land = readLand(simulation);
    expect(least(after(simulation, 0.1).map(({ p }) => land.water(p[0], p[2])))).toBeGreaterThan(0.03);
    after(simulation, 45);
    expect(countOf(simulation, 'arrived')).toBe(20);
  });

  test('a planner that allows wading lets them wade', () => {
    const simulation = overLand(
      crowd('grid-planner', { deepest: 2, waterCost: 1, slopeCost: 0, steepest: 90, roadCost: 1 }, { count: 4 }),
    );
    expect(deepestIn(simulation, 15)).toBeGreaterThan(1);
    expect(countOf(simulation, 'arrived')).toBe(4);
  });

  test('a stream that is narrower than a cell is not overlooked', () => {
    const river = node('river', { line: [[0, 25], [0, -25]], width: 1 }); // prettier-ignore
    const simulation = overLand(crowd('grid-planner', { cellSize: 4 }, { count: 4 }), { features: { river } });
    after(simulation, 1);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/4 agents have no way/)]);
  });
});

describe('swimmers', () => {
  const school = (size, count) => ({
    start: node('spawn-region', { region: wire('lake.region') }),
    there: node('goal', { position: [0, 0, -14] }),
    plan: node('roadmap', { goals: wire('there'), movement: 'swim', samples: 200 }),
    fins: node('swim'),
    flock: node('species', {
      count,
      size,
      maxSpeed: 3,
      spawn: wire('start'),
      motion: wire('fins'),
      steering: wire('plan'),
    }),
  });

  test.each([0.3, 2])('of %f m all get out of the shallows and up the river', (size) => {
    const simulation = overLand(school(size, 40));
    after(simulation, 25);
    expect(countOf(simulation, 'arrived')).toBe(40);
  });

  test('that are too large for the river are told so', () => {
    const simulation = overLand(school(4, 2));
    after(simulation, 75);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/needs water half as deep/)]);
  });
});

test.each(['roadmap', 'grid-planner'])('a %s leads 70 kg along the same way as 1 kg', (type) => {
  const [light, heavy] = [1, 70].map((mass) => {
    const nodes = {
      there: node('goal', { position: [10, 0, 3] }),
      plan: node(type, { goals: wire('there') }),
      flock: node('species', { maxSpeed: 2, mass, steering: wire('plan') }),
    };
    const simulation = simulate(graph(nodes, { timeStep: 0.1, world: { dimensions: 2 } }), undefined, {
      flock: [{ p: [0, 0, 0] }],
    });
    simulation.step(80);
    return agentsOf(simulation)[0].p;
  });
  expect(distance(heavy, [10, 0, 3])).toBeLessThan(0.1);
  expect(distance(heavy, light)).toBeLessThan(0.001);
});
