import { describe, expect, test } from 'vitest';
import { Landscape } from '../../../src/viewport/shapes/landscape';
import { climbAlong, wallsOf } from '../../support/feature-mixes';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { landOf, rampOf, range, readLand, square, withLand } from '../../support/land';
import { least, most } from '../../support/outcomes';
import { landscape, townOf } from '../../support/towns';

const box = (west, east, north, south) => [[west, north], [east, north], [east, south], [west, south]]; // prettier-ignore
const lake = (outline, inputs) => node('lake', { outline, levelFrom: 'land', ...inputs });
const river = (from, to, inputs) => node('river', { line: [from, to], ...inputs });
const road = (from, to, inputs) => node('road', { line: [from, to], ...inputs });
const warningsOf = (nodes, features) => simulate(graph(withLand(nodes, features))).warnings();

describe.each([
  ['first', 'second'],
  ['second', 'first'],
])('wired as %s and %s', (...order) => {
  const peak = node('mountain', { centre: [-12, 0, 0], radius: 28 });
  const onPeak = (first, second) => landOf({ peak, first, second }, ['peak', ...order]);
  const onRamp = (first, second) => landOf({ ...rampOf(0.1), first, second }, ['ramp', ...order]);
  const upper = lake(box(-14, -6, -5, 5));

  test('two lakes on a mountain keep their own levels, with a bank between them', () => {
    const lower = lake(box(-2, 14, -6, 6));
    const { ground, surface, water } = onPeak(upper, lower);
    const alone = (only, x) => landOf({ peak, only }).surface(x);
    expect(wallsOf(ground)).toEqual([]);
    expect([surface(-10), surface(6)]).toEqual([alone(upper, -10), alone(lower, 6)].map((y) => expect.closeTo(y, 3)));
    expect(Math.min(water(-10), water(6))).toBeGreaterThan(0.5);
  });

  test.each([
    ['a river', river([-1, -25], [-1, 25], { width: 4 })],
    ['a level road', road([-2, -25], [-2, 25])],
    ['a graded road', road([-2, -25], [-2, 25], { grade: 'graded' })],
  ])('%s below a lake leaves its bank standing', (_, beside) => {
    const { ground, water } = onPeak(upper, beside);
    expect(wallsOf(ground)).toEqual([]);
    expect(water(-10)).toBeGreaterThan(0.5);
  });

  test.each([
    ['mouth', square(-16, 0, 8), [-16, 25]],
    ['source', square(20, 0, 8), [-12, 20]],
  ])("a lake over a river's %s joins it", (_, outline, [west, east]) => {
    const { ground, water, surface } = onRamp(river([26, 0], [-14, 0]), lake(outline));
    const places = range(west, east, 0.25);
    expect(least(places.map((x) => water(x)))).toBeGreaterThan(0.3);
    expect(least(places.map((x) => surface(x + 0.25) - surface(x)))).toBeGreaterThan(-1e-3);
    expect(wallsOf(ground)).toEqual([]);
  });

  test.each([0.5, 1.2, 2.6])('a tributary %f m deep never steps up at its mouth', (depth) => {
    const line = [[12, -26], [0, 0]]; // prettier-ignore
    const { ground, water } = onRamp(river([28, 0], [-28, 0]), river(...line, { width: 4, depth }));
    expect(climbAlong(line, ground)).toBeLessThan(0.01);
    expect(least(range(0, 1, 0.01).map((part) => water(12 * part, -26 * part)))).toBeGreaterThan(0.3);
  });

  describe.each([
    ['a level road', 'a river', 'level', river([0, -30], [0, 30])],
    ['a graded road', 'a river', 'graded', river([0, -30], [0, 30])],
    ['a graded road', 'a lake', 'graded', lake(box(-7, 7, -32, 32))],
  ])('%s across %s', (_, __, grade, first) => {
    const second = road([-30, 0], [30, 0], { grade });
    const run = (nodes, species, starts) => {
      const flock = node('species', { count: starts.length, maxSpeed: 2, size: 0.5, ...species });
      const document = graph({ ...withLand({ first, second }, order), ...nodes, flock }, { timeStep: 0.05 });
      const simulation = simulate(document, undefined, { flock: starts.map((p) => ({ p })) });
      const frames = Array.from({ length: 400 }, () => (simulation.step(), agentsOf(simulation)));
      return { tracks: starts.map((_, id) => frames.map((agents) => agents[id].p)), land: readLand(simulation) };
    };
    const open = landOf({ first });

    test('carries walkers who avoid water over it, dry and with no step', () => {
      const nodes = { go: node('seek', { target: [25, 0, 0] }), dry: node('avoid', { water: 'avoid', margin: 0.3 }) };
      const starts = [-1, 0, 1].map((z) => [-14, 0, z]);
      for (const track of run(nodes, { movement: 'walk', steering: wire('go', 'dry') }, starts).tracks) {
        expect(track.at(-1)[0]).toBeGreaterThan(12);
        const over = track.filter(([x, , z]) => open.water(x, z) > 0);
        expect(least(over.map(([x, y, z]) => y - open.surface(x, z)))).toBeGreaterThan(0.3);
        // A stride is 0.1 m.
        expect(most(track.slice(1).map(([, y], at) => Math.abs(y - track[at][1])))).toBeLessThan(0.05);
      }
    });

    test('is the way that a planner finds for walkers who start far from it', () => {
      const nodes = {
        goal: node('goal', { position: [14, 0, 9] }),
        plan: node('grid-planner', { goals: wire('goal'), deepest: 0 }),
      };
      const { tracks, land } = run(nodes, { movement: 'walk', maxSpeed: 4, steering: wire('plan') }, [[-14, 0, 9]]);
      const [x, , z] = tracks[0].at(-1);
      expect(Math.hypot(x - 14, z - 9)).toBeLessThan(3);
      expect(most(tracks[0].map((p) => land.water(p[0], p[2])))).toBeLessThan(0.1);
    });

    test('lets swimmers pass under it', () => {
      const nodes = { go: node('seek', { target: [0, -1, 25] }), swim: node('swim'), bed: node('avoid') };
      const starts = [-1, 0, 1].map((x) => [x, open.surface(x, -10) - 0.4, -10]);
      for (const track of run(nodes, { steering: wire('go', 'bed'), motion: wire('swim') }, starts).tracks) {
        expect(track.at(-1)[2]).toBeGreaterThan(10);
        expect(most(track.map(([x, y, z]) => y - open.surface(x, z)))).toBeLessThan(0);
        expect(most(track.slice(1).map((p, at) => Math.abs(p[2] - track[at][2])))).toBeLessThan(0.11);
      }
    });
  });

  test('lakes that overlap share the lower level, and the higher one says so', () => {
    const nodes = {
      first: node('lake', { outline: square(-5, 0, 8), level: 3 }),
      second: node('lake', { outline: square(5, 0, 8), level: 1 }),
    };
    const { surface } = landOf(nodes, order);
    expect([surface(-10), surface(10)]).toEqual([expect.closeTo(1), expect.closeTo(1)]);
    expect(warningsOf(nodes, order)).toMatchObject([
      { path: ['first'], message: expect.stringContaining('2.0 m below') },
    ]);
  });

  test('a level road that has to climb to its bridge says so', () => {
    const nodes = { first: node('lake', { outline: square(0, 0, 8), level: 2 }), second: road([-30, 0], [30, 0]) };
    expect(warningsOf(nodes, order)).toMatchObject([
      { path: ['second'], message: expect.stringContaining('2.0 m above') },
    ]);
  });
});

test.each([3, 2])(
  "swimmers pass under a town's bridges in %i dimensions, while they avoid its houses",
  (dimensions) => {
    const features = {
      stream: river([-150, 0], [150, 0], { width: 14 }),
      town: node('city', { outline: square(0, 0, 60) }),
    };
    const swimmers = {
      go: node('seek', { target: [140, -1.5, 0] }),
      dodge: node('avoid', { obstacles: wire('land'), lookAhead: 1, margin: 0.3 }),
      swim: node('swim'),
      fish: node('species', { count: 1, maxSpeed: 8, size: 0.5, steering: wire('go', 'dodge'), motion: wire('swim') }),
    };
    const { nodes, world } = landscape(features, swimmers);
    const document = graph(nodes, { world: { ...world, dimensions }, timeStep: 0.05 });
    expect(townOf(document).streets.some(({ isBridge }) => isBridge)).toBe(true);
    const simulation = simulate(document, undefined, { fish: [{ p: [-70, -1.2, 0] }] });
    const track = Array.from({ length: 500 }, () => (simulation.step(), agentsOf(simulation)[0].p));
    expect(track.at(-1)[0]).toBeGreaterThan(70);
    // The river is cut into level land, and the decks lie above that.
    expect(most(track.map(([, y]) => y))).toBeLessThan(0);
    expect(most(track.slice(1).map(([x], at) => Math.abs(x - track[at][0])))).toBeLessThan(0.41);
  },
);

test('a lake that draws back to leave room for a dam says so', () => {
  const nodes = {
    upper: node('lake', { outline: box(-14, 0, -7, 7), level: 3 }),
    lower: node('lake', { outline: box(0.5, 14, -7, 7), level: 0 }),
  };
  const { ground, surface } = landOf(nodes);
  expect([wallsOf(ground), surface(-7), surface(7)]).toEqual([[], expect.closeTo(3), expect.closeTo(0)]);
  expect(warningsOf(nodes)).toMatchObject([{ path: ['upper'], message: expect.stringContaining('dam') }]);
});

test('a masked lake leaves no mark in a plateau that replaces it', () => {
  const nodes = {
    pond: node('lake', { outline: square(0, 0, 12) }),
    patchy: node('mask-by-noise', { feature: wire('pond'), size: 4, softness: 0.4 }),
    block: node('plateau', { outline: square(0, 0, 20), height: 2, mix: 'replace' }),
  };
  const { height } = landOf(nodes, ['patchy', 'block']);
  expect(least(range(-12, 12).flatMap((x) => range(-12, 12).map((z) => height(x, z))))).toBe(2);
});

test('a river whose bed a later plateau fills says where', () => {
  const nodes = {
    stream: river([-28, 0], [28, 0]),
    block: node('plateau', { outline: square(0, 0, 6), height: 5, falloff: 0, mix: 'replace' }),
  };
  expect(warningsOf(nodes)).toMatchObject([{ path: ['stream'], message: expect.stringContaining('dry at (-6, 0)') }]);
  expect(warningsOf(nodes, ['block', 'stream'])).toEqual([]);
});

test.each(['wrap', 'bounce', 'open'])('what lies inside a world with %s edges does not show again outside', (edges) => {
  const outside = (nodes) => {
    const { ground, world } = simulate(graph(withLand(nodes), { world: { edges } })).scene();
    const { vertices, side } = new Landscape(ground, world);
    const floats = vertices.length / side ** 2;
    const rows = Array.from({ length: side ** 2 }, (_, at) => vertices.subarray(at * floats, (at + 1) * floats));
    const beyond = rows.filter(([x, , z]) => Math.max(Math.abs(x), Math.abs(z)) > 30.01);
    return { heights: beyond.map((row) => row[1]), depths: beyond.map((row) => row[7]) };
  };
  const bare = outside({});
  const { heights, depths } = outside({
    pond: node('lake', { outline: square(-22, 0, 5), falloff: 2 }),
    peak: node('plateau', { outline: square(22, 0, 5), height: 9, falloff: 2 }),
  });
  expect(most(heights.map((height, at) => Math.abs(height - bare.heights[at])))).toBeLessThan(1e-3);
  expect(most(depths)).toBe(0);
});
