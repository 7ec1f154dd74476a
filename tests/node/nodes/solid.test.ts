import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { loadFlock } from '../../../src/runtime';
import movingObstacle from '../../cases/moving-obstacle.json';
import windWall from '../../cases/orca-wind-wall.json';
import spawnInPolygon from '../../cases/spawn-in-polygon.json';
import { agentsOf, distance, graph, node, simulate, wire } from '../../support/graphs';
import { changed, least, most, record } from '../../support/outcomes';

const reachOf = ({ p }) => Math.max(Math.abs(p[0]), Math.abs(p[2]));

test.each(['wind', 'constant-speed', 'flight', 'turn-limit'])(
  'ORCA with %s lets nobody out of a closed wall',
  (type) => {
    const simulation = simulate({ ...windWall, nodes: { ...windWall.nodes, m: node(type) } });
    expect(most(record(simulation, 20, 's').flat().map(reachOf))).toBeLessThan(8 - 0.15);
  },
);

test('nobody starts in a polygon, or is in it later', () => {
  const simulation = simulate(spawnInPolygon);
  expect(least([agentsOf(simulation), ...record(simulation, 60, 'people')].flat().map(reachOf))).toBeGreaterThan(3);
});

test('two nodes that heed one wall each do not slide an agent through the corner between them', () => {
  const nodes = {
    upper: node('wall', { line: [[-10, 3], [10, -0.3]], thickness: 0.05 }), // prettier-ignore
    lower: node('wall', { line: [[-10, -3], [10, 0.3]], thickness: 0.05 }), // prettier-ignore
    first: node('avoid', { obstacles: wire('upper'), weight: 0.01 }),
    second: node('avoid', { obstacles: wire('lower'), weight: 0.01 }),
    gale: node('wind', { velocity: [60, 0, 0] }),
    flock: node('species', { steering: wire('first', 'second'), motion: wire('gale') }),
  };
  const start = [-2, -1, 0.5, 2].map((z) => ({ p: [-9, 0, z] }));
  const simulation = simulate(graph(nodes, { world: { dimensions: 2, edges: 'open' } }), undefined, { flock: start });
  const beyondWalls = ({ p: [x, , z] }) => Math.abs(z) - (3 - (x + 10) * 0.165);
  expect(most(record(simulation, 2).flat().map(beyondWalls))).toBeLessThan(0);
});

test('an obstacle stays soft to a node that is not solid, beside one that another node makes solid', () => {
  const nodes = {
    soft: node('box', { centre: [0, 5, 0], size: [1, 10, 40] }),
    hard: node('box', { centre: [10, 5, 0], size: [1, 10, 40] }),
    first: node('avoid', { obstacles: wire('soft', 'hard'), weight: 0.01, solid: false }),
    second: node('avoid', { obstacles: wire('hard'), weight: 0.01 }),
    gale: node('wind', { velocity: [20, 0, 0] }),
    flock: node('species', { steering: wire('first', 'second'), motion: wire('gale') }),
  };
  const simulation = simulate(graph(nodes, { world: { dimensions: 2 } }), undefined, { flock: [{ p: [-5, 0, 0] }] });
  expect(record(simulation, 2).at(-1)[0].p[0]).toBeCloseTo(9.5 - 0.25, 2);
});

describe('an agent that starts inside gets out by the nearest way', () => {
  const SKIN = 0.25;
  const box = (centre, size) => node('box', { centre, size });
  const HOOK = [[-9, -9], [9, -9], [9, 9], [3, 9], [3, -3], [-9, -3]]; // prettier-ignore
  const SLIVER = [[-15, -10], [15, -10], [15, 0], [-15, 0.4]]; // prettier-ignore
  test.each([
    [
      'of a square polygon',
      2,
      [
        node('polygon', {
          outline: [
            [-3, -3],
            [3, -3],
            [3, 3],
            [-3, 3],
          ],
        }),
      ],
      [1, 0, 2],
      [1, 0, 3],
    ],
    ['into the hollow of a hook', 2, [node('polygon', { outline: HOOK })], [4, 0, 2], [3, 0, 2]],
    ["to a hook's inner corner", 2, [node('polygon', { outline: HOOK })], [4, 0, -4], [3, 0, -3]],
    ['from just inside a slanting side', 2, [node('polygon', { outline: SLIVER })], [0, 0, 0.1], [0, 0, 0.2]],
    ["through a polygon's roof", 3, [node('polygon', { outline: HOOK, height: 4 })], [6, 3.5, 0], [6, 4, 0]],
    ['and not through the floor', 3, [node('polygon', { outline: HOOK, height: 9 })], [7, 0.5, 0], [9, 0.5, 0]],
    [
      'of two boxes that overlap',
      2,
      [box([-4, 5, 0], [10, 10, 6]), box([4, 5, 0], [10, 10, 6])],
      [0.5, 0, 1],
      [0.5, 0, 3],
    ],
    ['and not over the edge of the world', 2, [box([27, 5, 0], [8, 10, 30])], [29, 0, 0], [23, 0, 0]],
    ['from the very middle of a column', 2, [node('column', { radius: 2 })], [0, 0, 0], undefined],
    ['of a sphere', 3, [node('sphere')], [0, 18, 4 * 0.75], [0, 15 + 5 * Math.SQRT1_2, 5 * Math.SQRT1_2]],
  ])('%s', (_, dimensions, solids, p, exit) => {
    // prettier-ignore
    const obstacles = Object.fromEntries(solids.map((solid, at) => [`solid${at}`, solid]));
    const rule = node('avoid', { obstacles: wire(...Object.keys(obstacles)), weight: 1e-6 });
    const nodes = { ...obstacles, rule, flock: node('species', { steering: wire('rule') }) };
    const simulation = simulate(graph(nodes, { world: { dimensions, edges: 'bounce' } }), undefined, {
      flock: [{ p }],
    });
    simulation.step();
    const [{ p: end }] = agentsOf(simulation);
    // At a corner it keeps the skin from two sides.
    if (exit) expect(distance(end, exit)).toBeLessThan(SKIN * 1.6);
    else expect(distance(end, p)).toBeCloseTo(2 + SKIN, 2);
  });
});

describe('a moving obstacle', () => {
  const column = (x) => ({ shape: 'column', centre: [x, 1, 0], half: [1.5, 1, 1.5] });
  const cart = (x) => ({ shape: 'box', centre: [x, 1, 0], half: [1.5, 1, 1.5] });
  const placesOf = (flock) => {
    const { ids, positions } = flock.agents();
    return Array.from(ids, (_, at) => [...positions.subarray(at * 3, at * 3 + 3)]);
  };
  const gaps = {
    column: ([x, , z], at) => Math.hypot(x - at, z) - 1.5,
    cart: ([x, , z], at) => Math.hypot(Math.max(Math.abs(x - at) - 1.5, 0), Math.max(Math.abs(z) - 1.5, 0)),
  };
  const leastEffort = { ...movingObstacle.nodes, go: node('least-effort', { obstacles: wire('cart') }) };

  test.each([
    ['column', 0.5, 1, movingObstacle.nodes],
    ['cart', 0.5, 1, movingObstacle.nodes],
    ['cart', 3, 1, movingObstacle.nodes],
    ['column', 1, 4, leastEffort],
  ])('is given way to: a %s at %f m/s, moved every %i steps', async (name, speed, every, nodes) => {
    const flock = await loadFlock({ ...movingObstacle, nodes });
    const homes = placesOf(flock);
    const from = -8 - speed * 2;
    for (let at = from; at < 12; at = from + speed * flock.time) {
      flock.setObstacles([{ column, cart }[name](at)]);
      flock.step(every);
      const places = placesOf(flock);
      // They step aside before it touches their bodies, and are not driven along in front of it.
      expect(least(places.map((place) => gaps[name](place, at)))).toBeGreaterThan(0.25);
      expect(most(places.map(([x]) => x))).toBeLessThan(2.5);
    }
    flock.step(200);
    expect(most(placesOf(flock).map((place, id) => distance(place, homes[id])))).toBeLessThan(0.5);
  });

  test('counts as still once the game stops moving it, on the same step however the steps are taken', async () => {
    const ends = [];
    for (const calls of [1, 200]) {
      const flock = await loadFlock(movingObstacle);
      const homes = placesOf(flock);
      for (let step = 0; step < 20; step++) {
        flock.setObstacles([column(-4 + step * 0.05)]);
        flock.step();
      }
      for (let call = 0; call < calls; call++) flock.step(200 / calls);
      expect(most(placesOf(flock).map((place, id) => distance(place, homes[id])))).toBeLessThan(0.1);
      ends.push(placesOf(flock));
    }
    expect(ends[0]).toEqual(ends[1]);
  });

  test.each(
    [...library.values()]
      .filter(({ inputs, outputs }) => inputs.obstacles && (outputs.force || outputs.normal))
      .map(({ type }) => type),
  )('never squeezes anyone through a wall, with %s', async (type) => {
    const wall = node('wall', { line: [[2, -20], [2, 20]], thickness: 0.05 }); // prettier-ignore
    const goals = library.get(type).inputs.goals && { goals: wire('goal') };
    const nodes = {
      ...movingObstacle.nodes,
      wall,
      goal: node('goal'),
      taker: node(type, { ...goals, obstacles: wire('cart', 'wall') }),
      go: node('multiply', { a: wire(library.get(type).outputs.force ? 'taker' : 'taker.normal'), b: 1 }),
    };
    const flock = await loadFlock(changed({ ...movingObstacle, nodes }, { people: { maxSpeed: 0.01 } }));
    for (let at = -4; at < 1.5; at += 0.1) {
      flock.setObstacles([cart(at)]);
      flock.step();
      expect(most(placesOf(flock).map(([x]) => x))).toBeLessThan(2 - 0.025);
      expect(least(placesOf(flock).map((place) => gaps.cart(place, at)))).toBeGreaterThan(0);
    }
  });
});
