import * as v from 'valibot';
import { parseJson } from '../../document/json';
import { failAtFault } from '../../document/json-fault';
import { fail, within } from '../../document/problems';
import { checked, number, numberWithin, object, pair, shouldBe, word, type FieldsOf } from '../../document/schema';
import { decodeText } from '../../document/text';
import { isRecord } from '../../document/types';
import { BYTE_ORDERS, SAMPLES, type Raster } from './raster';

const LENGTHS = 'two lengths in metres';
const HEIGHT = number('a number', (value) => Math.abs(value) <= 1e9);

/** What an exported heightmap cannot say of itself. It is written beside it as JSON, and inside a PNG too. */
const SCALE = {
  columns: numberWithin({ min: 2, max: 1e9 }),
  rows: numberWithin({ min: 2, max: 1e9 }),
  /** Metres along x and z, from the first sample to the last. */
  size: v.pipe(
    pair(LENGTHS),
    v.check((size) => Math.min(...size) > 0, shouldBe(LENGTHS)),
  ),
  /** The heights of level 0 and of the top level, or else the lowest and highest in the file. */
  low: HEIGHT,
  high: HEIGHT,
  /** Left out where the file holds metres. */
  topLevel: v.optional(numberWithin({ min: 1, max: 1e9 })),
  sample: v.optional(word(SAMPLES)),
  byteOrder: v.optional(word(BYTE_ORDERS)),
  firstRow: v.optional(word(['lowest z', 'highest z'])),
};
const SCALE_FILE = object({ flockwrightScale: number('1', (version) => version === 1), ...SCALE });

export type Scale = FieldsOf<typeof SCALE>;

/** A larger file is no scale file. */
export const MOST_SCALE_BYTES = 2 ** 16;

/** It keeps the extension, so that `valley.png` never overwrites the graph `valley.json`. */
export function scaleFileName(heightmap: string): string {
  return `${heightmap}.json`;
}

export function writeScale(scale: Scale): string {
  const fields = {
    flockwrightScale: 1,
    ...scale,
    // `unit` and `firstColumn` are for a person who opens the file, and are never read.
    unit: 'm',
    firstRow: scale.firstRow ?? 'lowest z',
    firstColumn: 'lowest x',
  };
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}

/** Nothing where the file is some other program's. */
export function readScale(bytes: Uint8Array): Scale | undefined {
  const text = decodeText(bytes);
  if (text.trim() === '') fail('format', 'Its scale file is empty. Export it again, or remove it.');
  const fields = /flockwrightScale/i.test(text) ? parseJson(text, 0, failAtFault) : undefined;
  return isRecord(fields) ? within('Its scale file', () => checked(SCALE_FILE, fields, 'It')) : undefined;
}

/** The keyword of a PNG's text, with the zero that ends it. */
const PNG_KEYWORD = 'Flockwright scale\0';

export function scaleAsPngText(scale: Scale): Uint8Array {
  return new TextEncoder().encode(PNG_KEYWORD + writeScale(scale));
}

export function scaleTextAmong(texts: readonly Uint8Array[]): Uint8Array | undefined {
  const isOurs = (text: Uint8Array): boolean =>
    String.fromCharCode(...text.subarray(0, PNG_KEYWORD.length)) === PNG_KEYWORD;
  const text = texts.find((each) => each.length <= MOST_SCALE_BYTES && isOurs(each));
  return text?.slice(PNG_KEYWORD.length);
}

/** The height that a value of the file stands for. */
export function metresOf(value: number, { low, high, topLevel }: Scale, { format }: Raster): number {
  // A paint program may have saved it again with fewer bits.
  const top = format.startsWith('8-bit') ? 255 : topLevel;
  return topLevel === undefined ? value : low + (value / top!) * (high - low);
}
