import { parseJson } from '../../document/json';
import { fail, quote } from '../../document/problems';
import { cleanName, decodeText, readNumber, readNumbers } from '../../document/text';
import { isRecord, type Pair } from '../../document/types';
import { BYTE_ORDERS, SAMPLES, type Raster, type ReadOptions } from './raster';

/** What an exported heightmap cannot say of itself. It is written beside it as JSON. */
export interface Scale extends Pick<ReadOptions, 'sample' | 'byteOrder'> {
  readonly columns: number;
  readonly rows: number;
  /** Metres along x and z, from the first sample to the last. */
  readonly size: Pair;
  /** The heights of level 0 and of the top level, or else the lowest and highest in the file. */
  readonly low: number;
  readonly high: number;
  /** Left out where the file holds metres. */
  readonly topLevel?: number;
}

/** A larger file is no scale file. */
export const MOST_SCALE_BYTES = 2 ** 16;

/** It keeps the extension, so that `valley.png` never overwrites the graph `valley.json`. */
export function scaleFileName(heightmap: string): string {
  return `${heightmap}.json`;
}

export function writeScale(scale: Scale): string {
  const fields = { flockwrightScale: 1, ...scale, unit: 'm', firstRow: 'lowest z', firstColumn: 'lowest x' };
  return `${JSON.stringify(fields, undefined, 2)}\n`;
}

/** Nothing where the file is some other program's. */
export function readScale(bytes: Uint8Array): Scale | undefined {
  const text = decodeText(bytes);
  if (text.trim() === '') fail('format', 'Its scale file is empty. Export it again, or remove it.');
  const fields = /flockwrightScale/i.test(text) ? parseJson(text, 0) : undefined;
  if (!isRecord(fields)) return undefined;
  const refuse = (key: string, expected: string): never =>
    fail('bad-value', `In its scale file, ${quote(key)} should be ${expected}, not ${quote(fields[key])}.`);
  const number = (key: string, least = -1e9): number => {
    const value = readNumber(fields[key]) ?? NaN;
    return value >= least && value <= 1e9
      ? value
      : refuse(key, least > 0 ? `a number of at least ${least}` : 'a number');
  };
  const word = <Word extends string>(key: string, words: readonly Word[]): Word | undefined => {
    const value = fields[key];
    if (value === undefined) return undefined;
    const known = typeof value === 'string' ? words.find((each) => each === cleanName(value)) : undefined;
    return known ?? refuse(key, words.map(quote).join(' or '));
  };
  if (number('flockwrightScale') !== 1) refuse('flockwrightScale', '1');
  const [across = 0, down = 0] = readNumbers(fields.size, 2) ?? [];
  return {
    columns: number('columns', 2),
    rows: number('rows', 2),
    size: across > 0 && down > 0 ? [across, down] : refuse('size', 'two lengths in metres'),
    low: number('low'),
    high: number('high'),
    topLevel: fields.topLevel === undefined ? undefined : number('topLevel', 1),
    sample: word('sample', SAMPLES),
    byteOrder: word('byteOrder', BYTE_ORDERS),
  };
}

/** The height that a value of the file stands for. */
export function metresOf(value: number, { low, high, topLevel }: Scale, { format }: Raster): number {
  // A paint program may have saved it again with fewer bits.
  const top = format.startsWith('8-bit') ? 255 : topLevel;
  return topLevel === undefined ? value : low + (value / top!) * (high - low);
}
