import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../src/document/problems';
import { loadHeightmap } from '../../src/maps/pack-map';
import type { Check, Part, Skip } from '../check';
import { GDAL_CASES, type GdalCase } from '../gdal-cases';

/** What is used of `gdalinfo -json`. */
interface Info {
  readonly size: readonly [number, number];
  readonly geoTransform: readonly [number, number, number, number, number, number];
  readonly coordinateSystem?: { readonly wkt: string };
  readonly bands: readonly { readonly scale?: number; readonly offset?: number }[];
}

/** Sizes are worked out on a sphere, and the cells of a true projection are taken at their word. */
const SIZE_TOLERANCE = 0.01;
/** Two decoders of JPEG round differently. */
const JPEG_TOLERANCE = 2;

const gdal = (program: string, args: readonly string[], input?: string): string =>
  execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe' });

function writeSources(folder: string): void {
  const sources: Record<GdalCase['source'], (x: number, y: number) => number> = {
    plain: (x, y) => 6 + x + 3 * y,
    gappy: (x, y) => (x < 18 && y < 17 ? 0 : 6 + x + 3 * y),
    tall: (x, y) => 100.25 + ((x * 731 + y * y * 47) % 31_000),
  };
  for (const [name, at] of Object.entries(sources)) {
    const rows = Array.from({ length: 25 }, (_, y) => Array.from({ length: 40 }, (__, x) => at(x, y)).join(' '));
    const header = `ncols 40\nnrows 25\nxllcorner 500000\nyllcorner 200000\ncellsize 10\n${name === 'gappy' ? 'NODATA_value 0\n' : ''}`;
    writeFileSync(join(folder, `${name}.asc`), `${header}${rows.join('\n')}\n`);
  }
}

/** In metres, north first, and NaN where GDAL's mask has no data. */
function heightsByGdal(file: string, { size, geoTransform, coordinateSystem, bands }: Info): Float64Array {
  // An alpha band counts for GDAL only among whole numbers with no sign.
  const mask = JSON.stringify(bands).includes('"Alpha"') ? String(bands.length) : 'mask';
  const plain = `-q -of ENVI -ot Float64 -co INTERLEAVE=BSQ -a_ullr 0 1 1 0 -b 1 -b ${mask}`;
  gdal('gdal_translate', [...plain.split(' '), file, `${file}.out.bin`]);
  const stored = new Float64Array(new Uint8Array(readFileSync(`${file}.out.bin`)).buffer);
  const [, direction, unit = 1] =
    /VERTCRS[^]*AXIS\[[^,]*,(\w+),\s*LENGTHUNIT\["[^"]*",([\d.]+)/.exec(coordinateSystem?.wkt ?? '') ?? [];
  const { scale = 1, offset = 0 } = bands[0]!;
  // Before version 3.7, GDAL leaves it to the reader to give bytes their sign.
  const isSignedByte = JSON.stringify(bands).includes('SIGNEDBYTE');
  const [width, height] = size;
  return new Float64Array(width * height).map((_, index) => {
    const column = geoTransform[1] < 0 ? width - 1 - (index % width) : index % width;
    const row = geoTransform[5] > 0 ? height - 1 - Math.floor(index / width) : Math.floor(index / width);
    const at = row * width + column;
    const value = isSignedByte ? (stored[at]! << 24) >> 24 : stored[at]!;
    return stored[width * height + at] === 0
      ? NaN
      : (value * scale + offset) * Number(unit) * (direction === 'down' ? -1 : 1);
  });
}

/** The sides of the middle cell, between points that GDAL puts on the globe. */
function cellByGdal(file: string, { size: [width, height], geoTransform, coordinateSystem }: Info): number[] {
  if (!coordinateSystem?.wkt) return [Math.abs(geoTransform[1]), Math.abs(geoTransform[5])];
  const corners = [[0, 0], [1, 0], [0, 1]].map(([x, y]) => `${width / 2 + x!} ${height / 2 + y!}\n`); // prettier-ignore
  const [middle, ...others] = gdal('gdaltransform', ['-t_srs', '+proj=geocent +ellps=WGS84', file], corners.join(''))
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
  return others.map((point) => Math.hypot(...point.map((each, axis) => each - middle![axis]!)));
}

async function checkCase(
  folder: string,
  index: number,
  { source, options, extension }: GdalCase,
): Promise<Check | Skip> {
  const label = `${extension} ${options.join(' ')}`;
  const name = `N46E007.${extension}`;
  const own = join(folder, String(index));
  const file = join(own, name);
  mkdirSync(own);
  let expected: { heights: Float64Array; cell: number[] };
  try {
    gdal('gdal_translate', ['-q', ...options, join(folder, `${source}.asc`), file]);
    const info = JSON.parse(gdal('gdalinfo', ['-json', '--config', 'GTIFF_REPORT_COMPD_CS', 'YES', file])) as Info;
    expected = { heights: heightsByGdal(file, info), cell: cellByGdal(file, info) };
  } catch (error) {
    return { skipped: `This GDAL cannot write and read ${label}: ${messageOf(error).trim().split('\n').at(-1)}` };
  }
  try {
    const beside = (each: string): Promise<Blob> | undefined =>
      existsSync(join(own, each)) ? openAsBlob(join(own, each)) : undefined;
    const { values, cell = [] } = (await loadHeightmap(await openAsBlob(file), name, undefined, {}, beside)).raster;
    const slack = label.includes('JPEG') ? JPEG_TOLERANCE : 1e-6;
    const wrong = expected.heights.findIndex((height, at) =>
      Number.isNaN(height)
        ? !Number.isNaN(values[at])
        : !(Math.abs(values[at]! - height) <= slack + Math.abs(height) * 1e-6),
    );
    const isSized = expected.cell.every((side, axis) => Math.abs(cell[axis]! / side - 1) < SIZE_TOLERANCE);
    const misses = [
      ...(values.length === expected.heights.length ? [] : [`it has ${values.length} samples`]),
      ...(wrong < 0 ? [] : [`sample ${wrong} is ${values[wrong]}, not ${expected.heights[wrong]}`]),
      ...(isSized ? [] : [`a cell is ${cell.join(' × ')} m, not ${expected.cell.join(' × ')}`]),
    ];
    return { passed: misses.length === 0, report: [label, ...misses].join(': ') };
  } catch (error) {
    return { passed: false, report: `${label}: ${messageOf(error)}` };
  }
}

/** GDAL writes a heightmap in many ways, and every height, gap and size is compared with its own reading. */
export default {
  needsFolder: false,
  async *check() {
    if (spawnSync('gdal_translate', ['--version']).error)
      return yield { skipped: 'GDAL is not installed: gdal_translate is not on the PATH. In Debian it is gdal-bin.' };
    const folder = mkdtempSync(join(tmpdir(), 'flockwright-gdal-'));
    try {
      writeSources(folder);
      for (const [index, each] of GDAL_CASES.entries()) yield await checkCase(folder, index, each);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
} satisfies Part;
