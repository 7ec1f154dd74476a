import { describe, expect, test } from 'vitest';
import { stuckIn } from '../../support/crossings';
import { agentsOf, distance, graph, node, simulate, wire } from '../../support/graphs';
import { after, most } from '../../support/outcomes';
import { countOf, crossesLine, travel } from '../../support/routes';

const GOAL = [15, 0, 0];
const idsOf = (nodes, ...types) => Object.keys(nodes).filter((id) => types.includes(nodes[id].type));
const wall = (...line) => node('wall', { line, thickness: 0.05, height: 10 });
const messagesOf = (simulation) => simulation.warningsOfRun().map(({ path, message }) => `${path}: ${message}`);

/** Agents at `starts`, whom a planner leads to `there` among some walls, and by any motion nodes among them. */
function journey(type, nodes, { starts = [[-15, 0, 0]], flock, plan, world } = {}) {
  const all = { there: node('goal', { position: GOAL }), ...nodes };
  const obstacles = { from: idsOf(all, 'wall', 'box', 'column') };
  const motion = { from: idsOf(all, 'wind', 'turn-limit', 'constant-speed', 'flight') };
  const document = graph(
    {
      ...all,
      plan: node(type, { goals: wire('there'), obstacles, ...plan }),
      flock: node('species', { maxSpeed: 4, size: 0.6, steering: wire('plan'), motion, ...flock }),
    },
    { timeStep: 0.05, world: { dimensions: 2, size: [40, 10, 30], edges: 'bounce', ...world } },
  );
  return simulate(document, undefined, { flock: starts.map((p) => ({ p })) });
}

function expectAllToArrive(simulation, seconds) {
  const agents = after(simulation, seconds);
  expect([countOf(simulation, 'arrived'), messagesOf(simulation)]).toEqual([agents.length, []]);
}

function expectToBeHeld(simulation, otherMessages = []) {
  after(simulation, 55);
  expect(messagesOf(simulation)).toEqual(otherMessages);
  after(simulation, 25);
  expect(messagesOf(simulation)).toEqual([expect.stringMatching(/^plan: .*got no further/), ...otherMessages]);
}

describe.each(['roadmap', 'grid-planner'])('%s', (type) => {
  const divide = wall([0, -15], [0, 15]);

  test('where the only way is over a wrapping edge, agents take it', () => {
    const starts = [[-5, 0, 0], [-2, 0, 12], [-19, 0, -9], [5, 0, 0]]; // prettier-ignore
    expectAllToArrive(journey(type, { divide }, { starts, world: { edges: 'wrap' } }), 12);
  });

  test('a way may cross two edges, and pass through a gap at one', () => {
    const nodes = {
      divide,
      across: wall([-20, 0], [20, 0]),
      rim: wall([19.5, -15], [19.5, 8]),
      there: node('goal', { position: [10, 0, -8] }),
    };
    expectAllToArrive(journey(type, nodes, { starts: [[-8, 0, 6], [-8, 0, -6]], world: { edges: 'wrap' } }), 25); // prettier-ignore
  });

  test('a wrapping edge that is walled off is no way', () => {
    const simulation = journey(type, { divide, rim: wall([20, -15], [20, 15]) }, { world: { edges: 'wrap' } });
    expect(after(simulation, 1)[0].p).toEqual([-15, 0, 0]);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/^plan: .*no way/)]);
  });

  test('agents go outside an open world only where there is no way inside', () => {
    const furthest = (nodes) => {
      const simulation = journey(type, nodes, { starts: [[-3, 0, 13]], world: { edges: 'open' } });
      const moves = travel(simulation, 20);
      expect(countOf(simulation, 'arrived')).toBe(1);
      return most(moves.map(([, [, , z]]) => Math.abs(z)));
    };
    expect(furthest({ divide })).toBeGreaterThan(15);
    expect(furthest({ most: wall([0, -10], [0, 15]) })).toBeLessThan(15);
  });

  test('agents that are far outside an open world come back, and reach a goal out there', () => {
    const starts = [[-90, 0, 0], [-3, 0, 70], [-30, 0, -60], [200, 0, 5]]; // prettier-ignore
    for (const position of [GOAL, [45, 0, 20]]) {
      const nodes = { long: wall([0, -22], [0, 22]), there: node('goal', { position }) };
      expectAllToArrive(journey(type, nodes, { starts, flock: { maxSpeed: 8 }, world: { edges: 'open' } }), 40);
    }
  });

  test.each([-0.2, -0.03, 0.03, 0.08])('a goal %f m from a thin wall is reached on its own side', (gap) => {
    for (const x of [5, 5.13, 5.25]) {
      const line = [[x, -6], [x, 6]]; // prettier-ignore
      const goal = [x + gap, 0, 0.1];
      const nodes = { thin: wall(...line), there: node('goal', { position: goal, within: 0.2 }) };
      const simulation = journey(type, nodes, { starts: [[0, 0, 0], [10, 0, 0]] }); // prettier-ignore
      const ends = after(simulation, 10);
      expect(ends.filter(({ p }) => distance(p, goal) > 0.2 || crossesLine(p, goal, line))).toEqual([]);
    }
  });

  test.each([
    [0, 1],
    [0.4, 1],
    [2, 3],
  ])('a goal %f m inside an obstacle is reached from outside, within %f m', (depth, within) => {
    const nodes = {
      rock: node('box', { centre: [10, 0, 0], size: [6, 10, 6] }),
      there: node('goal', { position: [13 - depth, 0, 0.5], within }),
    };
    const simulation = journey(type, nodes);
    expectAllToArrive(simulation, 15);
    expect(distance(agentsOf(simulation)[0].p, [13 - depth, 0, 0.5])).toBeLessThan(within);
  });

  test('a goal on the line between two cells is reported when it is shut in', () => {
    const pen = node('wall', { line: [[12, -3], [18, -3], [18, 3], [12, 3]], closed: true }); // prettier-ignore
    for (const cellSize of type === 'roadmap' ? [undefined] : [0.3, 0.6, 0.7, 1.1]) {
      const simulation = journey(type, { pen }, { plan: cellSize && { cellSize }, world: { size: [42, 10, 80] } });
      after(simulation, 0.5);
      expect(countOf(simulation, 'unreachable')).toBe(1);
    }
  });

  test.each([
    ['behind', { velocity: [3.5, 0, 0] }],
    ['ahead', { velocity: [-3, 0, 0] }],
    ['aside', { velocity: [0, 0, 3.5] }],
    ['in gusts', { velocity: [0, 0, 1], gusts: 2 }],
  ])('with a wind %s, an agent gets to its goal and stays there', (_, wind) => {
    const simulation = journey(type, { screen: wall([0, -8], [0, 8]), wind: node('wind', wind) });
    expectAllToArrive(simulation, 45);
    expect(distance(agentsOf(simulation)[0].p, GOAL)).toBeLessThan(0.5);
  });

  test('a wind that is stronger than the agent is named', () => {
    const simulation = journey(type, { wind: node('wind', { velocity: [-5, 0, 0] }) });
    after(simulation, 1);
    expect(messagesOf(simulation)).toEqual([expect.stringMatching(/^plan: A wind that is faster/)]);
  });

  test('an agent whose turning circle holds its goal runs out, and comes back to it', () => {
    // Its circle is 6 m/s ÷ 60°/s = 5.7 m in radius.
    const nodes = { slow: node('turn-limit', { rate: 60 }), fast: node('constant-speed') };
    const starts = [0, 1, 2, 3, 4, 5].map((turn) => [15 + 3 * Math.cos(turn), 0, 3 * Math.sin(turn)]);
    const nearest = starts.map(() => Infinity);
    travel(journey(type, nodes, { starts, world: { size: [100, 10, 100] } }), 30).forEach(([, to], at) => {
      nearest[at % 6] = Math.min(nearest[at % 6], distance(to, GOAL));
    });
    expect(most(nearest)).toBeLessThan(1);
  });

  test('agents that another force holds back are reported after a minute', () => {
    const anchor = node('seek', { target: [-15, 0, 0], weight: 20 });
    // So strong a Seek overshoots its target on every step.
    const reverses = expect.stringMatching(/^flock: .*turn right round/);
    expectToBeHeld(journey(type, { anchor }, { flock: { steering: wire('plan', 'anchor') } }), [reverses]);
  });

  test.each([
    ['orca', { velocity: wire('plan.velocity') }],
    ['least-effort', { goal: wire('plan.waypoint') }],
  ])('walkers that it leads through %s get through a door to their own goals, in a breeze', (crowd, inputs) => {
    const nodes = {
      north: wall([0, -15], [0, -1]),
      south: wall([0, 1], [0, 15]),
      breeze: node('wind', { velocity: [0, 0, 0.4] }),
      ring: node('spawn-ring', { radius: 5, places: 16, centre: [10, 0, 3] }),
      there: node('goal', { position: wire('ring.opposite') }),
      walk: node(crowd, { ...inputs, obstacles: wire('north', 'south') }),
    };
    const starts = Array.from({ length: 16 }, (_, at) => [-10 + (at % 4) * 1.5, 0, Math.floor(at / 4) * 1.5]);
    const flock = { steering: wire('walk'), maxSpeed: 2, movement: 'walk', radius: 0.25 };
    expectAllToArrive(journey(type, nodes, { starts, flock }), 50);
  });
});

test('fliers cross a wrapping edge, or go over a wall that is as tall as an open world', () => {
  for (const edges of ['wrap', 'open']) {
    const nodes = { divide: wall([0, -60], [0, 60]), there: node('goal', { position: [15, 4, 0] }) };
    expectAllToArrive(journey('roadmap', nodes, { starts: [[-5, 5, 0]], world: { dimensions: 3, edges } }), 15);
  }
});

test('birds that circle for ever, since Flight keeps them above their goal, are reported', () => {
  const settings = { starts: [[-15, 12, 0]], flock: { maxSpeed: 8 }, world: { dimensions: 3, size: [60, 30, 60] } };
  expectToBeHeld(journey('roadmap', { wings: node('flight', { floor: 8 }) }, settings));
});

test('birds whose goal lies too steeply below a hill spiral down to it', () => {
  const crossing = {
    steering: 'roadmap',
    motion: 'flight',
    obstacle: 'terrain',
    edges: 'wrap',
    body: 'flies',
    seed: 1,
  };
  expect(stuckIn(crossing, 60)).toEqual({ stuck: [], warnings: [] });
});

test('an agent that shoots past its goal on every lap of a wrapping world is reported', () => {
  const starts = [{ p: [-50, 0, 3], v: [8, 0, 0] }];
  const rails = node('turn-limit', { rate: 0 });
  const nodes = {
    rails,
    there: node('goal', { position: GOAL }),
    plan: node('roadmap', { goals: wire('there') }),
    flock: node('species', { minSpeed: 8, steering: wire('plan'), motion: wire('rails') }),
  };
  const world = { dimensions: 2, size: [200, 10, 30], edges: 'wrap' };
  expectToBeHeld(simulate(graph(nodes, { timeStep: 0.05, world }), undefined, { flock: starts }));
});
