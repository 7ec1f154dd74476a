import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { decode, encode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { NodeIO } from '@gltf-transform/core';
import { afterAll, describe, expect, test } from 'vitest';
import { main } from '../../../conformance/main';
import heightmaps from '../../../conformance/parts/heightmaps';
import { library } from '../../../nodes';
import { unpackHeights } from '../../../src/document/packed-heights';
import { readScale } from '../../../src/formats/heightmaps/scale-file';
import { writeHeightmap } from '../../../src/formats/heightmaps/write';
import { previewDocument, fingerprintOf } from '../../../src/maps/preview-document';
import { exportTerrain } from '../../../src/maps/export-terrain';
import { placeMap } from '../../../src/maps/place-map';
import { describeHeightmap, packMap, cropRoundPeak, loadHeightmap } from '../../../src/maps/pack-map';
import { bindDocument } from '../../../src/simulation/bound-graph';
import { cpuBackend } from '../../../src/simulation/cpu';
import { ResourceCache } from '../../../src/simulation/resource-cache';
import { graph, node, simulate } from '../../support/graphs';
import { bytesIn, esriOf, gridOf, rawOf, sampleFile } from '../../support/heightmaps';
import { rampOf, readLand, square, withLand } from '../../support/land';

const folder = mkdtempSync(join(tmpdir(), 'flockwright-maps-'));
afterAll(() => rmSync(folder, { recursive: true }));

const readMap = (content, name, scale) => loadHeightmap(new Blob([content]), name, scale, {});
const landIn = (document) => readLand(simulate(document));
const furthest = (actual, expected) =>
  expected.reduce((most, each, at) => Math.max(most, Math.abs(each - actual[at])), 0);

async function exported(document, extension, side, rest = {}) {
  const opened = { ...bindDocument(document, new ResourceCache(cpuBackend()), { nodes: library }), document };
  const { files } = await exportTerrain(opened, { stem: 'land', extension, side, masks: false, ...rest });
  return Object.fromEntries(await Promise.all(files.map(async ({ name, pieces }) => [name, await bytesIn(pieces)])));
}

describe('N: a ramp of 65,536 levels keeps every level', () => {
  const ramp = gridOf(256, 256, (x, y) => y * 256 + x);
  const png = encode({ width: 256, height: 256, depth: 16, channels: 1, data: Uint16Array.from(ramp) });

  test.each([
    ['.png', undefined, png],
    ['.r16', 'little', rawOf(ramp, 'UInt16LE')],
    ['.r16', 'big', rawOf(ramp, 'UInt16BE')],
  ])('from %s (%s), through a graph and out again', async (extension, byteOrder, file) => {
    // Read in the other byte order this ramp is its own transpose, so that cannot be guessed.
    const map = packMap(await loadHeightmap(new Blob([file]), `ramp${extension}`, undefined, { byteOrder }));
    expect(furthest(unpackHeights(map.file.data).levels, ramp)).toBe(0);
    const { document } = placeMap(map, undefined, library);
    const out = (await exported(document, extension, 256, { byteOrder }))[`land${extension}`];
    if (extension === '.png') expect(furthest(decode(out).data, ramp)).toBe(0);
    else expect(out.equals(file)).toBe(true);
  });
});

describe('O: cells with no data', () => {
  const plane = (x, y) => 1500 + 2 * x + y;
  const isGap = (x, y) => Math.hypot(x - 20, y - 12) < 7 || (x === 5 && y === 5) || (x > 36 && y > 3 && y < 9);
  const file = esriOf(41, 25, (x, y) => (isGap(x, y) ? -9999 : plane(x, y)), 'cellsize 2\nNODATA_value -9999\n');

  test('are reported, and left out of the range', async () => {
    const gaps = gridOf(41, 25, isGap).filter(Boolean).length;
    expect(describeHeightmap(await readMap(file, 'a.asc'))).toEqual([
      'ESRI ASCII grid, 41 × 25 samples over 80 × 48 m, heights 1,500 to 1,604 m.',
      expect.stringContaining(`${gaps} of 1,025 cells have no data. They are filled`),
    ]);
  });

  test('are filled from the slope around them, with no pit', async () => {
    const { height } = landIn(placeMap(packMap(await readMap(file, 'a.asc')), undefined, library).document);
    const at = (x, y) => height(x * 2 - 40, y * 2 - 24) + 1500;
    // A membrane over a hole in a plane is that plane. At the map's edge it levels off.
    expect(furthest(gridOf(30, 25, at), gridOf(30, 25, plane))).toBeLessThan(0.05);
    const isPit = (x, y) => [at(x - 1, y), at(x, y - 1)].every((beside) => beside > at(x, y));
    expect(gridOf(40, 24, (x, y) => isPit(x + 1, y + 1))).not.toContain(true);
  });
});

describe('export', () => {
  // The ground rises 0.5 m a metre along x, and the plateau at low z shows which row comes first.
  const step = node('plateau', { outline: [[-40, -40], [40, -40], [40, -12], [-40, -12]], height: 4, falloff: 0, mix: 'add' }); // prettier-ignore
  const slope = graph(withLand({ ...rampOf(0.5), step }, ['ramp', 'step']), { world: { size: [60, 60, 40] } });
  const metres = gridOf(5, 5, (x, y) => x * 7.5 + (y === 0 ? 4 : 0));
  const levels = metres.map((height) => Math.round((height / 34) * 65_535));

  test.each([
    ['.png', {}, (file) => [...decode(file).data], levels],
    ['.raw', {}, (file) => file, rawOf(levels, 'UInt16LE')],
    ['.r16', { byteOrder: 'big' }, (file) => file, rawOf(levels, 'UInt16BE')],
    ['.r32', {}, (file) => file, rawOf(metres, 'FloatLE')],
    ['.asc', {}, (file) => String(file).trim().split('\n').slice(6).join(' ').split(' ').map(Number), metres],
  ])('%s holds the ground, and its scale file brings it back', async (extension, rest, decoded, expected) => {
    const files = await exported(slope, extension, 5, rest);
    const file = files[`land${extension}`];
    const scale = files[`land${extension}.json`];
    expect(decoded(file)).toEqual(expected);
    expect(JSON.parse(scale)).toMatchObject({ columns: 5, rows: 5, size: [60, 40], low: 0, high: 34 });
    const map = packMap(await readMap(file, `land${extension}`, readScale(scale)));
    const { height } = landIn(placeMap(map, undefined, library).document);
    expect(
      furthest(
        gridOf(5, 5, (x, y) => height(x * 15 - 30, y * 10 - 20)),
        metres,
      ),
    ).toBeLessThan(0.002);
  });

  test('heights outside a given range are cut to it, and level ground is level 0', async () => {
    const write = (values, range) =>
      writeHeightmap({ side: 2, size: [1, 1], values: Float32Array.from(values) }, '.raw', { range });
    expect(await bytesIn(write([-5, 0, 2, 50], [0, 10]).pieces)).toEqual(rawOf([0, 0, 13_107, 65_535], 'UInt16LE'));
    expect(await bytesIn(write([3, 3, 3, 3]).pieces)).toEqual(Buffer.alloc(8));
  });

  const country = graph(
    withLand({
      lake: node('lake', { outline: square(-18, -18, 8), falloff: 1 }),
      woods: node('forest', { outline: square(18, -18, 9) }),
      road: node('road', { line: [[-30, 0], [30, 0]] }), // prettier-ignore
      town: node('city', { outline: [[-28, 5], [28, 5], [28, 29], [-28, 29]] }), // prettier-ignore
    }),
  );

  test('each mask is white on its own feature alone', async () => {
    const files = await exported(country, '.png', 61, { masks: true });
    const places = [[-18, -18], [18, -18], [-20, 0]]; // prettier-ignore
    const shades = ['water', 'forest', 'road'].map((mask) => {
      const { data } = decode(files[`land.${mask}.png`]);
      return places.map(([x, z]) => data[(z + 30) * 61 + x + 30]);
    });
    expect(shades).toEqual([[255, 0, 0], [0, 255, 0], [0, 0, 255]]); // prettier-ignore
  });

  test('the mesh is valid glTF, with its water, a node for each tree, and buildings', async () => {
    const bytes = new Uint8Array((await exported(country, '.glb', 33))['land.glb']);
    expect((await validateBytes(bytes)).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
    const nodes = (await new NodeIO().readBinary(bytes))
      .getRoot()
      .listNodes()
      .filter((each) => each.getMesh());
    const positions = (name) =>
      nodes
        .find((each) => each.getName() === name)
        .getMesh()
        .listPrimitives()[0]
        .getAttribute('POSITION');
    expect([positions('Terrain').getCount(), positions('Terrain').getMin([])]).toEqual([
      33 * 33,
      [-30, expect.closeTo(-3, 0), -30],
    ]);
    expect(positions('Water').getMax([])[0]).toBeLessThan(-6);
    const standing = nodes.map((each) => each.getWorldTranslation());
    const { trees } = landIn(country);
    expect(trees.length).toBeGreaterThan(5);
    expect(trees.filter(([x, , z]) => !standing.some((at) => Math.hypot(at[0] - x, at[2] - z) < 0.01))).toEqual([]);
    expect(standing.filter(([, , z]) => z > 5).length).toBeGreaterThan(3);
  });
});

test('a mountain is cut round the highest point, stands on the land, and makes a coarse Terrain finer', async () => {
  const cone = (x, y) => 900 - 10 * Math.hypot(x - 45, y - 15);
  const found = await readMap(esriOf(61, 61, cone), 'a.asc');
  const into = graph(withLand({ floor: node('custom-feature', { height: 2 }) }));
  const { document, account } = placeMap(packMap(found, cropRoundPeak(found)), into, library, {
    mountain: true,
    extent: 40,
    range: [0, 10],
  });
  const { height } = landIn(document);
  expect([height(0, 0), height(20, 0), height(-28, 28)]).toEqual([12, 2, 2].map((each) => expect.closeTo(each, 1)));
  expect(account).toContain('raised to 257');
});

test("a thumbnail shows its own node's ground, and is redrawn only when that changes", () => {
  const plateau = (x, height) => node('plateau', { outline: square(x, 0, 5), height, falloff: 1 });
  const excerpt = (west, east) =>
    previewDocument(
      graph(withLand({ west: plateau(-15, west), east: plateau(15, east) })),
      [],
      'west',
      library.get('plateau'),
    );
  const { height } = landIn(excerpt(3, 7));
  expect([height(-15), height(15)]).toEqual([3, 0]);
  expect(fingerprintOf(excerpt(3, 9))).toBe(fingerprintOf(excerpt(3, 7)));
  expect(fingerprintOf(excerpt(4, 7))).not.toBe(fingerprintOf(excerpt(3, 7)));
});

test('conformance exits 1 on one wrong height', async () => {
  mkdirSync(join(folder, 'heightmaps'));
  writeFileSync(join(folder, 'heightmaps/a.tif'), sampleFile('tiled-float.tif'));
  const codeFor = (value) => {
    const entry = {
      file: 'a.tif',
      width: 20,
      height: 6,
      min: 100,
      max: 388,
      nodataCells: 1,
      samples: [{ x: 2, y: 1, value }],
    };
    writeFileSync(join(folder, 'heightmaps/expected.json'), JSON.stringify([entry]));
    return main([folder], folder, { log() {}, error() {} }, new Map([['heightmaps', heightmaps]]));
  };
  expect([await codeFor(145), await codeFor(145.001)]).toEqual([0, 1]);
});

// This runs the built command, which `npm test` builds first.
test('the command imports a piece of a RAW file, says what it assumed, and writes it back with its scale', () => {
  const run = (line) =>
    spawnSync(process.execPath, [resolve('dist/cli/flockwright.js'), ...line.split(' ')], {
      cwd: folder,
      encoding: 'utf8',
    });
  writeFileSync(
    join(folder, 'in.bin'),
    rawOf(
      gridOf(9, 5, (x, y) => x + 10 * y),
      'UInt16BE',
    ),
  );
  const { stderr } = run(
    'import in.bin --raw r16 --columns 9 --byte-order big --crop 0.5,0,1,1 --range 0,44 --out map.json',
  );
  expect(stderr).toMatch(/9 × 5 samples, levels 0 to 48[^]*over 4 × 4 m.*--extent/);
  expect(run('terrain map.json --size 5 --out out.r32').status).toBe(0);
  const heights = new Float32Array(new Uint8Array(readFileSync(join(folder, 'out.r32'))).buffer);
  expect(
    furthest(
      heights,
      gridOf(5, 5, (x, y) => x + 10 * y),
    ),
  ).toBeLessThan(1e-4);
  expect(JSON.parse(readFileSync(join(folder, 'out.r32.json'), 'utf8')).size).toEqual([4, 4]);
});
