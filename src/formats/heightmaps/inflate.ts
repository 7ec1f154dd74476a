import { fail } from '../../document/problems';
import { inflated } from '../streams';

/** Some programs write a little more than they should. */
const SPARE_BYTES = 1024;

export function failOverfull(format: string): never {
  fail('format', `The ${format} is damaged: its data unpacks to far more than its size allows.`);
}

/** Up to `length` bytes of a stream that is being unpacked. One that holds far more is refused as soon as that shows. */
export async function gather(
  chunks: AsyncIterable<Uint8Array>,
  length: number,
  format: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(length);
  const most = 2 * length + SPARE_BYTES;
  let filled = 0;
  try {
    for await (const chunk of chunks) {
      if (filled < length) bytes.set(chunk.subarray(0, length - filled), filled);
      if ((filled += chunk.length) > most) break;
    }
  } catch {
    fail('format', `The ${format} is damaged: its data cannot be unpacked.`);
  }
  if (filled > most) failOverfull(format);
  return filled < length ? bytes.slice(0, filled) : bytes;
}

export function inflate(
  parts: readonly Uint8Array<ArrayBuffer>[],
  length: number,
  format: string,
): Promise<Uint8Array<ArrayBuffer>> {
  return gather(inflated(parts), length, format);
}
