import { describe, expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { contains } from '../../../src/geometry/polygon';
import { sampleField } from '../../../src/ir/scene';
import { agentsOf, distance, graph, length, node, simulate, wire } from '../../support/graphs';
import { after, changed, least, most, share } from '../../support/outcomes';
import { countOf, crossesLine, travel } from '../../support/routes';
import { SEEDS } from '../../support/seeds';

const FLOOR = { timeStep: 0.05, world: { dimensions: 2, size: [40, 10, 30], edges: 'bounce' } };
const AIR = { timeStep: 0.05, world: { size: [40, 20, 30], edges: 'bounce' } };
const U = [[-4, -5], [4, -5], [4, 5], [-4, 5]]; // prettier-ignore
const square = (x, z, half) => [[x - half, z - half], [x + half, z - half], [x + half, z + half], [x - half, z + half]]; // prettier-ignore
const idsOf = (nodes, ...types) => Object.keys(nodes).filter((id) => types.includes(nodes[id].type));

/** A species `flock` that a planner leads to the goals among some nodes, round the obstacles among them. */
function planned(type, nodes, { plan = {}, flock = {}, settings = FLOOR } = {}) {
  const all = { there: node('goal', { position: [15, 0, 0], within: 0.5 }), ...nodes };
  const goals = { from: idsOf(all, 'goal', 'waypoints', 'roaming-goal') };
  const obstacles = { from: idsOf(all, 'wall', 'box', 'column', 'sphere') };
  const zones = type === 'grid-planner' && { zones: { from: idsOf(all, 'zone') } };
  return graph(
    {
      ...all,
      plan: node(type, { goals, obstacles, ...zones, ...plan }),
      flock: node('species', { maxSpeed: 2, size: 0.6, steering: wire('plan'), ...flock }),
    },
    settings,
  );
}
const from = (document, ...places) => simulate(document, undefined, { flock: places.map((p) => ({ p })) });
const lengthOf = (moves) => moves.reduce((sum, [a, b]) => sum + distance(a, b), 0);
const overlayOf = (simulation) => simulation.scene().scenery.find(({ data }) => data?.key).data;

describe.each(['roadmap', 'grid-planner'])('%s', (type) => {
  test('goes round a wall by nearly the shortest way, stops, and reports arrival once', () => {
    const wall = node('wall', { line: [[0, -8], [0, 8]], thickness: 0.02 }); // prettier-ignore
    const simulation = from(planned(type, { wall }), [-15, 0, 0]);
    // Two sides of 8-15-17 triangles.
    expect(lengthOf(travel(simulation, 30))).toSatisfy((metres) => metres > 34 && metres < 34 * 1.1);
    const [{ p, v }] = agentsOf(simulation);
    expect(distance(p, [15, 0, 0]) + length(v)).toBeLessThan(0.01);
    expect([countOf(simulation, 'arrived'), countOf(simulation, 'unreachable')]).toEqual([1, 0]);
  });

  test('F: a walker that a crowd sweeps into a U plans again, gets out and arrives, never crossing a wall', () => {
    const document = planned(
      type,
      {
        cup: node('wall', { line: U, thickness: 0.05 }),
        near: node('neighbours', { radius: 3, species: wire('crowd') }),
        swept: node('alignment', { neighbours: wire('near'), weight: 40 }),
        dive: node('seek', { target: [30, 0, 0], weight: 4 }),
        crowd: node('species', { maxSpeed: 4, steering: wire('dive') }),
      },
      {
        flock: { steering: wire('plan', 'swept'), maxSpeed: 4 },
        plan: { speed: 1.5 },
        settings: { ...FLOOR, timeStep: 0.02, world: { ...FLOOR.world, edges: 'open' } },
      },
    );
    const crowd = Array.from({ length: 20 }, (_, at) => ({
      p: [-14 + (at % 5), 0, Math.floor(at / 5) - 1.5],
      v: [4, 0, 0],
    }));
    const simulation = simulate(document, undefined, { flock: [{ p: [-12, 0, 0] }], crowd });
    const moves = travel(simulation, 35);
    expect(moves.some(([, [x, , z]]) => x > 2 && x < 4 && Math.abs(z) < 4)).toBe(true);
    expect(moves.filter(([a, b]) => crossesLine(a, b, U))).toEqual([]);
    expect(countOf(simulation, 'arrived')).toBe(1);
  });

  test('G: a fast agent never gets through a thin wall', () => {
    const points = [[-3, -15], [3, 9]]; // prettier-ignore
    const nodes = { wall: node('wall', { line: points, thickness: 0.01 }), charge: node('head-for', { weight: 30 }) };
    const document = planned(type, nodes, { flock: { maxSpeed: 300, steering: wire('plan', 'charge') } });
    const moves = travel(from(document, [-15, 0, 0], [-1, 0, -1], [-9, 0, -12]), 3);
    expect(most(moves.map(([a, b]) => distance(a, b)))).toBeGreaterThan(5);
    expect(moves.filter(([a, b]) => crossesLine(a, b, points))).toEqual([]);
  });

  test('G: a walker stays on a steep hill, and goes round a lake', () => {
    const nodes = {
      hill: node('mountain', { centre: [-9, 0, 0], radius: 7, height: 9 }),
      lake: node('lake', { outline: square(6, 0, 4), falloff: 1 }),
      land: node('terrain', { features: wire('hill', 'lake'), resolution: 81 }),
    };
    const plan = type === 'roadmap' ? { movement: 'walk' } : { steepest: 90, slopeCost: 0 };
    const simulation = from(planned(type, nodes, { plan, flock: { movement: 'walk' }, settings: AIR }), [-18, 0, 0]);
    const places = travel(simulation, 30).map(([, to]) => to);
    const { ground } = simulation.scene();
    expect(most(places.map(([, y]) => y))).toBeGreaterThan(2);
    expect(most(places.map(([x, y, z]) => Math.abs(y - sampleField(ground, x, z, 0))))).toBeLessThan(1e-3);
    expect(places.filter(([x, , z]) => contains(square(6, 0, 3.5), x, z))).toEqual([]);
    expect(countOf(simulation, 'arrived')).toBe(1);
  });

  test('an unreachable goal is reported and the agent waits, until a way opens', () => {
    const pen = node('wall', { line: square(15, 0, 3), closed: true });
    const document = planned(type, { pen });
    const simulation = from(document, [-15, 0, 0]);
    expect(lengthOf(travel(simulation, 2))).toBe(0);
    expect(countOf(simulation, 'unreachable')).toBe(1);
    expect(simulation.warnings()).toMatchObject([{ path: ['plan'], message: expect.stringContaining('no way') }]);
    simulation.update(changed(document, { pen: { closed: false } }));
    after(simulation, 20);
    expect([countOf(simulation, 'arrived'), simulation.warnings(), simulation.compiles]).toEqual([1, [], 1]);
  });

  test.each([
    ['inside an obstacle', { rock: node('column', { base: [15, 0, 0], radius: 3 }) }],
    ['outside the world', { there: node('goal', { position: [25, 0, 0] }) }],
    [
      'behind a gap narrower than the agent',
      {
        a: node('box', { centre: [0, 0, -10.25], size: [1, 5, 20] }),
        b: node('box', { centre: [0, 0, 10.25], size: [1, 5, 20] }),
      },
    ],
  ])('a goal %s is unreachable', (_, nodes) => {
    const simulation = from(planned(type, nodes), [-15, 0, 0]);
    expect(lengthOf(travel(simulation, 1))).toBe(0);
    expect(countOf(simulation, 'unreachable')).toBe(1);
  });

  test('with no goal it says so', () => {
    const simulation = from(planned(type, {}, { plan: { goals: { from: [] } } }), [0, 0, 0]);
    expect(simulation.warnings()).toMatchObject([{ path: ['plan'], message: expect.stringContaining('no goal') }]);
  });

  test('a walker that it leads through Least Effort arrives once, and not while it waits', () => {
    const nodes = {
      pen: node('wall', { line: square(15, 0, 3), closed: true }),
      walk: node('least-effort', { goal: wire('plan.waypoint') }),
    };
    const simulation = from(planned(type, nodes, { flock: { steering: wire('walk') } }), [0, 0, 0], [13, 0, 1]);
    after(simulation, 4);
    expect([countOf(simulation, 'arrived'), countOf(simulation, 'unreachable')]).toEqual([1, 1]);
  });

  test('goals are dealt in turn, and each agent has a spot of its own on the near side of a wall', () => {
    const nodes = {
      there: node('goal', { position: [14, 0, 0], within: 0.3, spread: 4 }),
      back: node('goal', { position: [-14, 0, 9] }),
      wall: node('wall', { line: [[15.5, -9], [15.5, 9]] }), // prettier-ignore
    };
    const simulation = simulate(planned(type, nodes, { flock: { count: 40, maxSpeed: 4 } }));
    const agents = after(simulation, 20);
    const [east, west] = [0, 1].map((turn) => agents.filter(({ id }) => id % 2 === turn).map(({ p }) => p));
    expect(most(west.map((p) => distance(p, [-14, 0, 9])))).toBeLessThan(0.1);
    expect(most(east.map((p) => distance(p, [14, 0, 0])))).toSatisfy((metres) => metres > 2.5 && metres < 4.1);
    expect(most(east.map(([x]) => x))).toBeLessThan(15.5);
    expect(countOf(simulation, 'arrived')).toBe(40);
  });

  test('waypoints are visited in order, and a whole group moves on when one member arrives', () => {
    const points = [[-10, 0, -10], [10, 0, -10], [10, 0, 10]]; // prettier-ignore
    const run = (groups) => {
      const simulation = from(
        planned(type, { there: node('waypoints', { points, groups }) }),
        [-12, 0, -10],
        [-12, 0, 12],
      );
      const laggard = travel(simulation, 40).flatMap(([, to], at) => (at % 2 === 1 ? [to] : []));
      const visits = points.map((point) => laggard.findIndex((p) => distance(p, point) < 1));
      return { visits, arrivals: countOf(simulation, 'arrived') };
    };
    const alone = run(0);
    const together = run(1);
    expect(alone.visits[0]).toBeGreaterThan(0);
    expect(alone).toEqual({ visits: alone.visits.toSorted((a, b) => a - b), arrivals: 6 });
    expect(together).toEqual({ visits: [-1, -1, expect.toSatisfy((step) => step > 0)], arrivals: 4 });
  });

  test('a roaming goal that falls in an obstacle gives way to another, with no report', () => {
    const nodes = {
      there: node('roaming-goal', { size: [36, 0, 26] }),
      rock: node('column', { base: [0, 0, 0], radius: 12 }),
    };
    const simulation = from(planned(type, nodes, { flock: { maxSpeed: 8 } }), [-17, 0, 0], [-17, 0, 2]);
    after(simulation, 60);
    expect(countOf(simulation, 'arrived')).toBeGreaterThan(6);
    expect([countOf(simulation, 'unreachable'), simulation.warnings()]).toEqual([0, []]);
  });

  test('a run goes on exactly from a copy of a snapshot, in another simulation', () => {
    const there = node('waypoints', { points: [[7, 0, 0], [-2, 0, 0], [0, 0, 8]], loop: true }); // prettier-ignore
    const plan = type === 'roadmap' ? { samples: 150 } : { cellSize: 1 };
    const document = planned(
      type,
      { there, cup: node('wall', { line: U }) },
      { plan, flock: { count: 8, maxSpeed: 8 } },
    );
    const first = simulate(document);
    const second = simulate(document);
    for (let round = 0; round < 6; round++) {
      second.restore(structuredClone(first.snapshot()));
      expect(after(second, 2.1)).toEqual(after(first, 2.1));
    }
  });

  test('a run repeats exactly: after a restart, from a snapshot, in slices and on the interpreter', () => {
    const nodes = { there: node('roaming-goal', { size: [36, 0, 26], groups: 3 }), cup: node('wall', { line: U }) };
    const plan = type === 'roadmap' ? { samples: 150 } : { congestion: 2, cellSize: 1 };
    const document = planned(type, nodes, { plan, flock: { count: 12, maxSpeed: 8 } });
    const simulation = simulate(document);
    after(simulation, 2.5);
    const halfway = simulation.snapshot();
    const expected = after(simulation, 2.5);
    simulation.restore(halfway);
    expect(after(simulation, 2.5)).toEqual(expected);
    simulation.restart();
    let slices = 0;
    while (simulation.steps < 100) if (simulation.getReady(0)) simulation.step(); else slices++; // prettier-ignore
    expect(agentsOf(simulation)).toEqual(expected);
    expect(slices).toBeGreaterThan(25);
    expect(after(simulate(document, interpreterBackend), 5)).toEqual(expected);
  });
});

describe('roadmap', () => {
  test('fliers find a window that is barely wider than they are', () => {
    const slab = (centre, size) => node('box', { centre, size });
    const nodes = {
      there: node('goal', { position: [15, 4, -8] }),
      left: slab([0, 10, -5.55], [1, 20, 20]),
      right: slab([0, 10, 15.55], [1, 20, 20]),
      sill: slab([0, 6, 5], [1, 12, 1.1]),
      lintel: slab([0, 18.1, 5], [1, 10, 1.1]),
    };
    const document = planned('roadmap', nodes, { plan: { samples: 200 }, flock: { maxSpeed: 5 }, settings: AIR });
    const simulation = from(document, [-15, 3, 0]);
    for (const seed of [1, 2, 3, 4, 5]) {
      simulation.update({ ...document, seed });
      simulation.restart();
      after(simulation, 16);
      expect(countOf(simulation, 'arrived')).toBe(1);
    }
  });

  test('fliers keep above a mountain', () => {
    const nodes = {
      there: node('goal', { position: [17, 3, 0] }),
      hill: node('mountain', { centre: [0, 0, 0], radius: 15, height: 14 }),
      land: node('terrain', { features: wire('hill'), resolution: 65 }),
    };
    const simulation = from(planned('roadmap', nodes, { settings: AIR }), [-17, 3, 0]);
    const { ground } = simulation.scene();
    expect(least(travel(simulation, 30).map(([, [x, y, z]]) => y - sampleField(ground, x, z, 0)))).toBeGreaterThan(1);
    expect(countOf(simulation, 'arrived')).toBe(1);
  });

  test('it says so when its movement is not that of its agents', () => {
    const simulation = from(planned('roadmap', {}, { flock: { movement: 'walk' }, settings: AIR }), [0, 0, 0]);
    simulation.step();
    expect(simulation.warnings()[0].message).toMatch(/Some of its agents walk/);
  });
});

describe('grid planner', () => {
  const placesOf = (document, seconds = 35) => {
    const simulation = from(document, [-15, 0, 0]);
    const places = travel(simulation, seconds).map(([, to]) => to);
    expect(countOf(simulation, 'arrived')).toBe(1);
    return places;
  };
  const detourOf = (document) => most(placesOf(document).map(([, , z]) => Math.abs(z)));
  const over = (feature, plan) =>
    planned(
      'grid-planner',
      { feature, land: node('terrain', { features: wire('feature'), resolution: 81 }) },
      { plan },
    );

  test('walkers keep out of a barred zone, and cross a dear one only when that is cheaper', () => {
    const zoned = (inputs) => planned('grid-planner', { zone: node('zone', { outline: square(0, 0, 5), ...inputs }) });
    expect(placesOf(zoned({})).filter(([x, , z]) => contains(square(0, 0, 5), x, z))).toEqual([]);
    // Round it is 2√125 + 10 = 32.4 m, and through it 20 m + 10 m × the cost.
    expect(detourOf(zoned({ barred: false, cost: 1.1 }))).toBeLessThan(1);
    expect(detourOf(zoned({ barred: false, cost: 1.6 }))).toBeGreaterThan(4.5);
  });

  test('a walker that sees its spot across a barred zone or a stream still goes round', () => {
    const strip = [[9, -6], [11, -6], [11, 6], [9, 6]]; // prettier-ignore
    const there = node('goal', { position: [12, 0, 0], spread: 7, within: 0.3 });
    const lake = node('lake', { outline: strip, falloff: 0 });
    for (const barrier of [
      { zone: node('zone', { outline: strip }) },
      { lake, land: node('terrain', { features: wire('lake'), resolution: 161 }) },
    ]) {
      const starts = Array.from({ length: 12 }, (_, at) => [6, 0, at / 2 - 3]);
      const simulation = from(planned('grid-planner', { there, ...barrier }, { flock: { maxSpeed: 3 } }), ...starts);
      const moves = travel(simulation, 14);
      expect(moves.filter(([a, b]) => crossesLine(a, b, [[10, -5.5], [10, 5.5]]))).toEqual([]); // prettier-ignore
      expect(countOf(simulation, 'arrived')).toBe(12);
    }
  });

  test('slope, water and roads each turn a walker aside by their cost', () => {
    const hill = node('mountain', { centre: [0, 0, 0], radius: 9, height: 3, roughness: 0 });
    const lake = node('lake', { outline: square(0, 0, 5), depth: 0.3, falloff: 1 });
    const road = node('road', { line: [[-15, 0], [-8, 8], [8, 8], [15, 0]], width: 2 }); // prettier-ignore
    for (const [feature, careless, careful] of [
      [hill, { slopeCost: 0 }, { slopeCost: 8 }],
      [hill, { slopeCost: 0 }, { slopeCost: 0, steepest: 10 }],
      [lake, { deepest: 1, waterCost: 1, slopeCost: 0 }, { deepest: 1, waterCost: 4, slopeCost: 0 }],
      [road, { roadCost: 1 }, { roadCost: 0.5 }],
    ]) {
      expect(detourOf(over(feature, careless))).toBeLessThan(1);
      expect(detourOf(over(feature, careful))).toBeGreaterThan(4.5);
    }
  });

  test.each(SEEDS)('congestion sends part of a crowd to a further door, on seed %i', (seed) => {
    const slab = (z, size) => node('box', { centre: [0, 0, z], size: [1, 5, size] });
    const nodes = {
      a: slab(-8, 14),
      b: slab(4, 6),
      c: slab(12, 6),
      start: node('spawn-box', { centre: [-12, 0, 0], size: [14, 0, 6] }),
    };
    const shareThroughFarDoor = (congestion) => {
      const flock = { count: 150, spawn: wire('start') };
      const moves = travel(
        simulate(planned('grid-planner', nodes, { plan: { congestion }, flock, settings: { ...FLOOR, seed } })),
        18,
      );
      return share(
        moves.filter(([a, b]) => a[0] < 0 && b[0] >= 0),
        ([, to]) => to[2] > 4,
      );
    };
    expect(shareThroughFarDoor(0)).toBe(0);
    // An even split would be 0.5.
    expect(shareThroughFarDoor(3)).toBeGreaterThan(0.25);
  });

  test('ten thousand agents with one goal share one field, which is searched once', () => {
    const simulation = simulate(
      planned('grid-planner', { cup: node('wall', { line: U }) }, { flock: { count: 10_000 } }),
    );
    simulation.step();
    const { goals, table } = overlayOf(simulation).fields;
    simulation.step(12);
    expect(goals).toHaveLength(1);
    expect(overlayOf(simulation).fields.table).toBe(table);
  });
});
