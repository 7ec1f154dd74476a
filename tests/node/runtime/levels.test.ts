import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FLOOR_CODE } from '../../../nodes/shared/floors/lay-floor';
import { loadFlock } from '../../../src/runtime';
import { graph, node, simulate, wire } from '../../support/graphs';
import { BRIDGE, LEVEL_WORLD, levelGraph, PEOPLE, TWO_FLOORS } from '../../support/levels';
import { IS_LONG, longTest } from '../../support/long';
import { boxTriangles, meshFile, quad } from '../../support/meshes';

const COARSE = { cellSize: 0.2 };
const CART = { cart: node('game-obstacles') };
const cartAt = (x, floor, z, more = {}) => ({
  shape: 'box',
  centre: [x, floor + 0.75, z],
  half: [1, 0.75, 1],
  ...more,
});
const warningsOf = (flock): string => flock.problems.map(({ message }) => message).join('\n');
const placesOf = (flock): number[][] => Array.from(flock.agents().ids, (id) => flock.agent(id).position);
const isInCart = ([x, y, z], { centre }): boolean =>
  Math.abs(x - centre[0]) < 1 && Math.abs(z - centre[2]) < 1 && Math.abs(y + 0.75 - centre[1]) < 1;

/** People who cross x = 0 at a height. The cart is wired into the level, the crowd rule or both. */
function crossing(y, wires, nodes = {}) {
  return levelGraph(BRIDGE, {
    from: [-3.4, y, 0],
    to: [4, y, 0],
    people: { count: 4 },
    planner: { ...COARSE, obstacles: wires.includes('level') ? wire('level', 'cart') : wire('level') },
    nodes: {
      ...CART,
      crowd: node('least-effort', {
        goal: wire('planner.waypoint'),
        ...(wires.includes('crowd') && { obstacles: wire('cart') }),
      }),
      ...nodes,
    },
  });
}

function drive(flock, steps, cartOn, watch = (_cart) => {}) {
  for (let step = 0; step < steps; step++) {
    const cart = cartOn(flock.steps);
    flock.setObstacles([cart]);
    flock.step();
    watch(cart);
  }
}

function countBuilds() {
  const builds = { count: 0 };
  const { code } = FLOOR_CODE;
  const buildFloor = (level) => (builds.count++, code.buildFloor(level));
  const spy = vi.spyOn(FLOOR_CODE, 'code', 'get').mockReturnValue({ ...code, buildFloor });
  onTestFinished(() => spy.mockRestore());
  return builds;
}

describe('an obstacle on another floor', () => {
  const RULES = {
    'a crowd rule': {},
    'Avoid and a Feeler': {
      feel: node('feeler', { obstacles: wire('cart') }),
      dodge: node('avoid', { obstacles: wire('cart') }),
      crowd: node('formula', { expression: 'a + b + c', a: wire('planner'), b: wire('dodge'), c: wire('feel.normal') }),
    },
  };
  longTest.each([['a crowd rule', 3, 0], ...(IS_LONG ? [['a crowd rule', 0, 3]] : []), ['Avoid and a Feeler', 3, 0]])(
    'is nothing to %s, for walkers at %d m and a cart at %d m',
    async (rule, y, floor) => {
      const flock = await loadFlock(crossing(y, ['crowd'], RULES[rule]));
      const start = flock.snapshot();
      const after = (cartFloor, x) => {
        flock.restore(start);
        drive(flock, 60, (step) => cartAt(x, cartFloor, step * 0.02 - 1));
        return placesOf(flock);
      };
      const alone = after(floor, 100);
      expect(after(floor, 0)).toEqual(alone);
      expect(after(y, 0)).not.toEqual(alone);
    },
  );

  test('is not stretched down to a road below y = 0', async () => {
    const road = [...boxTriangles([-16, -3.2, -12], [16, -3, 12]), ...boxTriangles([-2, -0.2, -12], [2, 0, 12])];
    const nodes = { ...CART, crowd: node('least-effort', { goal: wire('planner.waypoint'), obstacles: wire('cart') }) };
    const flock = await loadFlock(
      levelGraph(road, { from: [-4, -3, 0], to: [4, -3, 0], planner: COARSE, people: { count: 1 }, nodes }),
    );
    flock.setObstacles([cartAt(0, 0, 0, { half: [2, 0.75, 12] })]);
    flock.step(200);
    expect(
      flock
        .agent(0)
        .position.map(Math.round)
        .map((part) => part + 0),
    ).toEqual([4, -3, 0]);
  });
});

describe('a cart that is wired into the level', () => {
  const across = (step) => cartAt(0, 0, step * 0.03 - 2);

  test.each([[['level']], [['level', 'crowd']]])('into %j, leaves the floor once and stays solid', async (wires) => {
    const flock = await loadFlock(crossing(0, wires));
    const builds = countBuilds();
    let caught = 0;
    drive(flock, 260, across, (cart) => (caught += placesOf(flock).filter((place) => isInCart(place, cart)).length));
    // Once with the cart where it is first put, and once without it.
    expect(builds.count).toBe(2);
    expect(caught).toBe(0);
    for (const [x] of placesOf(flock)) expect(x).toBeGreaterThan(2);
    expect(warningsOf(flock).includes('routes do not go round them')).toBe(!wires.includes('crowd'));
  });

  test('with a velocity is never built in, and a save of it goes on bit for bit', async () => {
    const document = crossing(0, ['level', 'crowd']);
    const flock = await loadFlock(document);
    const loaded = await loadFlock(document);
    const builds = countBuilds();
    flock.setObstacles([cartAt(0, 0, -2, { velocity: [0, 0, 0] })]);
    flock.step();
    const parked = (step) => across(Math.min(step, 20));
    drive(flock, 30, parked);
    const saved = JSON.parse(JSON.stringify(flock.save()));
    flock.restore(structuredClone(flock.snapshot()));
    flock.load(saved);
    expect(builds.count).toBe(0);
    loaded.load(saved);
    for (const each of [flock, loaded]) drive(each, 60, parked);
    expect(placesOf(loaded)).toEqual(placesOf(flock));
  });

  test('may be a Box, which is planned round again after a jump', async () => {
    const flock = await loadFlock(
      crossing(0, ['level'], { cart: node('box', { centre: [0, 1, 8], size: [1, 2, 6] }) }),
    );
    const builds = countBuilds();
    flock.step();
    flock.setInput('cart', 'centre', [0, 1, 0]);
    flock.step(300);
    for (const [x] of placesOf(flock)) expect(x).toBeGreaterThan(2);
    for (let step = 1; step < 20; step++) {
      flock.setInput('cart', 'centre', [0, 1, step * 0.05]);
      flock.step();
    }
    expect(builds.count).toBe(2);
  });

  test('changes no bit of a run while nothing moves', async () => {
    const document = crossing(0, ['level', 'crowd'], { cart: node('box', { centre: [0, 1, 0], size: [1, 2, 2] }) });
    const flock = await loadFlock(document);
    const simulation = simulate(document);
    flock.step(150);
    for (let step = 0; step < 150; step++) simulation.step();
    expect(flock.agents().positions).toEqual(simulation.agents(0).positions);
  });
});

test('a cart pushes nobody through a wall or off a bridge', async () => {
  const level = [...BRIDGE, ...boxTriangles([-8, 0, 6], [8, 2, 6.05])];
  const flock = await loadFlock(
    graph(
      {
        ...CART,
        level: node('mesh', { file: meshFile(level) }),
        on: node('walk-on', { obstacles: wire('level', 'cart'), ...COARSE }),
        people: node('species', { ...PEOPLE, count: 0, motion: wire('on') }),
      },
      LEVEL_WORLD,
    ),
  );
  const [below, above] = flock.spawn(
    [{ position: [0, 0, 5] }, { position: [0, 3, 0.5] }].map((each) => ({ ...each, velocity: [0, 0, 0] })),
  );
  for (let step = 0; step < 60; step++) {
    const velocity = [0, 0, 1];
    flock.setObstacles([cartAt(0, 0, 3.5 + step * 0.05, { velocity }), cartAt(0, 3, -1 + step * 0.05, { velocity })]);
    flock.step();
    expect(flock.agent(below).position[2]).toBeLessThan(6);
    expect(flock.agent(above).position[1]).toBe(3);
  }
  expect(flock.agent(below).position[2]).toBeGreaterThan(5.2);
});

longTest('orders lead to the floor at their height, and a cancelled one leads back', async () => {
  const flock = await loadFlock(crossing(0, []));
  const arrivals: number[][] = [];
  flock.step(10);
  flock.on('arrived', ({ id, position }) => id === 0 && arrivals.push(position));
  flock.order(0, [0, 3, 0]);
  flock.step(500);
  flock.order(0, null);
  flock.step(600);
  expect(arrivals.map(([, y]) => y)).toEqual([3, 0]);
});

test('a hunter sees its prey down a bare hillside of 35°', async () => {
  const rise = 20 * Math.tan((35 * Math.PI) / 180);
  const hill = quad([-10, 0, -10], [-10, 0, 10], [10, rise, 10], [10, rise, -10]);
  const walker = { ...PEOPLE, count: 1, motion: wire('on') };
  const flock = await loadFlock(
    graph(
      {
        level: node('mesh', { file: meshFile(hill) }),
        on: node('walk-on', { obstacles: wire('level'), ground: false, ...COARSE }),
        view: node('neighbours', { radius: 25, species: 'deer' }),
        nearest: node('nearest', { neighbours: wire('view') }),
        chase: node('pursue', { quarry: wire('nearest') }),
        deer: node('species', { ...walker, maxSpeed: 0 }),
        wolf: node('species', { ...walker, steering: wire('chase') }),
      },
      LEVEL_WORLD,
    ),
  );
  flock.move(0, [-8, rise * 0.1, 0], 'deer');
  flock.move(0, [8, rise * 0.9, 0], 'wolf');
  flock.push(
    0,
    flock.agent(0, 'wolf').velocity.map((part) => -part),
    'wolf',
  );
  flock.step(100);
  expect(flock.agent(0, 'wolf').position[0]).toBeLessThan(0);
});

test('a hillside that can be walked under gets a warning, and an upper floor does not', () => {
  const isWarnedOf = (triangles, ground): boolean =>
    simulate(levelGraph(triangles, { from: [-14, 0, 0], to: [14, 0, 10], planner: { cellSize: 0.3, ground } }))
      .warnings()
      .some(({ message }) => message.includes('get in beneath it'));
  const hill = quad([-12, 0, -9], [-12, 0, 9], [12, 9, 9], [12, 9, -9]);
  expect([isWarnedOf(hill, true), isWarnedOf(hill, false), isWarnedOf(TWO_FLOORS, true)]).toEqual([true, false, false]);
});
