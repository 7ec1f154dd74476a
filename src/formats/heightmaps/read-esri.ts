import { formatCount } from '../../document/limits';
import { didYouMean, fail, quote } from '../../document/problems';
import { hasAmbiguousMark, readDecimal, readNumber } from '../../document/text';
import type { Pair } from '../../document/types';
import { chunksOf } from '../streams';
import { bytesOf, cellFromDegrees, checkSides, failCutOff, type Raster } from './raster';

const KEYS = 'ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value'.split(' ');
/** Enough for the header, or for the longest row. */
const ESRI_HEAD_BYTES = 2 ** 19;
/** No survey has cells this small in metres at coordinates that could be a longitude and a latitude. */
const MOST_DEGREES = 0.01;
const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity|1\.#\w+|null|\*)$/i;

export function isEsriAscii(head: string): boolean {
  return /^[\s"]*ncols\b/im.test(head.slice(0, 2000));
}

interface Header {
  readonly fields: ReadonlyMap<string, number>;
  /** How many lines come before the heights. */
  readonly lines: number;
  readonly wordsOf: (line: string) => string[];
}

/** NaN for a word that stands for no data. */
function numberOf(word: string): number | undefined {
  return readNumber(word) ?? readDecimal(word, 'decimals') ?? (NOT_A_NUMBER.test(word) ? NaN : undefined);
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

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

function cellOf(fields: Header['fields']): { cell?: Pair; remarks?: string[] } {
  const cell = ['dx', 'dy'].map((key) => fields.get(key) ?? fields.get('cellsize') ?? 0) as unknown as Pair;
  if (!cell.every((side) => side > 0)) return {};
  const [west = 0, south = 0] = ['xll', 'yll'].map((at) => fields.get(`${at}corner`) ?? fields.get(`${at}center`));
  const isCentred = Math.abs(west + (fields.get('ncols')! * cell[0]) / 2) < cell[0];
  if (cell[0] > MOST_DEGREES || Math.abs(west) > 360 || Math.abs(south) > 90 || isCentred) return { cell };
  return {
    cell: cellFromDegrees(cell, south + (fields.get('nrows')! * cell[1]) / 2),
    remarks: ['Its cells were taken to be in degrees.'],
  };
}

/** The file's lines, some at a time, since the largest grid is longer than a string may be. */
async function* batchesOf(file: Blob, encoding: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder(encoding);
  let rest = '';
  for await (const chunk of chunksOf(file.stream())) {
    for (let at = 0; at < chunk.length; at += ESRI_HEAD_BYTES) {
      const text = rest + decoder.decode(chunk.subarray(at, at + ESRI_HEAD_BYTES), { stream: true });
      // A carriage return at the end may have its line feed in the next piece.
      let end = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r', text.length - 2));
      if (text.length - end > ESRI_HEAD_BYTES) end = text.lastIndexOf(' ');
      if (text.length - end > ESRI_HEAD_BYTES) fail('format', 'It holds a word that is far too long for a number.');
      rest = text.slice(end + 1);
      if (end >= 0) yield linesOf(text.slice(0, end).replace(/\r$/, ''));
    }
  }
  yield linesOf(rest.replace('\u001A', ''));
}

/** Where each row is a line, a short last line shows at once what reading a big file would take seconds to. */
async function checkLastRow(
  file: Blob,
  encoding: string,
  head: string,
  { fields, lines, wordsOf }: Header,
): Promise<void> {
  const width = fields.get('ncols')!;
  if (file.size < 8 * ESRI_HEAD_BYTES || wordsOf(linesOf(head)[lines]!).length !== width) return;
  const tail = new TextDecoder(encoding).decode(await bytesOf(file, -ESRI_HEAD_BYTES));
  const { length } = wordsOf(linesOf(tail.replace('\u001A', '').trimEnd()).at(-1)!);
  if (length < width) failCutOff(`its last row has ${formatCount(length)} of its ${formatCount(width)} heights`);
}

export async function readEsriAscii(file: Blob, encoding: string): Promise<Raster> {
  const head = new TextDecoder(encoding).decode(await bytesOf(file, 0, ESRI_HEAD_BYTES));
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
  const { cell, remarks = [] } = cellOf(fields);
  if (withComma !== undefined && hasAmbiguousMark(withComma))
    remarks.push(
      `The comma of ${quote(withComma)} was taken to mark decimals. If it marks thousands, save the grid without it.`,
    );
  return { format: 'ESRI ASCII grid', width, height, values, isMetres: true, cell, remarks, reading, assumed: {} };
}
