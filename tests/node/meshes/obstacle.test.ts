import { expect, test } from 'vitest';
import { agentsOf, distance, graph, node, seeded, simulate, wire } from '../../support/graphs';
import { IS_LONG, longTest } from '../../support/long';
import { boxTriangles, meshFile, quad } from '../../support/meshes';
import {
  CHURCH,
  church,
  divided,
  firstCrossing,
  flipped,
  gapTo,
  hall,
  isInBox,
  soup,
} from '../../support/triangle-checks';

const WORLD = { size: [24, 20, 24], edges: 'bounce' };
const obstacles = wire('mesh');
const meshOf = (triangles, rest = {}) => node('mesh', { file: meshFile(triangles), ...rest });
const said = (simulation) =>
  [...simulation.problems, ...simulation.advice(), ...simulation.warnings()].map(({ message }) => message);
const inChurch = (p) => CHURCH.some((box) => isInBox(p, box));

/** Steps on, and gives each agent's moves as [from, to]. */
function movesOf(simulation, steps) {
  const moves = [];
  for (let step = 0, before = agentsOf(simulation); step < steps; step++) {
    simulation.step();
    const now = agentsOf(simulation);
    moves.push(...now.map(({ p }, row) => [before[row].p, p]));
    before = now;
  }
  return moves;
}

const through = (triangles, moves) => moves.filter(([from, to]) => firstCrossing(triangles, from, to) < Infinity);

/** Agents that heed the mesh, and are not steered round it. */
function blind(triangles, birds, more = {}, world = WORLD) {
  const sense = node('nearest-obstacle', { obstacles: wire('mesh', ...(more.box ? ['box'] : [])) });
  const none = node('multiply', { a: wire('sense.normal'), b: 0 });
  const steering = wire('none', ...(more.pull ? ['pull'] : []));
  const nodes = { mesh: meshOf(triangles), sense, none, birds: node('species', { steering, ...birds }), ...more };
  return graph(nodes, { world });
}

test.each([
  [8, 1],
  [400, 1],
  [30, 0.02],
])('nobody passes through loose triangles at %d m/s and a size of %d m', (speed, size) => {
  const triangles = soup(seeded(speed), 60);
  const simulation = simulate(blind(triangles, { count: 40, minSpeed: speed, maxSpeed: speed, size }));
  const moves = movesOf(simulation, 60);
  expect(through(triangles, moves)).toEqual([]);
  const travelled = moves.reduce((sum, [from, to]) => sum + distance(from, to), 0);
  expect(travelled / (moves.length * speed * 0.02)).toBeGreaterThan(speed > 100 ? 0.3 : 0.85);
});

test('an agent slides over a finely divided floor as over a plain one, a quarter of its length above it', () => {
  const floor = divided(quad([-12, 3, -12], [-12, 3, 12], [12, 3, 12], [12, 3, -12]), 5);
  const document = blind(floor, {}, { pull: node('gravity') });
  const simulation = simulate(document, undefined, { birds: [{ p: [-8, 3.3, 0], v: [5, 0, 1] }] });
  simulation.step(100);
  const [{ p }] = agentsOf(simulation);
  expect(distance(p, [2, 3.25, 2])).toBeLessThan(0.02);
});

test('whoever is pressed into the corner of a mesh and a box enters neither', () => {
  const slope = quad([-12, 0, -12], [-12, 0, 12], [12, 12, 12], [12, 12, -12]);
  const box = node('box', { centre: [-6, 10, 0], size: [4, 20, 24] });
  const agents = [0, 1, 2, 3].map((at) => ({ p: [at * 2, 14, at], v: [-at * 8, 0, 0] }));
  const simulation = simulate(blind(slope, { maxSpeed: 30 }, { box, pull: node('gravity') }), undefined, {
    birds: agents,
  });
  const moves = movesOf(simulation, 250);
  expect(through(slope, moves)).toEqual([]);
  expect(moves.filter(([, [x]]) => x < -4)).toEqual([]);
  for (const { p } of agentsOf(simulation)) expect(p[0]).toBeLessThan(-3.5);
});

const avoiding = (triangles, birds = {}, more = {}, world = WORLD) =>
  graph(
    {
      mesh: meshOf(triangles),
      avoid: node('avoid', { obstacles }),
      birds: node('species', { count: 300, minSpeed: 4, steering: wire('avoid'), ...birds }),
      ...more,
    },
    { world },
  );

test.each(IS_LONG ? ['bounce', 'wrap'] : ['wrap'])(
  'no bird starts in a church or enters it, and few touch it, where edges %s',
  (edges) => {
    const simulation = simulate(avoiding(divided(church(), 2), {}, {}, { size: [40, 20, 40], edges }));
    expect(said(simulation)).toEqual([]);
    expect(agentsOf(simulation).filter(({ p }) => inChurch(p))).toEqual([]);
    const ends = movesOf(simulation, 150).map(([, to]) => to);
    expect(ends.filter(inChurch)).toEqual([]);
    const blindly = avoiding(
      church(),
      {},
      { avoid: node('avoid', { obstacles, weight: 1e-6 }) },
      { size: [40, 20, 40], edges },
    );
    const touching = (places) =>
      places.slice(-300 * 60).filter((p, at) => at % 23 === 0 && gapTo(church(), p) < 0.3).length;
    expect(touching(ends)).toBeLessThan(touching(movesOf(simulate(blindly), 150).map(([, to]) => to)) / 4);
  },
);

test('an agent that is given a start in the church is out after one step, by the nearest free way', () => {
  const starts = [{ p: [4, 7.5, 1.5] }, { p: [-7.9, 3, 0] }, { p: [0.2, 0, 6] }];
  const simulation = simulate(blind(church(), {}), undefined, { birds: starts });
  simulation.step();
  const expected = [[4, 8.25, 2.25], [-8.25, 3, 0], [1.25, 0, 6]]; // prettier-ignore
  for (const [row, { p }] of agentsOf(simulation).entries()) {
    expect(inChurch(p)).toBe(false);
    expect(distance(p, expected[row])).toBeLessThan(0.2);
  }
});

const ROOM = [[-6, 0, -6], [6, 5, 6]]; // prettier-ignore
const indoors = node('spawn-box', { centre: [0, 2.5, 0], size: [8, 3, 8] });
const inRoom = ({ p }) => isInBox(p, ROOM);

test.each([
  ['faces inwards', flipped(hall())],
  ['has thick walls', [...boxTriangles([-7, -1, -7], [7, 6, 7]), ...flipped(boxTriangles(...ROOM))]],
])('birds stay and fly about in a room that %s', (_, triangles) => {
  const simulation = simulate(avoiding(triangles, { count: 30, spawn: wire('indoors') }, { indoors }));
  const moves = movesOf(simulation, 200);
  expect(moves.filter(([, p]) => !inRoom({ p }))).toEqual([]);
  expect(moves.reduce((sum, [from, to]) => sum + distance(from, to), 0) / moves.length).toBeGreaterThan(3.8 * 0.02);
  expect(said(simulation)).toEqual([]);
});

const thickHall = [
  [[-6.3, 0, -6.3], [-6, 5, 6.3]], [[-6.3, 0, -6.3], [6.3, 5, -6]], [[-6.3, 0, 6], [6.3, 5, 6.3]],
  [[6, 0, -6.3], [6.3, 5, 1.1]], [[6, 0, 2.9], [6.3, 5, 6.3]], [[6, 2.2, 1.1], [6.3, 5, 2.9]],
  [[-6.3, 5, -6.3], [6.3, 5.3, 6.3]], [[-12, -0.2, -12], [12, 0.05, 12]],
].flatMap((box) => boxTriangles(...box)); // prettier-ignore

const WALKERS = { movement: 'walk', body: 'walker', size: 1.75, maxSpeed: 2 };
const LEADERS = {
  'a Roadmap for fliers': [{}, { lead: node('roadmap', { obstacles, goals: wire('goal') }) }],
  'a Roadmap for walkers': [WALKERS, { lead: node('roadmap', { obstacles, goals: wire('goal'), movement: 'walk' }) }],
  'a Grid Planner and ORCA': [
    WALKERS,
    {
      plan: node('grid-planner', { obstacles, goals: wire('goal') }),
      lead: node('orca', { obstacles, velocity: wire('plan.velocity') }),
    },
  ],
};

test.each(
  Object.keys(LEADERS).flatMap((name) => (IS_LONG ? ['thin', 'thick'] : ['thin']).map((walls) => [name, walls])),
)('%s leads out by the door of a hall with %s walls', (name, walls) => {
  const [body, nodes] = LEADERS[name];
  const triangles = walls === 'thin' ? hall(1.8) : thickHall;
  const goal = node('goal', { position: [9, 1.5, -8], within: 2 });
  const birds = node('species', { count: 6, spawn: wire('indoors'), steering: wire('lead'), ...body });
  const simulation = simulate(graph({ mesh: meshOf(triangles), indoors, goal, ...nodes, birds }, { world: WORLD }));
  const lift = body.movement ? 1 : 0;
  const moves = movesOf(simulation, body.movement ? 1100 : 500).map((ends) => ends.map((p) => p.with(1, p[1] + lift)));
  expect(through(triangles, moves)).toEqual([]);
  for (const { p } of agentsOf(simulation)) expect(Math.hypot(p[0] - 9, p[2] + 8)).toBeLessThan(2.5);
  expect(said(simulation)).toEqual([]);
});

test('each species meets a mesh at its own height', () => {
  const arch = boxTriangles([0, 1.2, -12], [1, 3, 12]);
  const nodes = { mesh: meshOf(arch), east: node('seek', { target: [9, 0, 0] }) };
  for (const [name, size] of Object.entries({ short: 1, tall: 1.75 })) {
    nodes[`${name} avoid`] = node('avoid', { obstacles });
    nodes[name] = node('species', { ...WALKERS, size, steering: wire('east', `${name} avoid`) });
  }
  const start = [{ p: [-5, 0, 0] }];
  const simulation = simulate(graph(nodes, { world: WORLD }), undefined, { short: start, tall: start });
  simulation.step(400);
  expect(['short', 'tall'].map((name) => agentsOf(simulation, name)[0].p[0] > 0)).toEqual([true, false]);
});

/** What an output gives each agent, read as the velocity that it has after a step. */
function sensed(nodes, output, starts, body = {}) {
  const set = node('set-velocity', { velocity: wire(output) });
  const birds = node('species', { steering: wire('set'), maxSpeed: 1000, ...body });
  const simulation = simulate(graph({ ...nodes, set, birds }, { world: { ...WORLD, edges: 'open' } }), undefined, {
    birds: starts,
  });
  simulation.step();
  return agentsOf(simulation).map(({ v }) => v);
}

test('senses measure two meshes exactly', () => {
  const random = seeded(11);
  const triangles = soup(random, 60);
  const anywhere = () => [random() * 30 - 15, random() * 20, random() * 30 - 15].map(Math.fround);
  const starts = Array.from({ length: 80 }, () => ({ p: anywhere(), v: anywhere().with(1, random() * 20 - 10) }));
  const both = { obstacles: wire('first', 'second'), solid: false };
  const nodes = {
    first: meshOf(triangles.slice(0, 30)),
    second: meshOf(triangles.slice(30)),
    near: node('nearest-obstacle', { ...both, range: 6 }),
    ray: node('feeler', { ...both, length: 20 }),
    all: node('combine', { x: wire('near.distance'), z: wire('ray.distance') }),
  };
  for (const [row, [gap, , reach]] of sensed(nodes, 'all', starts).entries()) {
    const { p, v } = starts[row];
    const end = p.map((at, axis) => at + (v[axis] * 20) / Math.hypot(...v));
    expect(gap).toBeCloseTo(Math.min(gapTo(triangles, p), 6), 3);
    expect(reach).toBeCloseTo(Math.min(firstCrossing(triangles, p, end), 1) * 20, 2);
  }
});

test("a walker senses a hall's walls and not its floor", () => {
  const nodes = {
    mesh: meshOf(hall(1.8)),
    near: node('nearest-obstacle', { obstacles }),
    ray: node('feeler', { obstacles }),
    all: node('combine', { x: wire('near.distance'), z: wire('ray.distance') }),
  };
  const starts = [{ p: [3, 0, -1], v: [1, 0, 0] }, { p: [1, 0, 2], v: [1, 0, 0] }]; // prettier-ignore
  const [facingWall, facingDoor] = sensed(nodes, 'all', starts, { ...WALKERS, maxSpeed: 1000 });
  expect(distance(facingWall, [3, 0, 3])).toBeLessThan(0.06);
  expect(distance(facingDoor, [4, 0, 10])).toBeLessThan(0.06);
});

test.each([[{}], [WALKERS]])('Hide puts a mesh between an agent and a threat', (body) => {
  const triangles = [
    ...boxTriangles([-1, 0, -3], [1, 6, 3]),
    ...quad([-12, 0, -12], [-12, 0, 12], [12, 0, 12], [12, 0, -12]),
  ];
  const threat = [-9, 0, 0];
  const nodes = {
    mesh: meshOf(triangles),
    threat: node('target', { position: threat }),
    hide: node('hide', { obstacles, threat: wire('threat.mover') }),
    birds: node('species', { steering: wire('hide'), ...body }),
  };
  const starts = [[2, 2, 9], [8, 3, -10], [3, 1, 0]].map((p) => ({ p })); // prettier-ignore
  const simulation = simulate(graph(nodes, { world: WORLD }), undefined, { birds: starts });
  simulation.step(500);
  for (const { p, v } of agentsOf(simulation)) {
    expect(firstCrossing(triangles, threat.with(1, 0.5), p.with(1, p[1] + 0.1))).toBeLessThan(1);
    expect(p[0]).toBeLessThan(3.5);
    expect(Math.hypot(...v)).toBeLessThan(0.2);
  }
});

const level = (y) => quad([-12, y, -12], [-12, y, 12], [12, y, 12], [12, y, -12]);

test('an agent goes on along a gap between a mesh and the floor that is narrower than it likes', () => {
  const simulation = simulate(blind(level(0.1), {}), undefined, { birds: [{ p: [-8, 0.05, 0], v: [5, 0, 0] }] });
  simulation.step(100);
  expect(distance(agentsOf(simulation)[0].p, [2, 0.05, 0])).toBeLessThan(0.1);
});

longTest('it says where a guess has gone against the starts, and where walkers meet nothing or a floor', () => {
  const shut = boxTriangles(...ROOM);
  const inside = { count: 100, spawn: wire('indoors') };
  const simulation = simulate(avoiding(shut, inside, { indoors }));
  const saidOf = (document) => {
    simulation.update(document);
    simulation.restart();
    simulation.step();
    return said(simulation).join();
  };
  expect(saidOf(avoiding(shut, inside, { indoors }))).toMatch(/put outside.*hollow/);
  expect(saidOf(avoiding(shut, inside, { indoors, mesh: meshOf(shut, { inside: 'hollow' }) }))).toBe('');
  expect(agentsOf(simulation).every(inRoom)).toBe(true);
  expect(saidOf(avoiding(flipped(shut)))).toMatch(/faces inwards.*solid/);
  expect(saidOf(avoiding(level(4)))).toMatch(/under the ground/);
  expect(saidOf(avoiding(boxTriangles([-13, -1, -13], [13, 21, 13])))).toBe('');
  expect(saidOf(avoiding(level(0), { ...WALKERS, count: 5, minSpeed: 0 }))).toMatch(/0.26 m to 1.8 m above the ground/);
  expect(saidOf(avoiding(level(0.5), { ...WALKERS, count: 1, minSpeed: 0 }))).toMatch(/to walkers it is one wall/);
});

test('a field does not spread out of a shut hall, and does by its door', () => {
  const outside = (triangles) => {
    const nodes = {
      mesh: meshOf(triangles),
      smell: node('field', { obstacles, spread: 5, resolution: 32 }),
      add: node('add-to-field', { field: wire('smell') }),
      birds: node('species', { movement: 'walk' }),
    };
    const simulation = simulate(graph(nodes, { world: WORLD }), undefined, { birds: [{ p: [4, 0, 2] }] });
    simulation.step(50);
    return simulation.allCells()[0].floats[18 * 32 + 26];
  };
  expect(outside(hall())).toBe(0);
  expect(outside(hall(1.8))).toBeGreaterThan(0);
});
