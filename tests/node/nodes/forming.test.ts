import { describe, expect, test } from 'vitest';
import { matchPoints } from '../../../src/geometry/places/matching';
import { finish } from '../../../src/simulation/work';
import { agentsOf, distance, graph, length, node, seeded, simulate, threeRules, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { boxTriangles, meshFile } from '../../support/meshes';
import { changed, least, most } from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';
import { gapsTo, leastSquares, startsOn, WIDE } from '../../support/shapes';

const placesOf = (simulation, name) => agentsOf(simulation, name).map(({ p }) => p);
const run = (simulation, seconds) => simulation.step(Math.round(seconds / simulation.settings.timeStep));
const said = (simulation) => simulation.warningsOfRun().map(({ message }) => message);
const squares = (from, to) => from.reduce((sum, point, at) => sum + distance(point, to[at]) ** 2, 0);
const switched = (...times) =>
  node('keyframes', { loop: false, easing: 'hold', keys: times.map((time, at) => [time, (at + 1) % 2]) });

/** The three rules, with the least speed that the editor starts them with. */
function flockOf(nodes, birds, settings) {
  const base = threeRules({ birds: { count: 60, minSpeed: 4, motion: wire('lead'), ...birds }, ...WIDE, ...settings });
  return { ...base, nodes: { ...base.nodes, ...nodes } };
}
const word = (inputs) => ({
  shape: node('shape-text', { text: 'Hi' }),
  lead: node('form', { shapes: wire('shape'), ...inputs }),
});
/** Each of the points has an agent on it. */
const expectOn = (places, points) => expect(most(gapsTo(places, points))).toBeLessThan(0.03);
const pointsOf = (count, species, settings) => startsOn({ shape: word().shape }, count, species, settings).points;

test.each([
  [60, 1.00001],
  [400, 1.01],
])('%i points are matched within %f of the least total squared distance', (count, bound) => {
  const random = seeded(count);
  const from = Array.from({ length: count }, () => [random() * 9, random() * 9, random() * 9]);
  const to = from
    .map(() => random() * 6.28)
    .map((turn) => [Math.cos(turn) * 7 + random(), Math.sin(turn) * 7, random()]);
  const partners = finish(matchPoints(Float32Array.from(from.flat()), Float32Array.from(to.flat()), random));
  expect(new Set(partners).size).toBe(count);
  expect(
    squares(
      from,
      Array.from(partners, (at) => to[at]),
    ) / leastSquares(from, to),
  ).toBeLessThan(bound);
});

describe('Form', () => {
  test('a free flock takes its nearest places from where it is, hovers there, and flies on when let go', () => {
    const simulation = simulate(flockOf({ ...word({ amount: wire('gate') }), gate: switched(-1, 0, 2.1, 18) }));
    // The census that follows the switch.
    simulation.step(117);
    const free = placesOf(simulation);
    run(simulation, 15);
    const formed = agentsOf(simulation);
    expectOn(placesOf(simulation), pointsOf(60));
    expect(squares(free, placesOf(simulation)) / leastSquares(free, pointsOf(60))).toBeLessThan(1.001);
    for (const { v } of formed) expect(length(v)).toBeCloseTo(1.5, 2);
    run(simulation, 3);
    expect(least(agentsOf(simulation).map(({ v }) => length(v)))).toBeGreaterThan(3.99);
    expect(said(simulation)).toEqual([]);
  });

  test('from one shape to the next, no two come near each other', () => {
    const nodes = {
      ...word({ shapes: wire('first', 'shape'), every: 5, hover: false }),
      first: node('shape-text', { text: 'O', turn: 40, centre: [9, 25, -20] }),
      start: node('spawn-shape', { shape: wire('first') }),
    };
    const simulation = simulate(flockOf(nodes, { spawn: wire('start'), maxSpeed: 25 }));
    const gaps = Array.from({ length: 99 }, () => (simulation.step(5), least(gapsTo(placesOf(simulation)))));
    expectOn(placesOf(simulation), pointsOf(60));
    // Turpin's bound is 1 / √2 for sets that face the same way. With places dealt by id they come within 0.1.
    expect(least(gaps) / Math.min(gaps[0], gaps.at(-1))).toBeGreaterThan(0.65);
  });

  test.each([
    ['Flight and Wind', { motion: wire('wings', 'lead', 'gale') }, {}],
    ['Constant Speed and Turn Limit', { motion: wire('lead', 'steady', 'stiff') }, {}],
    ['walkers', { movement: 'walk', size: 0.2 }, {}],
    ['2D and a long step', {}, { timeStep: 0.1, world: { dimensions: 2, size: [100, 60, 100] } }],
  ])('holds with %s', (_, birds, settings) => {
    const motions = {
      wings: node('flight', { ceiling: 12 }),
      gale: node('wind'),
      steady: node('constant-speed'),
      stiff: node('turn-limit'),
    };
    const simulation = simulate(flockOf({ ...word(), ...motions }, { count: 30, ...birds }, settings));
    run(simulation, 20);
    expectOn(placesOf(simulation), pointsOf(30, { movement: birds.movement }, { ...WIDE, ...settings }));
  });

  test('two species share the places, and a new count gets new ones', () => {
    const document = flockOf(
      { ...word(), others: node('species', { count: 15, motion: wire('lead') }) },
      { count: 25 },
    );
    const simulation = simulate(document);
    const both = () => [...placesOf(simulation, 'birds'), ...placesOf(simulation, 'others')];
    run(simulation, 16);
    expectOn(both(), pointsOf(40));
    simulation.update(changed(document, { others: { count: 35 } }));
    run(simulation, 16);
    expectOn(both(), pointsOf(60));
  });

  test('the newborn take free places, and nobody else moves', () => {
    const nodes = { ...word(), spout: node('emitter', { rate: 2, lifetime: 1000 }) };
    const simulation = simulate(flockOf(nodes, { count: 30, maxSpeed: 40, life: wire('spout') }));
    run(simulation, 10);
    const early = placesOf(simulation).slice(0, 8);
    run(simulation, 11);
    expectOn(placesOf(simulation).slice(0, 8), early);
    expectOn(placesOf(simulation), pointsOf(30));
  });

  test('a run repeats from a snapshot that was cloned', () => {
    const simulation = simulate(flockOf(word()));
    run(simulation, 1);
    const snapshot = structuredClone(simulation.snapshot());
    run(simulation, 1);
    const first = placesOf(simulation);
    simulation.restore(snapshot);
    run(simulation, 1);
    expect(placesOf(simulation)).toEqual(first);
  });

  test('walkers find their way out of a bay and round it, and a crowd rule can do the walking', () => {
    const bay = {
      back: node('box', { centre: [0, 5, -18], size: [16, 10, 1] }),
      left: node('box', { centre: [-8, 5, -21], size: [1, 10, 7] }),
      right: node('box', { centre: [8, 5, -21], size: [1, 10, 7] }),
      dodge: node('avoid', { obstacles: wire('back', 'left', 'right') }),
      start: node('spawn-box', { centre: [0, 0, -24], size: [8, 0, 2] }),
    };
    const walkers = { count: 8, movement: 'walk', minSpeed: 0, spawn: wire('start') };
    const led = simulate(flockOf({ ...word(), ...bay }, { ...walkers, steering: wire('dodge') }));
    const crowd = node('orca', { velocity: wire('lead.velocity') });
    const { start } = bay;
    const polite = simulate(
      flockOf({ ...word(), start, crowd }, { ...walkers, steering: wire('crowd'), motion: undefined }),
    );
    for (const simulation of [led, polite]) {
      run(simulation, 16);
      expectOn(placesOf(simulation), pointsOf(8, { movement: 'walk' }));
    }
  });

  test('places inside something solid are reported', () => {
    const nodes = { ...word(), rock: node('sphere', { radius: 9 }), dodge: node('avoid', { obstacles: wire('rock') }) };
    const simulation = simulate(flockOf(nodes, { count: 20, maxSpeed: 30, steering: wire('dodge') }));
    run(simulation, 22);
    expect(said(simulation)).toEqual([expect.stringContaining('cannot reach their places')]);
  });
});

describe('Perch', () => {
  const HALL = [
    [-15, 0, -6],
    [15, 10, 6],
  ];
  const TOWER = [
    [-4, 0, -7],
    [4, 26, 7],
  ];
  const asBox = ([low, high]) =>
    node('box', {
      centre: low.map((part, axis) => (part + high[axis]) / 2),
      size: low.map((part, axis) => high[axis] - part),
    });
  const BUILDINGS = {
    boxes: { hall: asBox(HALL), tower: asBox(TOWER) },
    'a mesh': { hall: node('mesh', { file: meshFile([HALL, TOWER].flatMap((box) => boxTriangles(...box))) }) },
  };
  const isInside = (point) =>
    [HALL, TOWER].some(([low, high]) => point.every((part, axis) => part > low[axis] && part < high[axis]));

  describe.each(SEEDS)('on seed %i', (seed) => {
    test.each([
      ['a mesh', ['wings', 'lead']],
      ...(IS_LONG
        ? [
            ['a mesh', ['lead']],
            ['boxes', ['lead']],
            ['boxes', ['wings', 'lead']],
          ]
        : []),
    ])('birds rest on a roof of %s that they avoid, leave it and land again, with %j', (made, motion) => {
      const objects = wire(...Object.keys(BUILDINGS[made]));
      const nodes = {
        ...BUILDINGS[made],
        shape: node('shape-surface', { objects, faces: 'upward', highest: 12 }),
        start: node('spawn-shape', { shape: wire('shape') }),
        gate: switched(0, 1, 11),
        lead: node('perch', { shapes: wire('shape'), amount: wire('gate') }),
        wings: node('flight'),
        dodge: node('avoid', { obstacles: objects }),
      };
      const birds = {
        count: 50,
        spawn: wire('start'),
        steering: wire('apart', 'align', 'dodge'),
        motion: { from: motion },
      };
      const simulation = simulate(flockOf(nodes, birds, { seed }));
      const roost = placesOf(simulation);
      const watch = (seconds) => {
        for (let step = 0; step < seconds * 50; step += 5) {
          simulation.step(5);
          expect(placesOf(simulation).filter(isInside)).toEqual([]);
        }
        return agentsOf(simulation).map(({ v }) => length(v));
      };
      expect(most(watch(0.9))).toBeLessThan(0.3);
      expect(least(watch(9))).toBeGreaterThan(3.9);
      expect(most(watch(24))).toBe(0);
      expect(most(gapsTo(placesOf(simulation), roost))).toBeLessThan(0.3);
      for (const [, y] of placesOf(simulation)) expect(y).toBeCloseTo(10.26, 1);
      const phases = () => simulation.poses(0).phases;
      const before = phases();
      simulation.step(7);
      expect(phases()).toEqual(before);
    });
  });

  const roosting = (perch, birds) => {
    const nodes = {
      hall: node('mesh', { file: meshFile(boxTriangles(...HALL)) }),
      shape: node('shape-surface', { objects: wire('hall') }),
      start: node('spawn-shape', { shape: wire('shape') }),
      lead: node('perch', { shapes: wire('shape'), ...perch }),
      dodge: node('avoid', { obstacles: wire('hall') }),
      flock: node('species', { count: 30, spawn: wire('start'), motion: wire('lead'), ...birds }),
    };
    return simulate(graph(nodes, WIDE));
  };

  test.each([
    [{}, true],
    [{ on: 'any face' }, false],
  ])('with %j and all faces, birds start where they rest, and only on the roof: %s', (perch, isOnlyRoof) => {
    const simulation = roosting(perch, { steering: wire('dodge') });
    const started = placesOf(simulation);
    run(simulation, 2);
    expect(most(gapsTo(placesOf(simulation), started))).toBeLessThan(0.3);
    expect(started.every(([, y]) => Math.abs(y - 10.26) < 0.05)).toBe(isOnlyRoof);
    expect(simulation.advice()).toEqual([]);
  });

  test('birds that do not avoid what they perch on get a warning', () => {
    expect(roosting().advice()).toContainEqual(
      expect.objectContaining({ path: ['lead'], message: expect.stringContaining('pass through what they perch on') }),
    );
  });

  test('a bird under wide eaves backs out, and lands on top', () => {
    const nodes = {
      house: node('mesh', {
        file: meshFile([...boxTriangles([-5, 0, -5], [5, 9, 5]), ...boxTriangles([-6, 8, -6], [6, 9.5, 6])]),
      }),
      shape: node('shape-surface', { objects: wire('house'), faces: 'upward' }),
      lead: node('perch', { shapes: wire('shape') }),
      dodge: node('avoid', { obstacles: wire('house') }),
      flock: node('species', { steering: wire('dodge'), motion: wire('lead') }),
    };
    const flock = [-4, -2, 0, 2, 4].map((x) => ({ p: [x, 7.6, 5.4] }));
    const simulation = simulate(graph(nodes, WIDE), undefined, { flock });
    run(simulation, 12);
    for (const [, y] of placesOf(simulation)) expect(y).toBeCloseTo(9.76, 1);
  });

  test('each lands when its own mode says so, on terrain too', () => {
    const nodes = {
      hill: node('mountain'),
      land: node('terrain', { features: wire('hill'), resolution: 33 }),
      shape: node('shape-text', { text: 'Hi', stance: 'lying', centre: [0, 0, 0] }),
      me: node('self'),
      now: node('time'),
      isTired: node('formula', { expression: 'now > id / 3', now: wire('now'), id: wire('me.id') }),
      lead: node('perch', { shapes: wire('shape'), amount: wire('isTired') }),
      flock: node('species', { count: 20, minSpeed: 4, maxSpeed: 15, motion: wire('lead') }),
    };
    const simulation = simulate(graph(nodes, WIDE));
    run(simulation, 20);
    expect(most(agentsOf(simulation).map(({ v }) => length(v)))).toBe(0);
    expect(least(gapsTo(placesOf(simulation)))).toBeGreaterThan(2);
  });
});
