import { formatCount } from '../../document/limits';
import { didYouMean, fail, quote } from '../../document/problems';
import { hasAmbiguousMark } from '../../document/text';
import type { Pair } from '../../document/types';
import { bytesOf, checkSides, failCutOff, type Raster, type Transform } from './raster';
import { batchesOf, commaRemark, HEAD_BYTES, linesOf, numberOf } from './text-grid';

const KEYS = 'ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value'.split(' ');

export function isEsriAscii(head: string): boolean {
  return /^[\s"]*ncols\b/im.test(head.slice(0, 2000));
}

interface Header {
  readonly fields: ReadonlyMap<string, number>;
  /** How many lines come before the heights. */
  readonly lines: number;
  readonly wordsOf: (line: string) => string[];
}

function readHeader(head: string): Header {
  // Commas part the values where a spreadsheet has saved the grid, and are otherwise decimal commas.
  const word = /ncols["\s]*,/i.test(head) ? /(?<=")[^\s";,]+(,\d+)?(?=")|[^\s";,]+/g : /[^\s";]+/g;
  const wordsOf = (line: string): string[] => line.match(word) ?? [];
  const fields = new Map<string, number>();
  const lines = linesOf(head);
  for (const [index, line] of lines.entries()) {
    const [first, value = ''] = wordsOf(line);
    if (first === undefined || first.startsWith('#')) continue;
    const key = first.toLowerCase();
    if (KEYS.includes(key)) {
      const number = numberOf(value);
      if (number === undefined) fail('format', `Line ${index + 1}: ${key} should be a number, not ${quote(value)}.`);
      if (fields.has(key)) fail('format', `Line ${index + 1}: ${key} appears twice.`);
      fields.set(key, number);
    } else if (fields.size > 0) {
      if (numberOf(first) !== undefined) return { fields, lines: index, wordsOf };
      if (index === lines.length - 1) break;
      fail('format', `Line ${index + 1}: ${quote(first)} is no part of an ESRI header.${didYouMean(key, KEYS)}`);
    }
  }
  return failCutOff('it has a header and no heights');
}

function transformOf(fields: Header['fields']): Transform | undefined {
  const [across, down] = ['dx', 'dy'].map((key) => fields.get(key) ?? fields.get('cellsize') ?? 0) as unknown as Pair;
  if (!(across > 0 && down > 0)) return undefined;
  const [west = 0, south = 0] = ['xll', 'yll'].map((at) => fields.get(`${at}corner`) ?? fields.get(`${at}center`));
  return [west, across, 0, south + fields.get('nrows')! * down, 0, -down];
}

/** Where each row is a line, a short last line shows at once what reading a big file would take seconds to. */
async function checkLastRow(
  file: Blob,
  encoding: string,
  head: string,
  { fields, lines, wordsOf }: Header,
): Promise<void> {
  const width = fields.get('ncols')!;
  if (file.size < 8 * HEAD_BYTES || wordsOf(linesOf(head)[lines]!).length !== width) return;
  const tail = new TextDecoder(encoding).decode(await bytesOf(file, -HEAD_BYTES));
  const { length } = wordsOf(linesOf(tail.replace('\u001A', '').trimEnd()).at(-1)!);
  if (length < width) failCutOff(`its last row has ${formatCount(length)} of its ${formatCount(width)} heights`);
}

export async function readEsriAscii(file: Blob, encoding: string): Promise<Raster> {
  const head = new TextDecoder(encoding).decode(await bytesOf(file, 0, HEAD_BYTES));
  const header = readHeader(head);
  const { fields, wordsOf } = header;
  const [width, height] = ['ncols', 'nrows'].map(
    (key) => fields.get(key) ?? fail('format', `Its header has no ${key}.`),
  ) as unknown as Pair;
  checkSides(width, height);
  const promised = `${formatCount(width)} × ${formatCount(height)} heights`;
  if (file.size < width * height * 2) failCutOff(`${formatCount(file.size)} bytes cannot hold ${promised}`);
  await checkLastRow(file, encoding, head, header);

  const values = new Float32Array(width * height);
  let count = 0;
  let lineNumber = 0;
  /** The first height with a comma, or the first that shows it to be a decimal comma. */
  let withComma: string | undefined;
  for await (const lines of batchesOf(file, encoding)) {
    for (const line of lines) {
      if (++lineNumber <= header.lines || line.startsWith('#')) continue;
      for (const word of wordsOf(line)) {
        const value = numberOf(word) ?? fail('format', `Line ${lineNumber}: ${quote(word)} is not a number.`);
        if (count === values.length)
          fail('format', `Line ${lineNumber}: there are more than its header's ${promised}.`);
        values[count++] = value;
        if (word.includes(',') && (withComma === undefined || !hasAmbiguousMark(word))) withComma = word;
      }
    }
  }
  if (count < values.length) failCutOff(`it has ${formatCount(count)} of its ${promised}`);
  const reading = { noData: fields.get('nodata_value') };
  const survey = { transform: transformOf(fields) };
  const remarks = withComma !== undefined && hasAmbiguousMark(withComma) ? [commaRemark(withComma)] : [];
  return { format: 'ESRI ASCII grid', width, height, values, isMetres: true, survey, remarks, reading, assumed: {} };
}
