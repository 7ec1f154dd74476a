import type { TextStream } from './text-stream';

export const ROOT = '/Flockwright';

export function vector(out: TextStream, values: ArrayLike<number>, at: number, decimals?: number): TextStream {
  return out.text('(').numbers(values, at, 3, ',', decimals).text(')');
}

export function vectors(out: TextStream, values: ArrayLike<number>, decimals?: number): TextStream {
  for (let at = 0; at < values.length; at += 3) vector(out.text(at > 0 ? ',' : ''), values, at, decimals);
  return out;
}

/** The corners of a box round the points that lead each stride of some values. */
export function writeExtent(
  out: TextStream,
  values: Float32Array,
  stride: number,
  marginAt: (at: number) => number,
): void {
  const box = Float32Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  for (let at = 0; at < values.length; at += stride) {
    const margin = marginAt(at);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis]!, values[at + axis]! - margin);
      box[axis + 3] = Math.max(box[axis + 3]!, values[at + axis]! + margin);
    }
  }
  vector(vector(out, box, 0).text(','), box, 3);
}

/** An identifier that is not yet taken. The true name goes in `displayName`. */
export function primName(name: string, taken: Set<string>): string {
  const word = name.replace(/\W/g, '_');
  const plain = word.replace(/^(?![A-Za-z])/, 'species_').slice(0, 60);
  let unique = plain;
  for (let copy = 2; taken.has(unique); copy++) unique = `${plain}_${copy}`;
  taken.add(unique);
  return unique;
}

export function usdString(text: string): string {
  return `"${text.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&')}"`;
}
