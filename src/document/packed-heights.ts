// The one form that a heightmap has inside a graph. It is Base64 of these bytes, with big-endian numbers:
//   0–3    "FWH1"
//   4–7    the columns and the rows, 16 bits each
//   8–11   the length in bytes
//   12 on  the levels, row by row, in an adaptive Rice code
// A level is a whole number up to 2²², counted from the lowest point. Each is stored as its difference from `guess`.
// A painting has this form too, with levels from 0 to 255. A painted flow has its rows for x above those for z.
import { fromBase64, toBase64 } from './embedded';

/** Heights as whole levels above the lowest, row by row. */
export interface Levels {
  readonly width: number;
  readonly height: number;
  readonly levels: Float32Array;
}

/** Every level, and every guess at one, is then exact in a 32-bit float. */
export const TOP_LEVEL = 2 ** 22;

/** "FWH1" */
const MAGIC = 0x46574831;
const HEADER_BYTES = 12;
const HEADER = /^(\s*[A-Za-z\d+/]){16}/;
/** This many zeros stand for a miss that is written out in full. */
const ESCAPE = 16;
const FULL_BITS = 25;

/** The plane through the three samples before this one. */
function guess(levels: Float32Array, at: number, column: number, width: number): number {
  if (at < width) return column > 0 ? levels[at - 1]! : 0;
  return column > 0 ? levels[at - 1]! + levels[at - width]! - levels[at - width - 1]! : levels[at - width]!;
}

/** `recent` is sixteen times a running mean of the misses, which says how many low bits of the next are noise. */
const noiseBits = (recent: number): number => 31 - Math.clz32((recent >> 4) + 1);
const remember = (recent: number, miss: number): number => recent + miss - ((recent + 15) >> 4);

/** Writes how far each guess missed, in an adaptive Rice code. Returns Base64. */
export function packHeights({ width, height, levels }: Levels): string {
  let bytes = new Uint8Array(HEADER_BYTES + levels.length + 64);
  let bit = HEADER_BYTES * 8;
  let recent = 0;
  const put = (value: number, count: number): void => {
    for (let rest = (value << (bit & 7)) >>> 0, at = bit >>> 3; rest > 0; rest >>>= 8) bytes[at++]! |= rest;
    bit += count;
  };
  for (let at = 0; at < levels.length; at++) {
    if ((bit >>> 3) + 16 > bytes.length) {
      const full = bytes;
      (bytes = new Uint8Array(full.length * 2)).set(full);
    }
    const signed = levels[at]! - guess(levels, at, at % width, width);
    const miss = (signed << 1) ^ (signed >> 31);
    const noise = noiseBits(recent);
    const zeros = Math.min(miss >> noise, ESCAPE);
    put(1 << zeros, zeros + 1);
    if (zeros < ESCAPE) put(miss & ((1 << noise) - 1), noise);
    else put(miss, FULL_BITS);
    recent = remember(recent, miss);
  }
  const length = Math.ceil(bit / 8);
  const header = new DataView(bytes.buffer);
  header.setUint32(0, MAGIC);
  header.setUint16(4, width);
  header.setUint16(6, height);
  header.setUint32(8, length);
  return toBase64(bytes.subarray(0, length));
}

/** What the first bytes of a packed heightmap say, or nothing where they are not those of one. */
export function packedHeader(data: string): { width: number; height: number; bytes: number } | undefined {
  const header = new DataView(fromBase64(HEADER.exec(data)?.[0].replace(/\s/g, '') ?? '').buffer);
  if (header.byteLength < HEADER_BYTES || header.getUint32(0) !== MAGIC) return undefined;
  const width = header.getUint16(4);
  const height = header.getUint16(6);
  const bytes = header.getUint32(8);
  return Math.min(width, height) >= 2 ? { width, height, bytes } : undefined;
}

/** The header must be sound. `levels` is padded to whole rows of a table. */
export function unpackHeights(data: string): Levels {
  const { width, height } = packedHeader(data)!;
  const bytes = fromBase64(data);
  const levels = new Float32Array(Math.ceil((width * height) / 4) * 4);
  let bit = HEADER_BYTES * 8;
  let recent = 0;
  const ahead = (): number => {
    const at = bit >>> 3;
    return (bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24)) >>> (bit & 7);
  };
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const next = ahead() | (1 << ESCAPE);
      const zeros = 31 - Math.clz32(next & -next);
      const count = zeros < ESCAPE ? noiseBits(recent) : FULL_BITS;
      bit += zeros + 1;
      const miss = ((zeros % ESCAPE) << count) | (ahead() & ((1 << count) - 1));
      bit += count;
      levels[at] = guess(levels, at, column, width) + ((miss >> 1) ^ -(miss & 1));
      recent = remember(recent, miss);
    }
  }
  return { width, height, levels };
}
