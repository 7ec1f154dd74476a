import { formatCount, LIMITS } from '../../document/limits';
import { fail } from '../../document/problems';
import { encodingOf } from '../../document/text';
import { isRawName } from './names';
import { markNoData } from './no-data';
import { PNG_SIGNATURE } from './png-chunks';
import { bytesOf, type Raster, type ReadOptions } from './raster';
import { isEsriAscii, readEsriAscii } from './read-esri';
import { readPng } from './read-png';
import { readingInName, readRaw } from './read-raw';
import { withSideFiles, type Beside } from './side-files';
import { inMetres } from './survey';

/** The largest grid, with room for twenty characters a height. */
const MOST_BYTES = LIMITS.heightmapSide ** 2 * 20;
const READABLE =
  'A heightmap is a PNG, a GeoTIFF, an OpenEXR picture, an ESRI ASCII or XYZ grid, or a .hgt, .raw, .r16 or .r32 file.';
const WEB_PAGE = /^\s*<(!doctype|html|\?xml)/i;
/** Two lines running that hold three numbers or more, and nothing else. */
const POINTS = /(^[-+.,;"e\d \t]{5,200}[\r\n]+){2}/im;
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/^\xff\xd8\xff/, 'a JPEG picture'],
  [/^RIFF....WEBP/s, 'a WebP picture'],
  [/^PK/, 'a zip inside an archive, which must be unpacked first'],
  [WEB_PAGE, 'a web page, as a failed download leaves'],
];

async function readByContent(file: Blob, name: string, wanted: ReadOptions): Promise<Raster> {
  const head = await bytesOf(file, 0, 4000);
  const start = String.fromCharCode(...head.subarray(0, 16));
  if (PNG_SIGNATURE.subarray(0, 4).every((byte, at) => head[at] === byte)) return readPng(file, wanted);
  const isRaw = isRawName(name) || wanted.sample !== undefined;
  // oxlint-disable-next-line no-control-regex -- These are the first bytes of a TIFF.
  if (!isRaw && /^(II[*+]\0|MM\0[*+])/.test(start)) return (await import('./read-geotiff')).readGeoTiff(file, wanted);
  if (!isRaw && start.startsWith('v/1\u0001')) return (await import('./read-exr')).readExr(file);
  if (!isRaw && /\.hgt$/i.test(name) && !WEB_PAGE.test(start)) return (await import('./read-hgt')).readHgt(file, name);
  const encoding = encodingOf(head) ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(head);
  if (isEsriAscii(text)) return readEsriAscii(file, encoding);
  const named = readingInName(name, file.size);
  if (isRaw)
    return readRaw(file, {
      ...wanted,
      sample: wanted.sample ?? named.sample,
      columns: wanted.columns ?? named.columns,
    });
  if (/\.asc$/i.test(name)) fail('format', 'An ESRI ASCII grid starts with a header, and this has no line for ncols.');
  const kind = FOREIGN.find(([pattern]) => pattern.test(start))?.[1];
  if (!kind && (/\.(xyz|[ct]sv)$/i.test(name) || (POINTS.test(text) && !/^\s*[{[]/.test(text))))
    return (await import('./read-xyz')).readXyz(file, encoding);
  return fail('format', `${kind ? `This is ${kind}.` : 'This is in no format that can be read.'} ${READABLE}`);
}

/** Reads a heightmap of any format. Throws a `GraphError` that names what is wrong with it. */
export async function readHeightmap(
  file: Blob,
  name: string,
  wanted: ReadOptions = {},
  beside?: Beside,
): Promise<Raster> {
  if (file.size === 0) fail('format', 'The file is empty.');
  if (file.size > MOST_BYTES)
    fail('limit', `It is larger than any heightmap within the limit of ${formatCount(LIMITS.heightmapSide)} a side.`);
  const stored = await readByContent(file, name, wanted);
  const whole = beside ? await withSideFiles(stored, name, beside) : stored;
  const raster = inMetres(markNoData(whole, wanted.noData), wanted);
  if (raster.values.every(Number.isNaN)) fail('format', 'None of its cells has data.');
  return raster;
}
