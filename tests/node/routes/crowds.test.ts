import { describe, expect, test } from 'vitest';
import { loneWalker, roundTheCorner } from '../../../conformance/crowd-scenes';
import { contains } from '../../../src/geometry/polygon';
import { agentsOf, distance, graph, length, minus, node, seeded, simulate, wire } from '../../support/graphs';
import { after, dot, FLAT, least, mean, record, share, steered } from '../../support/outcomes';
import { runExample, SEEDS } from '../../support/seeds';
import { longTest } from '../../support/long';

const WALKER = { radius: 0.25, maxSpeed: 2 };
const STEP = { ...FLAT, timeStep: 0.1 };
const onMap = ([x, z]) => [x, 0, z];

function toSegment(point, from, to) {
  const edge = minus(to, from);
  const offset = minus(point, from);
  const part = Math.min(Math.max(dot(offset, edge) / (dot(edge, edge) || 1), 0), 1);
  return length(offset.map((value, axis) => value - edge[axis] * part));
}
const toLine = (point, line) => least(line.slice(1).map((end, at) => toSegment(point, onMap(line[at]), onMap(end))));
const closestPair = (agents) =>
  least(agents.slice(0, -1).map(({ p }, at) => least(agents.slice(at + 1).map((other) => distance(p, other.p)))));

describe('ORCA', () => {
  test('no two agents with room to move are set on a course that meets within the horizon', () => {
    const random = seeded(5);
    const agents = Array.from({ length: 100 }, (_, id) => ({
      p: [(id % 10) * 2 + random(), 0, Math.floor(id / 10) * 2 + random()],
      v: [random() - 0.5, 0, random() - 0.5],
    }));
    const nodes = {
      way: node('random'),
      wanted: node('multiply', { a: wire('way.direction'), b: 2 }),
      rule: node('orca', { velocity: wire('wanted'), horizon: 2, range: 9, nearest: 100 }),
    };
    const chosen = after(steered(nodes, agents, WALKER, STEP), 0.1).map(({ v }) => v);
    const misses = agents.flatMap((a, i) =>
      agents.slice(0, i).map((b, j) =>
        toSegment(
          minus(b.p, a.p),
          [0, 0, 0],
          minus(chosen[i], chosen[j]).map((part) => part * 2),
        ),
      ),
    );
    expect(least(misses)).toBeGreaterThan(0.5 - 1e-4);
    expect(mean(chosen.map(length))).toBeGreaterThan(0.5);
  });

  longTest('a stride of 3 m does not slip through a thin wall beside a corner', () => {
    const points = [[9, 0], [2, 8], [-7, 5], [-8, -5], [3, -9]]; // prettier-ignore
    const nodes = {
      wall: node('wall', { line: points, closed: true, thickness: 0.02 }),
      start: node('spawn-box', { centre: [0, 0, 0], size: [4, 0, 4] }),
      way: node('random'),
      wanted: node('multiply', { a: wire('way.direction'), b: 40 }),
      rule: node('orca', { velocity: wire('wanted'), obstacles: wire('wall'), obstacleHorizon: 0, sway: 30 }),
    };
    const species = { radius: 0.25, maxSpeed: 30, count: 150, spawn: wire('start') };
    const ends = after(steered(nodes, undefined, species, STEP), 60);
    expect(ends.filter(({ p }) => !contains(points, p[0], p[2]))).toEqual([]);
  });

  test.each([...SEEDS, 7])('a fast crowd that is crushed into a thin bent wall never enters it, on seed %i', (seed) => {
    const points = [[-9, -9], [5, 0], [1, 2], [-9, 9]]; // prettier-ignore
    const nodes = {
      wall: node('wall', { line: points, closed: true, thickness: 0.02 }),
      start: node('spawn-box', { centre: [-6, 0, 0], size: [4, 0, 4] }),
      rule: node('orca', { velocity: [30, 0, 0], obstacles: wire('wall'), obstacleHorizon: 0, sway: 0 }),
    };
    const species = { radius: 0.25, maxSpeed: 30, minSpeed: 4, count: 60, spawn: wire('start') };
    const seen = record(steered(nodes, undefined, species, { ...STEP, seed }), 8).flat();
    expect(seen.every(({ p }) => contains(points, p[0], p[2]))).toBe(true);
    expect(least(seen.map(({ p }) => toLine(p, [...points, points[0]])))).toBeCloseTo(0.26, 2);
  });

  test.each(SEEDS)("walkers cross a Terrain's forest without touching a tree, on seed %i", (seed) => {
    const outline = [[-15, -25], [15, -25], [15, 25], [-15, 25]]; // prettier-ignore
    const nodes = {
      wood: node('forest', { outline, spacing: 3, treeHeight: 1.5, falloff: 0 }),
      land: node('terrain', { features: wire('wood'), resolution: 33 }),
      start: node('spawn-box', { centre: [-20, 0, 0], size: [4, 0, 20] }),
      rule: node('orca', { obstacles: wire('land'), sway: 15 }),
    };
    const simulation = steered(nodes, undefined, { ...WALKER, count: 12, spawn: wire('start') }, { ...STEP, seed });
    const trees = simulation.scene().scenery.find(({ kind }) => kind === 'trees').trees.solids;
    const frames = record(simulation, 40);
    const gap = ({ p }) =>
      least(trees.map(({ centre, half }) => Math.hypot(p[0] - centre[0], p[2] - centre[2]) - half[0]));
    expect(trees.length).toBeGreaterThan(100);
    expect(least(frames.flat().map(gap))).toBeCloseTo(0.25, 2);
    expect(share(frames.at(-1), ({ p }) => p[0] > 15)).toBeGreaterThan(0.9);
  });

  test('agents that share a point part, and two species keep their own radii apart', () => {
    const still = { rule: node('orca', { velocity: [0, 0, 0], species: 'all' }) };
    const heap = Array.from({ length: 6 }, () => ({ p: [0, 0, 0] }));
    expect(closestPair(after(steered(still, heap, WALKER, STEP), 3))).toBeGreaterThan(0.49);
    const nodes = { ...still, carts: node('species', { steering: wire('rule'), radius: 1 }) };
    const simulation = steered(nodes, { flock: [{ p: [0, 0, 0] }], carts: [{ p: [1, 0, 0] }] }, WALKER, {
      ...FLAT,
      timeStep: 0.25,
    });
    expect(distance(after(simulation, 0.25)[0].p, agentsOf(simulation, 'carts')[0].p)).toBeCloseTo(1.25, 4);
  });
});

describe('Least Effort', () => {
  test('takes the safe velocity that a search of the published formula finds cheapest', () => {
    const goal = [1.5, 0, 1];
    const nodes = {
      block: node('box', { centre: [1, 0, 0], size: [1, 1, 20] }),
      rule: node('least-effort', { goal, obstacles: wire('block'), sway: 0 }),
    };
    const effort = (v) =>
      0.5 * (2.23 + 1.26 * dot(v, v)) +
      2 *
        distance(
          goal,
          v.map((part) => part * 0.5),
        ) *
        Math.sqrt(2.23 * 1.26);
    // The block is 0.25 m from the body, and obstacles are seen half a second ahead.
    const safe = Array.from({ length: 51 * 1500 }, (_, at) => [(at % 51) / 100, 0, Math.floor(at / 51) / 1000]);
    const cheapest = safe.reduce((best, v) => (effort(v) < effort(best) ? v : best));
    const [{ v }] = after(steered(nodes, [{ p: [0, 0, 0] }], WALKER, STEP), 0.1);
    expect(distance(v, cheapest)).toBeLessThan(3e-3);
  });

  test("passes RiMEA's tests 1 and 6, and a lone walker spends within 2% of 3.352 J/kg a metre", () => {
    const alone = loneWalker();
    const corner = roundTheCorner();
    expect(Math.abs(alone.seconds - 30)).toBeLessThan(4);
    expect(Math.abs(alone.energy / 3.352 - 1)).toBeLessThan(0.02);
    expect(corner.seconds).toBeLessThan(60);
    expect(corner.clearance).toBeGreaterThanOrEqual(0);
  });
});

test('the solids of a Polygon stay inside its outline and fill it, and a Wall follows the ground', () => {
  const outline = [[0, 0], [3, 9], [5, 4], [10, 8], [11, 1]]; // prettier-ignore
  const nodes = {
    hill: node('mountain'),
    land: node('terrain', { features: wire('hill'), resolution: 33 }),
    block: node('polygon', { outline }),
    fence: node('wall', { line: [[-30, 0], [30, 0]], height: 2 }), // prettier-ignore
  };
  const { scenery } = simulate(graph({ ...nodes, flock: node('species', { count: 1 }) })).scene();
  const { solids } = scenery.find(({ kind }) => kind === 'prism').prism;
  const isSolid = ([x, z]) =>
    solids.some(({ centre, half, yaw }) => {
      const dx = x - centre[0];
      const dz = z - centre[2];
      const cos = Math.cos(yaw);
      const sin = Math.sin(yaw);
      return Math.abs(dx * cos - dz * sin) <= half[0] && Math.abs(dx * sin + dz * cos) <= half[2];
    });
  const random = seeded(3);
  const points = Array.from({ length: 2000 }, () => [random() * 13 - 1, random() * 11 - 1]);
  for (const point of points.filter((it) => toLine(onMap(it), [...outline, outline[0]]) > 0.35))
    expect(isSolid(point)).toBe(contains(outline, ...point));
  const tops = scenery.find(({ kind }) => kind === 'solids').list.solids.map(({ centre, half }) => centre[1] + half[1]);
  expect(Math.max(...tops) - Math.min(...tops)).toBeGreaterThan(3);
});

describe.each(SEEDS)('examples, on seed %i', (seed) => {
  longTest('a thousand people cross the scramble within one green light, and do not walk through each other', () => {
    const simulation = runExample('scramble-crossing', seed);
    const corner = ({ p }) => (Math.min(Math.abs(p[0]), Math.abs(p[2])) > 8 ? `${p[0] > 0} ${p[2] > 0}` : 'road');
    const starts = agentsOf(simulation).map(corner);
    const midway = after(simulation, 15, 'people');
    // None start in the road, and 15 s is about half of a crossing.
    expect(share(midway, (agent) => corner(agent) === 'road')).toBeGreaterThan(0.7);
    // The smallest two people are 0.37 m across, and a jam may press them a little closer.
    expect(closestPair(midway)).toBeGreaterThan(0.33);
    const ends = after(simulation, 44, 'people');
    expect(ends).toHaveLength(1000);
    // All but a twentieth.
    expect(share(ends, (agent) => !['road', starts[agent.id]].includes(corner(agent)))).toBeGreaterThan(0.95);
  });

  test('everyone on the circle reaches the point opposite, and comes back', () => {
    const simulation = runExample('circle-swap', seed);
    const starts = agentsOf(simulation);
    const frames = Array.from({ length: 40 }, () => after(simulation, 2, 'people'));
    // They are 0.44 m across, and the jam in the middle may press them by a quarter. Heedless people would meet at 0.
    expect(least(frames.map(closestPair))).toBeGreaterThan(0.33);
    expect(share(frames[19], ({ p, id }) => distance(p, minus([0, 0, 0], starts[id].p)) < 0.1)).toBe(1);
    expect(share(frames[39], ({ p, id }) => distance(p, starts[id].p) < 0.1)).toBe(1);
  });

  test('two streams sort themselves into lanes', () => {
    const simulation = runExample('two-streams', seed);
    const purity = () => {
      const [east, west] = ['eastbound', 'westbound'].map((name) => agentsOf(simulation, name));
      const inLane = (others, { p }) => others.filter((other) => Math.abs(other.p[2] - p[2]) < 0.33).length;
      return mean(east.map((agent) => inLane(east, agent) / (inLane(east, agent) + inLane(west, agent))));
    };
    // Mixed streams have a purity of 0.5 and perfect lanes 1, in which people keep their 1.33 m/s.
    expect(purity()).toBeLessThan(0.65);
    expect(mean(after(simulation, 45, 'eastbound').map(({ v }) => v[0]))).toBeGreaterThan(1.25);
    expect(purity()).toBeGreaterThan(0.9);
  });

  test('the room empties through its door', () => {
    const simulation = runExample('room-and-door', seed);
    const frames = Array.from({ length: 240 }, () => after(simulation, 0.25, 'people'));
    const exits = frames
      .slice(1)
      .flatMap((frame, at) => frame.filter(({ p, id }) => p[0] > 0 && frames[at][id].p[0] <= 0));
    expect(exits.length).toBeGreaterThanOrEqual(150);
    expect(exits.every(({ p }) => Math.abs(p[2]) < 0.7)).toBe(true);
    expect(frames.at(-1).every(({ p }) => p[0] > 2)).toBe(true);
  });
});

test('ORCA keeps walkers out of both halves of a polygon that crosses itself', () => {
  const outline = [[-4, -4], [4, 4], [4, -4], [-4, 4]]; // prettier-ignore
  const nodes = {
    bow: node('polygon', { outline }),
    inwards: node('walk-to', { goal: [0, 0, 0] }),
    rule: node('orca', { velocity: wire('inwards'), obstacles: wire('bow') }),
  };
  const simulation = steered(nodes, [{ p: [-6, 0, 0] }, { p: [6, 0, 0] }], { movement: 'walk' });
  expect(after(simulation, 4).map(({ p }) => Math.abs(p[0]) > 4 && Math.abs(p[0]) < 5)).toEqual([true, true]);
});
