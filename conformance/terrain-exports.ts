import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { writeTerrain } from '../src/cli/commands/terrain';
import type { Check, Skip } from './check';

const SIDE = 65;
const square = (x: number, z: number): number[][] => [[x - 8, z - 8], [x + 8, z - 8], [x + 8, z + 8], [x - 8, z + 8]]; // prettier-ignore

/** No two corners are alike, so a mirrored or turned export fails. */
const GRAPH = {
  flockwright: 1,
  world: { size: [128, 30, 64] },
  nodes: {
    high: { type: 'plateau', inputs: { outline: square(48, -20), height: 17.25, falloff: 4 } },
    low: { type: 'plateau', inputs: { outline: square(-48, -20), height: 5.5, falloff: 4 } },
    lake: { type: 'lake', inputs: { outline: square(-48, 20), level: 0, depth: 2, falloff: 2 } },
    wood: { type: 'forest', inputs: { outline: square(48, 20), falloff: 1 } },
    road: { type: 'road', inputs: { line: [[0, -30], [0, 30]], width: 6, falloff: 1 } }, // prettier-ignore
    land: { type: 'terrain', inputs: { features: { from: ['high', 'low', 'lake', 'wood', 'road'] } } },
  },
};

/** By the contract, with the first row at the lowest z. */
const PLACES = [
  { column: 56, row: 12, height: 17.25 },
  { column: 8, row: 12, height: 5.5 },
  { column: 8, row: 52, height: -2, mask: 'water' },
  { column: 56, row: 52, height: 0, mask: 'forest' },
  { column: 32, row: 32, height: 0, mask: 'road' },
];

interface ScaleFile {
  readonly low: number;
  readonly high: number;
  readonly topLevel?: number;
  readonly sample?: string;
  readonly byteOrder?: string;
}

function readByGdal(file: string): number[] {
  const input = PLACES.map(({ column, row }) => `${column} ${row}\n`).join('');
  const { stdout } = spawnSync('gdallocationinfo', ['-valonly', file], { input, encoding: 'utf8' });
  return PLACES.map((_, index) => parseFloat(stdout.split('\n')[index] ?? ''));
}

/** RAW has no header, so GDAL is given one made from the scale file. */
function describedForGdal(file: string, { sample, byteOrder }: ScaleFile): string {
  if (!sample) return file;
  const layout = `data type = ${sample === 'r16' ? 12 : 4}\nbyte order = ${+(byteOrder === 'big')}\ninterleave = bsq`;
  writeFileSync(`${file}.hdr`, `ENVI\nsamples = ${SIDE}\nlines = ${SIDE}\nbands = 1\n${layout}\n`);
  return file;
}

function checkHeights(folder: string, name: string): Check {
  const file = join(folder, name);
  const scale = JSON.parse(readFileSync(`${file}.json`, 'utf8')) as ScaleFile;
  const { low, high, topLevel } = scale;
  const read = readByGdal(describedForGdal(file, scale)).map((value) =>
    topLevel ? low + (value / topLevel) * (high - low) : value,
  );
  const worst = Math.max(...PLACES.map(({ height }, index) => Math.abs(read[index]! - height)));
  const allowed = topLevel ? (high - low) / topLevel : 1e-5;
  const report = `GDAL reads ${name} back to within ${worst.toPrecision(2)} m, wanted under ${allowed.toPrecision(2)}`;
  return { passed: worst < allowed, report };
}

function checkMask(folder: string, lane: string): Check {
  const read = readByGdal(join(folder, `land.${lane}.png`)).join();
  const wanted = PLACES.map(({ mask }) => (mask === lane ? 255 : 0)).join();
  return { passed: read === wanted, report: `GDAL reads the ${lane} mask as ${read}, wanted ${wanted}` };
}

async function checkMesh(file: string): Promise<Check> {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(file)));
  const report = `The Khronos validator finds ${issues.numErrors} errors and ${issues.numWarnings} warnings in the terrain mesh`;
  return { passed: issues.numErrors + issues.numWarnings === 0, report };
}

/** Has other programs read what `flockwright terrain` writes. */
export async function* checkTerrainExports(): AsyncGenerator<Check | Skip> {
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-terrain-'));
  const graph = join(folder, 'graph.json');
  const write = (name: string, options: { masks?: boolean; byteOrder?: 'big' } = {}): Promise<unknown> =>
    writeTerrain(graph, { size: SIDE, out: join(folder, name), backend: 'cpu', ...options });
  try {
    writeFileSync(graph, JSON.stringify(GRAPH));
    await write('land.glb', { masks: true });
    yield await checkMesh(join(folder, 'land.glb'));
    if (spawnSync('gdallocationinfo', ['--version']).error)
      return yield { skipped: 'GDAL is not installed, so the heightmaps were not read back.' };
    for (const name of ['land.png', 'land.asc', 'little.raw', 'big.r16', 'floats.r32']) {
      await write(name, name === 'big.r16' ? { byteOrder: 'big' } : {});
      yield checkHeights(folder, name);
    }
    for (const lane of ['water', 'road', 'forest']) yield checkMask(folder, lane);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
