import { expect, test } from 'vitest';
import { graph, node, simulate, wire } from '../../support/graphs';
import {
  arrivalsIn,
  BRIDGE,
  placesIn,
  heightsAt,
  LEVEL_WORLD,
  levelGraph,
  PEOPLE,
  SPIRAL,
  stairs,
  TWO_FLOORS,
  wallWithDoor,
} from '../../support/levels';
import { IS_LONG, longTest } from '../../support/long';
import { boxTriangles, meshFile, quad } from '../../support/meshes';
import { least, most } from '../../support/outcomes';

const warningsOf = (simulation): string =>
  [...simulation.problems, ...simulation.advice(), ...simulation.warnings()].map(({ message }) => message).join('\n');

/** Runs it, and expects every foot on a triangle or the ground, and no drop or climb that is too high for a step. */
function walk(document, triangles, seconds: number, watch = (_places: number[][], _simulation) => {}) {
  const simulation = simulate(document);
  let before = placesIn(simulation);
  let worstGap = 0;
  let worstRise = 0;
  for (let step = 0; step < seconds / document.timeStep; step++) {
    simulation.step();
    const places = placesIn(simulation);
    places.forEach(([x, y, z], agent) => {
      worstRise = Math.max(worstRise, Math.abs(y - before[agent][1]));
      if (step % 8 === 0)
        worstGap = Math.max(worstGap, least([0, ...heightsAt(triangles, x, z)].map((floor) => Math.abs(floor - y))));
    });
    watch(places, simulation);
    before = places;
  }
  expect(worstGap).toBeLessThan(0.01);
  // A person's step of 0.44 m, and what a ramp adds in a stride.
  expect(worstRise).toBeLessThan(0.52);
  return simulation;
}

test.each(
  [
    ['up stairs to a bridge, from beneath it', BRIDGE, [0, 0, 0], [0, 3, 0], 30],
    ['down from a bridge to beneath it', BRIDGE, [0, 3, 0], [0, 0, 0], 30],
    ['to the floor above', TWO_FLOORS, [0, 0, 0], [0, 3, 0], 40],
    ['up a spiral stair', SPIRAL, [6, 0, 1], [6, 6, 0.7], 45],
    ['down a spiral stair', SPIRAL, [5.5, 6, 0.7], [6, 0, 1], 45],
    [
      'down into a cellar',
      [...boxTriangles([-4, -3.2, -2], [8, -3, 2]), ...stairs(2, -4, [-2, 2], -3, 0)],
      [10, 0, 0],
      [6, -3, 0],
      40,
    ],
  ].filter((_, index) => IS_LONG || index % 3 === 0),
)('a crowd walks %s, and arrives once, on that floor', (_, triangles, from, to, seconds) => {
  const simulation = walk(levelGraph(triangles, { from, to }), triangles, seconds, (places, running) => {
    if (running.steps === 1) for (const [, y] of places) expect(y).toBeCloseTo(from[1], 2);
    if (running.steps % 10 === 0)
      arrivalsIn(running).forEach(
        (count, agent) => count > 0 && expect(Math.abs(places[agent][1] - to[1])).toBeLessThan(0.5),
      );
  });
  expect(arrivalsIn(simulation)).toEqual(Array(8).fill(1));
  expect(warningsOf(simulation)).toBe('');
});

test.each(IS_LONG ? [3, 2] : [3])(
  'in %i dimensions, those on two floors take no notice of each other',
  (dimensions) => {
    const start = (y: number) => node('spawn-box', { centre: [0, y, 0], size: [0.01, 0, 0.01], speed: 0 });
    const nodes = {
      level: node('mesh', { file: meshFile(TWO_FLOORS) }),
      floor: node('walk-on', { obstacles: wire('level') }),
      below: start(0),
      above: start(3),
      near: node('neighbours', { radius: 8 }),
      apart: node('separation', { neighbours: wire('near'), distance: 8 }),
      crowd: node('orca', { velocity: wire('apart') }),
      people: node('species', {
        ...PEOPLE,
        count: 2,
        spawn: wire('below', 'above'),
        motion: wire('floor'),
        steering: wire('crowd'),
      }),
    };
    const simulation = simulate(graph(nodes, { world: { ...LEVEL_WORLD.world, dimensions } }));
    simulation.step(50);
    expect(placesIn(simulation).map((place) => place.map((at) => Math.round(at * 10) + 0))).toEqual([
      [0, 0, 0],
      [0, 30, 0],
    ]);
    expect(simulation.warnings()).toEqual([]);
    const together = simulate(
      graph(
        { ...nodes, below: node('spawn-box', { centre: [1, 3, 0], size: [0, 0, 0], speed: 0 }) },
        { world: { ...LEVEL_WORLD.world, dimensions } },
      ),
    );
    together.step(50);
    expect(placesIn(together)[0][0]).toBeGreaterThan(1.5);
  },
);

test.each(IS_LONG ? ['wrap', 'bounce', 'open'] : ['wrap'])(
  'runners with no planner never drop off a bridge or pass a wall, where edges %s',
  (edges) => {
    const triangles = [
      ...BRIDGE,
      ...boxTriangles([-20, 0, 6], [20, 3, 6.02]),
      ...boxTriangles([-20, 0, -10], [20, 3, -9.98]),
    ];
    const nodes = {
      level: node('mesh', { file: meshFile(triangles) }),
      floor: node('walk-on', { obstacles: wire('level') }),
      start: node('spawn-box', { centre: [0, 9, 0], size: [8, 0, 2] }),
      roam: node('wander'),
      herd: node('species', {
        ...PEOPLE,
        count: 30,
        minSpeed: 3,
        maxSpeed: 4,
        spawn: wire('start'),
        motion: wire('floor'),
        steering: wire('roam'),
      }),
    };
    let across: number[] = [];
    const simulation = walk(
      graph(nodes, { timeStep: 0.05, world: { size: [40, 12, 24], edges } }),
      triangles,
      20,
      (places) => {
        across = [...across, most(places.map(([, , z]) => Math.abs(z + 2)))];
      },
    );
    expect(most(across)).toBeLessThan(8);
    expect(placesIn(simulation).filter(([, y]) => y === 0).length).toBeGreaterThan(5);
  },
);

test.each(
  [
    ['a door that is too narrow', wallWithDoor(0.35), [5, 0, 0], /too narrow: they need up to 0\.\d+ m/],
    ['a wall with no door', wallWithDoor(0), [5, 0, 0], /No stairs, ramp or door/],
    ['a goal on a roof', boxTriangles([2, 0, -3], [8, 3, 3]), [5, 3, 0], /No stairs, ramp or door/],
    ['a goal inside a block', boxTriangles([2, 0, -3], [8, 3, 3]), [5, 0, 0], /off the floor/],
    [
      'a mesh in centimetres',
      BRIDGE.map((triangle) => triangle.map((corner) => corner.map((at) => at * 100))),
      [5, 0, 0],
      /"scale" to 0\.01/,
    ],
  ].filter((_, index) => IS_LONG || index % 3 === 0),
)('%s gets a warning', (_, triangles, to, message) => {
  const simulation = simulate(levelGraph(triangles, { from: [-5, 0, 0], to }));
  simulation.step(10);
  expect(warningsOf(simulation)).toMatch(message);
});

longTest('two crowds pass each other in a door of 80 cm', () => {
  const nodes = {
    east: node('spawn-box', { centre: [4, 0, 0], size: [3, 0, 3] }),
    west: node('goal', { position: [-6, 0, 0] }),
  };
  const given = { from: [-4, 0, 0], to: [6, 0, 0], nodes, planner: { goals: wire('goal', 'west') } };
  const simulation = simulate(
    levelGraph(wallWithDoor(0.8), { ...given, people: { count: 10, spawn: wire('start', 'east') } }),
  );
  simulation.step(1200);
  expect(arrivalsIn(simulation)).toEqual(Array(10).fill(1));
});

longTest('those who would start inside a block start beside it, and with no spawn nobody starts on its roof', () => {
  const block = boxTriangles([-4, 0, -4], [4, 3, 4]);
  for (const people of [{ count: 3 }, { count: 60, spawn: wire() }]) {
    const places = placesIn(simulate(levelGraph(block, { from: [0, 0, 0], to: [10, 0, 0], people })));
    expect(least(places.map(([x, , z]) => Math.max(Math.abs(x), Math.abs(z))))).toBeGreaterThan(4.1);
    expect(most(places.map(([, y]) => y))).toBe(0);
  }
});

const onBridge = (given) => levelGraph(BRIDGE, { from: [0, 0, 6], to: [0, 3, 0], ...given });

test('waypoints above each other are each an arrival, on its own floor', () => {
  const goal = node('waypoints', { points: [[0, 0, 0], [0, 3, 0], [0, 0, 0]] }); // prettier-ignore
  const heights: number[] = [];
  walk(onBridge({ nodes: { goal }, people: { count: 1 } }), BRIDGE, 50, ([[, y]], running) => {
    if (arrivalsIn(running)[0] > heights.length) heights.push(y);
  });
  expect(heights).toEqual([0, 3, 0]);
});

longTest("a goal that is moved to the floor below, and one of an agent's own, are walked to", () => {
  const each = node('individuals', { roster: { 1: { goal: [3, 3, 0] } } });
  const given = { nodes: { each }, people: { count: 2, individuals: wire('each') } };
  const simulation = walk(onBridge(given), BRIDGE, 25);
  expect(placesIn(simulation).map(([x, y]) => [Math.round(x) + 0, y])).toEqual([[0, 3], [3, 3]]); // prettier-ignore
  simulation.update(onBridge({ ...given, to: [0, 0, 0] }));
  simulation.step(500);
  expect(placesIn(simulation).map(([x, y]) => [Math.round(x) + 0, y])).toEqual([[0, 0], [3, 3]]); // prettier-ignore
  expect(arrivalsIn(simulation)).toEqual([2, 1]);
});

longTest("roaming goals lead to both floors, by the planner's own force", () => {
  const goal = node('roaming-goal', { centre: [0, 1.5, 0], size: [14, 3, 14], groups: 0 });
  const given = {
    from: [0, 0, 0],
    to: [0, 0, 0],
    nodes: { goal, crowd: node('self') },
    people: { steering: wire('planner') },
  };
  const upstairs: number[] = [];
  const simulation = walk(levelGraph(TWO_FLOORS, given), TWO_FLOORS, 60, (places) =>
    upstairs.push(places.filter(([, y]) => y === 3).length),
  );
  expect(least(arrivalsIn(simulation))).toBeGreaterThan(1);
  expect(most(upstairs)).toBeGreaterThan(2);
  expect(simulation.warnings()).toEqual([]);
});

longTest('the young and the emitted start on the floor of their parents or their spawn', () => {
  const nodes = {
    level: node('box', { centre: [0, 3, 0], size: [5, 0.2, 5] }),
    floor: node('walk-on', { obstacles: wire('level') }),
    start: node('spawn-box', { centre: [0, 3, 0], size: [4, 0, 4] }),
    young: node('offspring', { meanWait: 1, startWith: 3 }),
    source: node('emitter', { rate: 1 }),
    roam: node('wander'),
    herd: node('species', {
      ...PEOPLE,
      count: 40,
      spawn: wire('start'),
      motion: wire('floor'),
      steering: wire('roam'),
      life: wire('young', 'source'),
    }),
  };
  const simulation = simulate(graph(nodes, LEVEL_WORLD));
  simulation.step(200);
  expect(placesIn(simulation).length).toBeGreaterThan(20);
  for (const [, y] of placesIn(simulation)) expect(y).toBeCloseTo(3.1, 5);
});

test('a plank joins two plateaus of a terrain, and is passed under too', () => {
  const plateau = (x: number) => node('plateau', { outline: [[x - 5, -5], [x + 5, -5], [x + 5, 5], [x - 5, 5]], height: 4, falloff: 1 }); // prettier-ignore
  const nodes = {
    west: plateau(-9),
    east: plateau(9),
    land: node('terrain', { features: wire('west', 'east'), resolution: 65 }),
  };
  const plank = boxTriangles([-6, 3.9, -1], [6, 4.1, 1]);
  const over = simulate(levelGraph(plank, { from: [-10, 0, 3], to: [10, 0, 3], nodes }));
  const under = simulate(levelGraph(plank, { from: [0, 0, -8], to: [0, 0, 8], nodes }));
  for (let step = 0; step < 40; step++) {
    for (const simulation of [over, under]) simulation.step(12);
    for (const [x, y, z] of placesIn(over)) expect(y).toBeCloseTo(Math.abs(x) < 6 && Math.abs(z) < 1 ? 4.1 : 4, 1);
    expect(most(placesIn(under).map(([, y]) => y))).toBeLessThan(0.01);
  }
  for (const simulation of [over, under]) expect(arrivalsIn(simulation)).toEqual(Array(8).fill(1));
});

longTest('the same mesh may be wired into the crowd rule too', () => {
  const crowd = node('least-effort', { goal: wire('planner.waypoint'), obstacles: wire('level') });
  const simulation = walk(onBridge({ nodes: { crowd } }), BRIDGE, 30);
  expect(arrivalsIn(simulation)).toEqual(Array(8).fill(1));
  expect(warningsOf(simulation)).toBe('');
});

const flat = node('grid-planner', { goals: wire('goal'), obstacles: wire('level') });
const floor = node('walk-on', { obstacles: wire('level') });
const onFloor = { motion: wire('floor') };

test.each(
  [
    ['stairs and no floor node', { nodes: { planner: flat }, to: [0, 0, -6] }, /has stairs or a ramp.*Level Planner/],
    ['a goal upstairs for Grid Planner', { nodes: { planner: flat } }, /on an upper floor.*Level Planner/],
    [
      'Grid Planner beside Walk On',
      { nodes: { planner: flat, floor }, people: onFloor },
      /one flat map.*Level Planner/,
    ],
    [
      'a crowd rule that heads straight',
      { nodes: { crowd: node('least-effort', { goal: [0, 3, 0] }), floor }, people: onFloor },
      /heads straight.*Level Planner/,
    ],
    ['a species that flies', { people: { movement: 'fly' } }, /"movement" to "walk"/],
    [
      'two levels for one species',
      { nodes: { box: node('box'), floor: node('walk-on', { obstacles: wire('box') }) }, people: onFloor },
      /another level/,
    ],
  ].filter((_, index) => IS_LONG || index === 1),
)('wiring with %s gets a warning', (_, given, message) => {
  const simulation = simulate(onBridge(given));
  simulation.step(5);
  expect(warningsOf(simulation)).toMatch(message);
});

longTest('on an open hillside, walkers start on top, and those far above each other are still neighbours', () => {
  const hill = quad([-16, 0, -12], [-16, 0, 12], [16, 8, 12], [16, 8, -12]);
  const start = (x: number) => node('spawn-box', { centre: [x, 0, 0], size: [0, 0, 0], speed: 0 });
  const nodes = {
    level: node('mesh', { file: meshFile(hill) }),
    floor,
    low: start(-7),
    high: start(7),
    near: node('neighbours', { radius: 20 }),
    gather: node('cohesion', { neighbours: wire('near') }),
    herd: node('species', { ...PEOPLE, ...onFloor, count: 2, spawn: wire('low', 'high'), steering: wire('gather') }),
  };
  const simulation = simulate(graph(nodes, LEVEL_WORLD));
  simulation.step(40);
  expect(most(placesIn(simulation).map(([x]) => Math.abs(x)))).toBeLessThan(4);
  for (const [x, y] of placesIn(simulation)) expect(y).toBeCloseTo(4 + x / 4, 3);
});

test('a slow walker takes a high step where the floor is cut along its edge', () => {
  // A post on the edge of a dais splits the floor into regions along that very edge.
  const dais = [
    ...boxTriangles([-16, 0, 0], [16, 0.4, 12]),
    ...boxTriangles([-2, 0, 0.3], [-1, 3, 2]),
    ...boxTriangles([1, 0, -2], [2, 3, -0.3]),
  ];
  const start = node('spawn-box', { centre: [0, 0, -1], size: [0, 0, 0] });
  const people = { count: 1, maxSpeed: 0.5, steering: wire('planner') };
  const simulation = walk(
    levelGraph(dais, { from: [0, 0, 0], to: [0, 0.4, 3], nodes: { start, crowd: node('self') }, people }),
    dais,
    10,
  );
  expect(placesIn(simulation)[0][2]).toBeGreaterThan(2);
});
