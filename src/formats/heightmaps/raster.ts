import { formatCount, LIMITS } from '../../document/limits';
import { fail } from '../../document/problems';
import type { Pair } from '../../document/types';
import type { CoordinateSystem } from './coordinate-system';

export const ENCODINGS = ['grey', 'terrarium', 'terrain-rgb'] as const;
export const SAMPLES = ['r16', 'r32'] as const;
export const BYTE_ORDERS = ['little', 'big'] as const;
export const CELL_UNITS = ['m', 'ft', 'us-ft', 'km', 'degrees'] as const;
export const HEIGHT_UNITS = ['m', 'ft', 'us-ft', 'km', 'dm', 'cm', 'mm'] as const;
/** North is the lowest z. */
export const FIRST_ROWS = ['north', 'south'] as const;

/** What a file may leave open. Whatever is left out is guessed. */
export interface ReadOptions {
  /** How a colour picture holds its heights. */
  readonly encoding?: (typeof ENCODINGS)[number];
  readonly sample?: (typeof SAMPLES)[number];
  readonly byteOrder?: (typeof BYTE_ORDERS)[number];
  /** The samples in a row of a RAW file. */
  readonly columns?: number;
  /** The edge that a RAW file starts with. Unity's start with the south. */
  readonly firstRow?: (typeof FIRST_ROWS)[number];
  readonly noData?: number | 'none';
  readonly cellUnit?: (typeof CELL_UNITS)[number];
  readonly heightUnit?: (typeof HEIGHT_UNITS)[number];
}

/** For each thing that had to be guessed, a sentence that says what was assumed. */
export type Assumptions = Partial<Record<keyof ReadOptions, string>>;

/** As GDAL has it: the x of the first corner, x's steps by column and by row, and then the same of y. */
export type Transform = readonly [number, number, number, number, number, number];

/** What a file tells of where its cells lie and what its numbers stand for. */
export interface Survey {
  readonly transform?: Transform;
  readonly system?: CoordinateSystem;
  /** A height is its stored number × `scale` + `offset`, in the unit that is named. */
  readonly scale?: number;
  readonly offset?: number;
  readonly unitName?: string;
}

/** A heightmap as its file has it. */
export interface Raster {
  /** In words, such as "16-bit grey PNG". */
  readonly format: string;
  readonly width: number;
  readonly height: number;
  /** From the first stored row. A cell with no data holds NaN. */
  readonly values: Float32Array;
  /** False where the values are only levels of grey. */
  readonly isMetres: boolean;
  /** The metres from one column, and from one row, to the next. */
  readonly cell?: Pair;
  /** From which `cell` is worked out, and the values are put into metres. */
  readonly survey?: Survey;
  /** The text of a scale file, which our own PNGs hold. */
  readonly scaleText?: Uint8Array;
  /** The choices that apply to this file, as they were made. */
  readonly reading: ReadOptions;
  readonly assumed: Assumptions;
  readonly remarks?: readonly string[];
}

export function checkSides(width: number, height: number): void {
  const sides = `${formatCount(width)} × ${formatCount(height)} samples`;
  if (Math.max(width, height) > LIMITS.heightmapSide)
    fail('limit', `It is ${sides}, over the limit of ${formatCount(LIMITS.heightmapSide)} a side.`);
  if (![width, height].every((side) => Number.isInteger(side) && side >= 2))
    fail('format', `It is ${sides}, and a heightmap needs a whole number of at least 2 each way.`);
}

export function failCutOff(detail: string): never {
  fail('format', `The file is cut off: ${detail}.`);
}

export async function bytesOf(file: Blob, start?: number, end?: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await file.slice(start, end).arrayBuffer());
}

/** Leaves out the cells with no data. */
export function rangeOf(values: Float32Array): { low: number; high: number; missing: number } {
  let low = Infinity;
  let high = -Infinity;
  let missing = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (value < low) low = value;
    if (value > high) high = value;
    if (Number.isNaN(value)) missing++;
  }
  return { low, high, missing };
}
