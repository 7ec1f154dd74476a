import { fail } from '../../document/problems';
import { chunksOf } from './raster';

/** A browser unpacks all that it is handed before anything can stop it, so it is handed little at a time. */
const SLICE_BYTES = 2 ** 14;
/** Some programs write a little more than they should. */
const SPARE_BYTES = 1024;

export function failOverfull(format: string): never {
  fail('format', `The ${format} is damaged: its data unpacks to far more than its size allows.`);
}

/** Up to `length` bytes of a zlib stream. One that holds far more is refused as soon as that shows. */
export async function inflate(
  parts: readonly Uint8Array<ArrayBuffer>[],
  length: number,
  format: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const slices = (function* () {
    for (const part of parts)
      for (let at = 0; at < part.length; at += SLICE_BYTES) yield part.subarray(at, at + SLICE_BYTES);
  })();
  const packed = new ReadableStream<BufferSource>({
    pull(stream) {
      const next = slices.next();
      return next.done ? stream.close() : stream.enqueue(next.value);
    },
  });
  const bytes = new Uint8Array(length);
  const most = 2 * length + SPARE_BYTES;
  let filled = 0;
  try {
    for await (const chunk of chunksOf(packed.pipeThrough(new DecompressionStream('deflate')))) {
      if (filled < length) bytes.set(chunk.subarray(0, length - filled), filled);
      if ((filled += chunk.length) > most) break;
    }
  } catch {
    fail('format', `The ${format} is damaged: its data cannot be unpacked.`);
  }
  if (filled > most) failOverfull(format);
  return filled < length ? bytes.slice(0, filled) : bytes;
}
