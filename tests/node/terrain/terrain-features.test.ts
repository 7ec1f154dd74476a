import { expect, test } from 'vitest';
import { mapPixels } from '../../../src/viewport/shapes/map-pixels';
import { Landscape } from '../../../src/viewport/shapes/landscape';
import { erodedPeak, PEAK_SIDE } from '../../../src/geometry/erosion';
import { graph, node, seeded, simulate, wire } from '../../support/graphs';
import { landOf, rampOf, range, readLand, square, withLand } from '../../support/land';
import { distanceToLine, least, most, share } from '../../support/outcomes';

const ACROSS = [[-28, 0], [28, 0]]; // prettier-ignore
const rises = (values) => values.slice(1).map((value, index) => value - values[index]);
const everywhere = range(-29, 29, 2).flatMap((x) => range(-29, 29, 2).map((z) => [x, z]));

test('the order of blend and add features changes no bit of the ground, with rivers and roads fitted to them', () => {
  const nodes = {
    peak: node('mountain', { warp: 0.5 }),
    knoll: node('mountain', { centre: [9, 0, 5], mix: 'blend' }),
    downs: node('hills'),
    mesa: node('plateau', { height: 3.3 }),
    pit: node('crater'),
    stream: node('river', { mix: 'blend' }),
    track: node('road', { grade: 'graded', mix: 'blend' }),
    pond: node('lake', { levelFrom: 'land', mix: 'blend' }),
  };
  const names = Object.keys(nodes);
  const { table } = landOf(nodes, names).ground;
  for (const order of [names.toReversed(), names.toSorted()])
    expect(landOf(nodes, order).ground.table.filter((value, at) => value !== table[at])).toHaveLength(0);
});

test('the default mountain has the heights that it was released with', () => {
  const { height } = landOf({ mountain: node('mountain') });
  expect([height(0, 0), height(6, -4), height(-11, 9), height(3, 17)]).toEqual(
    [10.8648033, 8.7640257, 2.8580403, 1.4443452].map((value) => expect.closeTo(value, 5)),
  );
});

test('an eroded peak has valleys all round it, and hardly a pit', () => {
  const heights = erodedPeak(7);
  const at = (column, row) => heights[Math.round(row) * PEAK_SIDE + Math.round(column)];
  const middle = (PEAK_SIDE - 1) / 2;
  const ring = range(0, 6.28, 0.05).map((turn) =>
    at(middle * (1 + Math.cos(turn) / 2), middle * (1 + Math.sin(turn) / 2)),
  );
  expect(ring.filter((height, index) => height < ring[index - 1] && height < ring[index + 1]).length).toBeGreaterThan(
    6,
  );
  expect(most(ring)).toBeGreaterThan(least(ring) * 1.5);
  const around = [1, PEAK_SIDE - 1, PEAK_SIDE, PEAK_SIDE + 1].flatMap((step) => [step, -step]);
  const pits = heights.filter((height, index) => height > 0 && around.every((step) => heights[index + step] > height));
  expect(pits.length / heights.length).toBeLessThan(0.01);
});

test('a warped, eroded mountain reaches its height and ends at its radius', () => {
  const { height } = landOf({ peak: node('mountain', { radius: 20, height: 10, roughness: 0, warp: 1, erosion: 1 }) });
  const heights = range(-20, 20, 0.5).flatMap((x) => range(-20, 20, 0.5).map((z) => height(x, z)));
  expect(most(heights)).toBeCloseTo(9.8, 0);
  expect(most(everywhere.filter((place) => Math.hypot(...place) > 20.5).map((place) => height(...place)))).toBe(0);
});

test('a crater has its depth at the centre and its rim at the radius, and hills roll within their height', () => {
  const { height } = landOf({ pit: node('crater', { radius: 10, depth: 4, rim: 2, falloff: 8, roughness: 0 }) });
  expect([height(0), height(5), height(10), height(18)]).toEqual(
    [-4, -2.5, 2, 0].map((value) => expect.closeTo(value, 3)),
  );
  const downs = landOf({ downs: node('hills', { outline: square(0, 0, 30), height: 6, size: 12 }) });
  const heights = everywhere.map((place) => downs.height(...place));
  expect([least(heights) >= 0, least(heights) < 1.5, most(heights) > 4.5, most(heights) <= 6]).not.toContain(false);
});

test('the fade round a many-sided outline follows the true distance to it', () => {
  const random = seeded(5);
  const outline = range(0, 39).map((at) => [Math.cos, Math.sin].map((wave) => wave(at / 6.37) * (12 + random() * 9)));
  const { height } = landOf({ mesa: node('plateau', { outline, height: 1, falloff: 12 }) });
  for (const place of everywhere.filter((each) => Math.hypot(...each) > 22)) {
    const part = Math.min(distanceToLine(place, [...outline, outline[0]]) / 12, 1);
    expect(height(...place)).toBeCloseTo(1 - part * part * (3 - 2 * part), 3);
  }
  expect(height(0, 0)).toBe(1);
});

test.each([
  ['downhill', ACROSS.toReversed()],
  ['uphill', ACROSS],
])('a river drawn %s never climbs, cuts through a ridge, and lies in a bed between banks', (_, line) => {
  const nodes = { ...rampOf(0.1), ridge: node('mountain', { radius: 12, height: 9, roughness: 0 }) };
  const { surface, water, height } = landOf({ ...nodes, stream: node('river', { line }) }, ['ramp', 'ridge', 'stream']);
  const xs = range(-27, 27, 0.5);
  expect(least(rises(xs.map((x) => surface(x))))).toBeGreaterThan(0);
  expect(surface(27)).toBeGreaterThan(5);
  for (const x of xs) {
    expect(water(x)).toBeCloseTo(1.2, 3);
    expect(surface(x, 2)).toBeCloseTo(surface(x), 3);
    expect(water(x, 3.5)).toBe(0);
    expect(height(x, -4)).toBeGreaterThan(surface(x));
  }
});

test('a lake on the land fills to its lowest shore, and a river meets it with no step up and no bank in it', () => {
  const pond = node('lake', { outline: square(-14, 0, 10), levelFrom: 'land', falloff: 3 });
  const stream = node('river', { line: [[28, 0], [-14, 0]] }); // prettier-ignore
  const { surface, water } = landOf({ ...rampOf(0.1), pond, stream }, ['ramp', 'pond', 'stream']);
  expect(least(rises(range(-20, 27, 0.5).map((x) => surface(x))))).toBeGreaterThan(-1e-4);
  expect(least(range(-20, 27, 0.5).map((x) => water(x)))).toBeGreaterThan(0.5);
  for (const z of range(-7, 7)) expect(surface(-12, z)).toBeCloseTo(0.6, 3);
});

test('a graded road follows the land within its steepest grade, and is level across', () => {
  const track = node('road', { line: ACROSS, grade: 'graded', steepest: (Math.atan(0.1) * 180) / Math.PI });
  const nodes = { ...rampOf(0.05), knoll: node('mountain', { centre: [0, 0, 4], radius: 9, height: 2.5 }), track };
  const { height, road } = landOf(nodes, ['ramp', 'knoll', 'track']);
  const xs = range(-27, 27);
  expect(most(rises(xs.map((x) => height(x))).map(Math.abs))).toBeCloseTo(0.1, 2);
  expect([height(-27), height(27)]).toEqual([expect.closeTo(0.15, 1), expect.closeTo(2.85, 1)]);
  for (const x of xs) expect([height(x, -2), height(x, 2), road(x)]).toEqual([height(x), height(x), 1]);
});

test('a graded road crosses a river dry, and no tree stands in either', () => {
  const { water, trees } = landOf({
    wood: node('forest', { outline: square(0, 0, 25), spacing: 2 }),
    stream: node('river', { line: [[0, -30], [0, 30]] }), // prettier-ignore
    track: node('road', { line: ACROSS, grade: 'graded' }),
  });
  expect([water(0, 0), water(0, 12)]).toEqual([0, expect.closeTo(1.2, 3)]);
  expect(trees.length).toBeGreaterThan(200);
  expect(least(trees.map(([x]) => Math.abs(x)))).toBeGreaterThan(2.9);
});

test('a sea floods what lies below its level', () => {
  const { water } = landOf({ ...rampOf(0.1), sea: node('sea', { level: 2 }) }, ['ramp', 'sea']);
  expect([water(-30), water(-20), water(0)]).toEqual([2, expect.closeTo(1, 5), 0]);
});

test("a user's feature may be noise, lie in a region, and overflow without harming the rest", () => {
  const nodes = {
    place: node('map-position'),
    grain: node('noise', { position: wire('place'), size: 4 }),
    area: node('region', { outline: square(0, 0, 10) }),
    own: node('custom-feature', { height: wire('grain'), region: wire('area'), falloff: 0 }),
    huge: node('multiply', { a: 1e30, b: 1e30 }),
    broken: node('custom-feature', { height: wire('huge') }),
  };
  const { height } = landOf(nodes, ['own', 'broken']);
  expect(most(range(-9, 9).map((x) => Math.abs(height(x, 1))))).toBeGreaterThan(0.2);
  expect(height(12)).toBe(0);
});

test('masks keep a feature by the height and the slope of the land beneath it, and by noise', () => {
  const wood = node('forest', { outline: square(0, 0, 30) });
  const masked = (type, inputs, land) =>
    landOf({ ...land, wood, mask: node(type, { feature: wire('wood'), ...inputs }) }, ['ramp', 'mask']);
  const low = masked('mask-by-height', { low: 2, high: 4, softness: 0.5 }, rampOf(0.1));
  expect([-16, -9, 9, 16].map((x) => low.forest(x))).toEqual([0, 1, 1, 0]);
  expect(most(low.trees.map(([x]) => Math.abs(x)))).toBeLessThan(15);
  // A gradient of 1 is 45°.
  expect(masked('mask-by-slope', { low: 44, high: 46, softness: 0 }, rampOf(1)).forest(0)).toBe(1);
  expect(masked('mask-by-slope', { low: 0, high: 44, softness: 0 }, rampOf(1)).forest(0)).toBe(0);
  const { forest } = masked('mask-by-noise', { size: 5, cover: 0.5 }, rampOf(0));
  expect(share(everywhere, (place) => forest(...place) > 0.5)).toBeCloseTo(0.5, 0.7);
});

test('a draft refines to the ground of a fresh start, and other edits do not bake it again', () => {
  const documentAt = (x, count = 5) => {
    const features = { peak: node('mountain', { centre: [x, 0, 0] }), pond: node('lake'), stream: node('river') };
    const land = node('terrain', { features: wire(...Object.keys(features)), resolution: 161 });
    return structuredClone(graph({ ...features, land, birds: node('species', { count }) }));
  };
  const simulation = simulate(documentAt(0));
  simulation.update(documentAt(5), { draft: true });
  expect(simulation.scene().ground.resolution).toBe(97);
  simulation.update(documentAt(5));
  const { ground } = simulation.scene();
  const fresh = simulate(documentAt(5)).scene().ground.table;
  expect(ground.table.filter((value, at) => value !== fresh[at])).toHaveLength(0);
  simulation.update(documentAt(5, 9));
  expect(simulation.scene().ground === ground).toBe(true);
});

test("the viewport's mesh has the agents' heights, its river runs downhill, and the map shows each cover", () => {
  const nodes = { ...rampOf(0.1), stream: node('river', { line: ACROSS }), wood: node('forest') };
  const simulation = simulate(graph(withLand(nodes, ['ramp', 'stream', 'wood'])));
  const { ground, height, water } = readLand(simulation);
  const { vertices, side } = new Landscape(ground, simulation.settings.world);
  const floats = vertices.length / side ** 2;
  const inside = range(0, side ** 2 - 1)
    .map((index) => vertices.subarray(index * floats, (index + 1) * floats))
    .filter(([x, , z]) => Math.abs(x) <= 30 && Math.abs(z) <= 30);
  expect(inside).toHaveLength(121 ** 2);
  expect(most(inside.map(([x, y, z]) => Math.abs(y - height(x, z))))).toBeLessThan(1e-5);
  const midstream = inside.filter(([x, , z]) => Math.abs(x) < 25 && water(x, z) > 0);
  expect(most(midstream.map((vertex) => Math.abs(vertex.at(-2) + 0.1)))).toBeLessThan(0.01);

  const pixels = mapPixels(ground);
  const colourAt = (x, z) => pixels.subarray(((z * 2 + 60) * 121 + x * 2 + 60) * 4);
  expect(colourAt(0, 0)[2]).toBeGreaterThan(colourAt(0, 0)[0] + 40);
  expect(colourAt(-14, 16)[1]).toBeLessThan(colourAt(14, 16)[1] - 20);
});

test("the sea's surface stays level out to the horizon, even in a draft's larger triangles", () => {
  const size = [400, 100, 400];
  const table = new Float32Array(65 * 65 * 4).map((_, at) => (at % 4 === 1 ? 8 : 0));
  const landscape = new Landscape({ resolution: 65, size, table }, { size, edges: 'bounce' });
  const corners = [...new Set(landscape.triangles(5, 'water'))].map((at) => landscape.vertices.subarray(at * 13));
  expect(corners.some((vertex) => vertex[1] > 20)).toBe(true);
  expect(corners.filter((vertex) => Math.abs(vertex[1] + vertex[7] - 8) > 1e-3)).toHaveLength(0);
});
