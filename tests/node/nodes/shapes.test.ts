import { describe, expect, test } from 'vitest';
import { packPicture, turnedUpright } from '../../../src/formats/colour-picture';
import { distance, graph, node, simulate, wire } from '../../support/graphs';
import { longTest } from '../../support/long';
import { boxTriangles, meshFile, quad } from '../../support/meshes';
import { least, most, share } from '../../support/outcomes';
import { gapsTo, startsOn, WIDE } from '../../support/shapes';

const mesh = (triangles) => node('mesh', { file: meshFile(triangles) });
const surfaceOf = (thing, inputs) => ({ thing, shape: node('shape-surface', { objects: wire('thing'), ...inputs }) });
const volumeOf = (thing) => ({ thing, shape: node('shape-volume', { objects: wire('thing') }) });
const isIn = (point, low, high) => point.every((part, axis) => part > low[axis] && part < high[axis]);
const along = (points, axis) => points.map((point) => point[axis]);
const FLOOR = quad([-10, 5, -10], [-10, 5, 10], [10, 5, 10], [10, 5, -10]);

describe('on a surface', () => {
  test.each([40, 500])('%i points are neither near each other nor leave holes', (count) => {
    const { points } = startsOn(surfaceOf(mesh(FLOOR)), count);
    // The gap of a hexagonal packing. Plain random points come within 0.05 of it, and leave holes of 1.7.
    const packed = Math.sqrt(400 / count / 0.866);
    const probes = Array.from({ length: 900 }, (_, at) => [
      (at % 30) * 0.66 - 9.6,
      5,
      Math.floor(at / 30) * 0.66 - 9.6,
    ]);
    expect(least(gapsTo(points)) / packed).toBeGreaterThan(0.6);
    expect(most(gapsTo(points, probes)) / packed).toBeLessThan(1.1);
  });

  test('they repeat by seed', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => startsOn(surfaceOf(mesh(FLOOR)), 9, {}, { seed }).points);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  // A post is sunk into a slab, and a canopy hangs over the slab's east end.
  const yard = mesh([
    ...boxTriangles([-10, 0, -5], [10, 4, 5]),
    ...boxTriangles([-8, 1, -3], [-2, 12, 3]),
    ...boxTriangles([4, 8, -5], [10, 9, 5]),
  ]);
  const isBuried = (point) =>
    isIn(point, [-9.9, -1, -4.9], [9.9, 3.9, 4.9]) || isIn(point, [-7.9, 1, -2.9], [-2.1, 11.9, 2.9]);
  const isSheltered = (point) => isIn(point, [4.1, 3.9, -4.9], [9.9, 4.1, 4.9]);

  test.each([
    ['open', false, false],
    ['sheltered', true, false],
    ['buried', true, true],
  ])('cover %s', (cover, hasSheltered, hasBuried) => {
    const { points } = startsOn(surfaceOf(yard, { cover }), 200);
    expect([points.some(isSheltered), points.some(isBuried)]).toEqual([hasSheltered, hasBuried]);
    expect(points.some(([, y]) => Math.abs(y - 8) < 0.01)).toBe(true);
  });

  test('upward faces in a band of heights', () => {
    const heights = (inputs) => new Set(along(startsOn(surfaceOf(yard, inputs), 60).points, 1).map(Math.round));
    expect(heights({ faces: 'upward' })).toEqual(new Set([4, 9, 12]));
    expect(heights({ faces: 'upward', lowest: 5, highest: 10 })).toEqual(new Set([9]));
    expect(startsOn(surfaceOf(yard, { lowest: 20 }), 5).warnings).toEqual([expect.stringContaining('from 0 to 12 m')]);
  });

  test('with no terrain, a level below the floor has points', () => {
    const sunken = surfaceOf(mesh(boxTriangles([0, -9, 0], [9, -5, 9])), { faces: 'upward' });
    for (const [, y] of startsOn(sunken, 9, {}, { world: { edges: 'open' } }).points) expect(y).toBeCloseTo(-5, 2);
  });

  test('a sheet that faces down still has a top', () => {
    const flipped = mesh(FLOOR.map((corners) => corners.toReversed()));
    expect(least(along(startsOn(surfaceOf(flipped, { faces: 'upward' }), 9).points, 1))).toBeGreaterThan(5);
  });

  test('a sphere is covered all round, and a column, a turned box and a polygon on top', () => {
    const ball = startsOn(surfaceOf(node('sphere')), 150).points;
    for (const point of ball) expect(distance(point, [0, 15, 0])).toBeCloseTo(5, 1);
    expect(share(ball, ([, y]) => y < 15)).toBeCloseTo(0.5, 1);
    const topOf = (thing) => startsOn(surfaceOf(thing, { faces: 'upward', cover: 'sheltered' }), 30).points;
    for (const [x, y, z] of topOf(node('column'))) expect(Math.hypot(x, z) < 3 && Math.abs(y - 30) < 0.01).toBe(true);
    for (const point of topOf(node('box', { size: [20, 10, 2], turn: 90 })))
      expect(isIn(point, [-1, 9.99, -10], [1, 10.01, 10])).toBe(true);
    const wedge = node('polygon', {
      outline: [
        [0, 0],
        [9, 0],
        [0, 9],
      ],
      height: 4,
    });
    for (const [x, y, z] of topOf(wedge)) expect(x + z < 9 && Math.abs(y - 4) < 0.01).toBe(true);
  });

  longTest('100,000 agents get a point each', () => {
    expect(new Set(startsOn(surfaceOf(yard), 100_000).points.map(String)).size).toBe(100_000);
  });
});

describe('in a volume', () => {
  test('parts that overlap count once, and the gap between others stays empty', () => {
    const parts = [
      [
        [0, 0, 0],
        [10, 10, 10],
      ],
      [
        [0, 5, 0],
        [10, 15, 10],
      ],
      [
        [0, 30, 0],
        [10, 45, 10],
      ],
    ];
    const { points, warnings } = startsOn(volumeOf(mesh(parts.flatMap((box) => boxTriangles(...box)))), 400);
    expect(warnings).toEqual([]);
    expect(points.every((point) => parts.some((box) => isIn(point, ...box)))).toBe(true);
    expect(share(points, ([, y]) => y > 20)).toBeCloseTo(0.5, 1);
    expect(least(gapsTo(points))).toBeGreaterThan(0.7 * Math.cbrt(3000 / 400));
  });

  test('an open mesh is reported', () => {
    const bottomless = boxTriangles([0, 2, 0], [9, 9, 9]).toSpliced(2, 2);
    const { points, warnings } = startsOn(volumeOf(mesh(bottomless)), 20);
    expect(warnings).toEqual([expect.stringContaining('is open: 4 of its edges')]);
    expect(points.every((point) => isIn(point, [0, 2, 0], [9, 9, 9]))).toBe(true);
    expect(startsOn(volumeOf(mesh(FLOOR)), 5).warnings).toEqual([expect.stringContaining('no inside')]);
  });

  test('walkers fill its outline evenly', () => {
    const { points } = startsOn(volumeOf(node('sphere', { radius: 10 })), 200, { movement: 'walk' });
    expect(least(gapsTo(points))).toBeGreaterThan(0.6 * Math.sqrt(314 / 200 / 0.866));
  });
});

describe('in a text', () => {
  const write = (text, inputs, count = 150, ...rest) =>
    startsOn({ shape: node('shape-text', { text, ...inputs }) }, count, ...rest);
  const isL = (points) => !points.some(([x, up]) => x > 1 && up > -2) && points.some(([x, up]) => x > 5 && up < -7);

  test('an L is read from +z, and by walkers and in 2D from above', () => {
    expect(isL(write('L').points.map(([x, y]) => [x, y - 15]))).toBe(true);
    for (const rest of [[{ movement: 'walk' }], [{}, { world: { dimensions: 2 } }]])
      expect(isL(write('L', {}, 150, ...rest).points.map(([x, , z]) => [x, -z]))).toBe(true);
    expect(write('L', { stance: 'upright' }, 9, { movement: 'walk' }).warnings[0]).toContain('only a line');
  });

  test('an O has a hole, lines lie under each other, and an accent above its letter, however it is written', () => {
    expect(least(gapsTo(write('O').points, [[0, 15, 0]]))).toBeGreaterThan(4);
    const lines = write('H\r\nH').points;
    expect([share(lines, ([, y]) => Math.abs(y - 15) < 2.5), share(lines, ([, y]) => y > 15)]).toEqual([
      0,
      expect.closeTo(0.5, 1),
    ]);
    const accented = write('\u00c9').points;
    expect(write('E\u0301').points).toEqual(accented);
    expect(most(accented.filter(([, y]) => y > 22.5).map(([x]) => Math.abs(x)))).toBeLessThan(4.5);
  });

  test('missing characters and places outside the world are named', () => {
    expect(write('Žluťoučký Łódź ß ệ, 0–9 €?! Ωж', {}, 9).warnings).toEqual([]);
    expect(write('a鳥🐦鳥', {}, 9).warnings).toEqual([expect.stringContaining('lacks "鳥", "🐦", and')]);
    expect(write(' ', {}, 9).warnings).toEqual([expect.stringContaining('no text')]);
    expect(write('Hello', { centre: [45, 15, 0] }, 9).warnings).toEqual([expect.stringContaining('outside the world')]);
  });
});

describe('in a picture', () => {
  // Black and half grey above, white and transparent black below.
  const quarters = [
    [0, 0, 0, 255],
    [128, 128, 128, 255],
    [255, 255, 255, 255],
    [0, 0, 0, 0],
  ];
  const fileOf = (pixels) => ({ name: 'a.png', data: packPicture({ width: 2, height: 2, data: pixels.flat() }) });
  const quarterOf = ([x, y]) => +(x > 0) + 2 * +(y < 15);

  test.each([
    ['darkness', [2 / 3, 1 / 3, 0, 0]],
    ['lightness', [0, 1 / 3, 2 / 3, 0]],
    ['alpha', [1 / 3, 1 / 3, 1 / 3, 0]],
  ])('by %s', (by, shares) => {
    const { points } = startsOn({ shape: node('shape-picture', { picture: fileOf(quarters), by }) }, 600);
    const found = [0, 1, 2, 3].map((quarter) => share(points, (point) => quarterOf(point) === quarter));
    expect(found).toEqual(shares.map((part) => part && expect.closeTo(part, 1)));
  });

  test.each([
    [3, [6, 5, 4, 3, 2, 1]],
    [6, [4, 1, 5, 2, 6, 3]],
    [8, [3, 6, 2, 5, 1, 4]],
  ])('a photograph with Exif orientation %i is turned upright', (orientation, expected) => {
    const file = Buffer.from(
      `ffd8ffe100224578696600004d4d002a000000080001011200030000000100${orientation.toString(16).padStart(2, '0')}0000`,
      'hex',
    );
    const pixels = { width: 3, height: 2, data: [1, 2, 3, 4, 5, 6].flatMap((level) => [level, 0, 0, 255]) };
    expect([...turnedUpright(pixels, file).data].filter((_, at) => at % 4 === 0)).toEqual(expected);
  });

  test.each(['start', 'form'])('agents wear its colours through %s', (giver) => {
    const colours = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 255],
      [51, 102, 153],
    ];
    const nodes = {
      shape: node('shape-picture', { picture: fileOf(colours.map((colour) => [...colour, 255])) }),
      start: node('spawn-shape', { shape: wire('shape') }),
      form: node('form', { shapes: wire('shape') }),
      flock: node('species', {
        count: 30,
        spawn: wire('start'),
        motion: wire('form'),
        individuals: wire(`${giver}.individuals`),
      }),
    };
    const simulation = simulate(graph(nodes, WIDE));
    simulation.step(300);
    const table = simulation.table(0);
    const column = (name) => table.schema.columns.find((each) => each.name === name);
    for (let row = 0; row < 30; row++) {
      const expected = colours[quarterOf(table.vector(row, column('position')))];
      expect(table.vector(row, column('colour'))).toEqual(expected.map((part) => expect.closeTo(part / 255, 2)));
    }
  });
});

test('species that share a spawn, and one that has two, get points of their own', () => {
  const nodes = {
    ...surfaceOf(mesh(FLOOR)),
    start: node('spawn-shape', { shape: wire('shape') }),
    aloft: node('spawn-box', { centre: [0, 40, 0] }),
    first: node('species', { count: 41, spawn: wire('aloft', 'start') }),
    second: node('species', { count: 30, spawn: wire('start') }),
  };
  const simulation = simulate(graph(nodes, WIDE));
  const all = [0, 1].flatMap((index) => [...simulation.agents(index).positions]);
  const points = Array.from({ length: 71 }, (_, at) => all.slice(at * 3, at * 3 + 3)).filter(([, y]) => y < 6);
  expect(points).toHaveLength(50);
  expect(least(gapsTo(points))).toBeGreaterThan(0.6 * Math.sqrt(400 / 50 / 0.866));
});
