import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { bytesOfStills } from '../../../src/bake/formats';
import { stillSizesOf } from '../../../src/bake/still-sizes';
import { stillGlb } from '../../../src/formats/gltf-still';
import { exportTerrain } from '../../../src/maps/export-terrain';
import { loadHeightmap, packMap } from '../../../src/maps/pack-map';
import { placeMap } from '../../../src/maps/place-map';
import { stillMeshesOf } from '../../../src/maps/still-meshes';
import { bindDocument } from '../../../src/simulation/bound-graph';
import { cpuBackend } from '../../../src/simulation/cpu';
import { ResourceCache } from '../../../src/simulation/resource-cache';
import { graph, node, simulate } from '../../support/graphs';
import { bytesIn, sampleFile } from '../../support/heightmaps';
import { readLand, square, withLand } from '../../support/land';

/** 4 m high in the north, with woods in the south. */
const country = graph(
  withLand({
    mesa: node('plateau', { outline: square(0, -15, 8), height: 4, falloff: 2, mix: 'add' }),
    woods: node('forest', { outline: square(0, 15, 10) }),
  }),
);
const landIn = (document) => readLand(simulate(document));
const mapOf = async (content, name) => packMap(await loadHeightmap(new Blob([content]), name, undefined, {}));

async function exported(extension, rest) {
  const opened = { ...bindDocument(country, new ResourceCache(cpuBackend()), { nodes: library }), document: country };
  const { files } = await exportTerrain(opened, { stem: 'land', extension, side: 33, masks: true, ...rest });
  return Object.fromEntries(await Promise.all(files.map(async ({ name, pieces }) => [name, await bytesIn(pieces)])));
}

test('a PNG alone comes back at its own heights, in place of the land and under the woods', async () => {
  const map = await mapOf((await exported('.png'))['land.png'], 'renamed.png');
  const { document, account } = placeMap(map, country, library);
  const { height, trees } = landIn(document);
  expect([height(0, -15), height(0, 15), trees.length > 5]).toEqual([expect.closeTo(4), expect.closeTo(0), true]);
  expect(account).toContain('heights from 0 to 4 m. It replaces the land that was there: "mesa" was unwired');
  const added = placeMap(map, country, library, { add: true });
  expect([landIn(added.document).height(0, -15), added.account]).toEqual([
    expect.closeTo(8),
    expect.stringContaining('are added'),
  ]);
});

test('another program’s PNG says that its size is a guess, until that is given', async () => {
  const map = await mapOf(sampleFile('gdal.png'), 'a.png');
  expect(placeMap(map, country, library).account).toContain('does not say how wide or how high');
  expect(placeMap(map, country, library, { extent: 50, range: [0, 90] }).account).toMatch(
    /0 to 90 m\. It replaces.*height was raised/,
  );
});

test('RAW for Unity starts with the south, and its zip comes back unmirrored', async () => {
  const files = await exported('.raw', { firstRow: 'south' });
  expect([8, 24].map((row) => files['land.raw'].readUInt16LE((row * 33 + 16) * 2))).toEqual([0, 65_535]);
  const { height } = landIn(placeMap(await mapOf(zipSync(files), 'land.zip'), undefined, library).document);
  expect([height(0, -15), height(0, 15)]).toEqual([expect.closeTo(4), expect.closeTo(0)]);
});

test('a bake’s estimate of the terrain is within a tenth of the file', async () => {
  const scene = simulate(country).scene();
  const sizes = await stillSizesOf(scene);
  const { length } = await stillGlb('', { meshes: stillMeshesOf(scene), scenes: [] });
  expect(Math.abs(bytesOfStills('glb', sizes, true) / length - 1)).toBeLessThan(0.1);
  expect(bytesOfStills('glb', sizes, false)).toBe(0);
});
