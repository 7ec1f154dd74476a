import { fromBase64 } from './embedded';
import type { Triple } from './types';

export interface TracksHeader {
  readonly count: number;
  readonly samples: number;
  /** Of the whole file. */
  readonly bytes: number;
  readonly hasHeights: boolean;
  readonly hasVelocities: boolean;
  /** Round all its positions. */
  readonly box: { readonly low: Triple; readonly high: Triple };
}

/** "TRK1". It is the first of twelve little-endian words, and the header's fields are the rest. */
export const TRACKS_MARK = 0x314b5254;
export const TRACKS_HEADER_BYTES = 48;

/** Reads only the first bytes of a Tracks node's file. Nothing, if they are not those of one. */
export function tracksHeader(data: string): TracksHeader | undefined {
  const first = fromBase64(data.slice(0, (TRACKS_HEADER_BYTES / 3) * 4));
  if (first.length < TRACKS_HEADER_BYTES) return undefined;
  const [mark, count = 0, samples = 0, bytes = 0, heights, velocities] = new Uint32Array(first.buffer);
  if (mark !== TRACKS_MARK || count > samples || samples > bytes) return undefined;
  const floats = new Float32Array(first.buffer);
  const corner = (at: number): Triple => [floats[at]!, floats[at + 1]!, floats[at + 2]!];
  const box = { low: corner(6), high: corner(9) };
  return { count, samples, bytes, hasHeights: heights === 1, hasVelocities: velocities === 1, box };
}
