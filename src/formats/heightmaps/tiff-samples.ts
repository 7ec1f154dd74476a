// The library gets big-endian files wrong under a predictor, and has no samples of 24 or 64 bits.
import { fail } from '../../document/problems';

export const UNSIGNED = 1;
const SIGNED = 2;
export const FLOAT = 3;
const DIFFERENCES = 2;
const FLOAT_DIFFERENCES = 3;

/** How the samples of an unpacked strip or tile are stored. */
export interface BlockLayout {
  readonly columns: number;
  readonly rows: number;
  /** The samples of each cell that lie in this block. */
  readonly channels: number;
  readonly bits: number;
  readonly sampleFormat: number;
  readonly isLittle: boolean;
  readonly predictor: number;
}

export function rowBytesOf({ columns, channels, bits }: BlockLayout): number {
  return Math.ceil((columns * channels * bits) / 8);
}

/** Adds each sample's left neighbour to it, a byte at a time, which serves every width and byte order. */
function undoDifferences(row: Uint8Array, { channels, bits, isLittle }: BlockLayout): void {
  const size = bits / 8;
  const stride = size * channels;
  const step = isLittle ? 1 : -1;
  for (let start = stride; start < row.length; start += size) {
    let sum = 0;
    for (let left = size, at = isLittle ? start : start + size - 1; left > 0; left--, at += step) {
      sum = row[at]! + row[at - stride]! + (sum >> 8);
      row[at] = sum;
    }
  }
}

/** The row has the highest bytes of all its samples first, and is left in the file's byte order. */
function undoFloatDifferences(row: Uint8Array, { channels, bits, isLittle }: BlockLayout): void {
  const size = bits / 8;
  const count = row.length / size;
  for (let at = channels; at < row.length; at++) row[at]! += row[at - channels]!;
  const planes = row.slice();
  for (let plane = 0; plane < size; plane++) {
    const place = isLittle ? size - 1 - plane : plane;
    for (let index = 0; index < count; index++) row[index * size + place] = planes[plane * count + index]!;
  }
}

export function undoPredictor(row: Uint8Array, layout: BlockLayout): void {
  const { predictor, bits } = layout;
  if (predictor === 1) return;
  if (bits % 8 !== 0 || (predictor !== DIFFERENCES && predictor !== FLOAT_DIFFERENCES))
    fail('format', `The TIFF is damaged: predictor ${predictor} does not go with ${bits}-bit samples.`);
  (predictor === DIFFERENCES ? undoDifferences : undoFloatDifferences)(row, layout);
}

function shortFloat(word: number, exponentBits: number, fractionBits: number): number {
  const top = 2 ** exponentBits - 1;
  const exponent = (word >> fractionBits) & top;
  const fraction = (word & (2 ** fractionBits - 1)) / 2 ** fractionBits;
  const size = exponent === top ? NaN : (exponent > 0 ? 1 + fraction : 2 * fraction) * 2 ** (exponent - (top >> 1));
  return word >> (exponentBits + fractionBits) ? -size : size;
}

/** Gives a sample by the byte at which its row starts, and its place in the row. */
type SampleReader = (view: DataView, start: number, index: number) => number;

/** Samples of odd widths are packed with their highest bit first, in either byte order. */
function packedReader(bits: number): SampleReader {
  return (view, start, index) => {
    let value = 0;
    for (let bit = index * bits, end = bit + bits; bit < end; bit++)
      value = value * 2 + ((view.getUint8(start + (bit >> 3)) >> (7 - (bit & 7))) & 1);
    return value;
  };
}

function threeBytes(view: DataView, at: number, isLittle: boolean): number {
  return view.getUint16(isLittle ? at + 1 : at, isLittle) * 256 + view.getUint8(isLittle ? at : at + 2);
}

export function sampleReaderFor({ bits, sampleFormat, isLittle }: BlockLayout): SampleReader {
  const readers: Readonly<Record<number, Record<number, SampleReader>>> = {
    [UNSIGNED]: {
      8: (view, start, index) => view.getUint8(start + index),
      16: (view, start, index) => view.getUint16(start + index * 2, isLittle),
      // GDAL has these in the opposite order to the file's.
      24: (view, start, index) => threeBytes(view, start + index * 3, !isLittle),
      32: (view, start, index) => view.getUint32(start + index * 4, isLittle),
      64: (view, start, index) => Number(view.getBigUint64(start + index * 8, isLittle)),
    },
    [SIGNED]: {
      8: (view, start, index) => view.getInt8(start + index),
      16: (view, start, index) => view.getInt16(start + index * 2, isLittle),
      32: (view, start, index) => view.getInt32(start + index * 4, isLittle),
      64: (view, start, index) => Number(view.getBigInt64(start + index * 8, isLittle)),
    },
    [FLOAT]: {
      16: (view, start, index) => shortFloat(view.getUint16(start + index * 2, isLittle), 5, 10),
      24: (view, start, index) => shortFloat(threeBytes(view, start + index * 3, isLittle), 7, 16),
      32: (view, start, index) => view.getFloat32(start + index * 4, isLittle),
      64: (view, start, index) => view.getFloat64(start + index * 8, isLittle),
    },
  };
  return (
    readers[sampleFormat]?.[bits] ??
    (sampleFormat === UNSIGNED && bits < 32 ? packedReader(bits) : undefined) ??
    fail('format', 'Its samples are complex numbers, or of another kind that holds no heights. Save them as Float32.')
  );
}
