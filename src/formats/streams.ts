/** A browser unpacks all that it is handed before anything can stop it, so it is handed little at a time. */
const SLICE_BYTES = 2 ** 14;

/** Some browsers cannot loop over a stream themselves. */
export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Takes each piece only when it is asked for. */
export function streamOf(pieces: Iterator<BufferSource>): ReadableStream<BufferSource> {
  return new ReadableStream({
    pull(stream) {
      const next = pieces.next();
      return next.done ? stream.close() : stream.enqueue(next.value);
    },
  });
}

/** Unpacks a zlib stream as it is read, so that the caller can stop at a limit. */
export function inflated(
  parts: readonly Uint8Array<ArrayBuffer>[],
  format: CompressionFormat = 'deflate',
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  function* slices(): Generator<BufferSource> {
    for (const part of parts)
      for (let at = 0; at < part.length; at += SLICE_BYTES) yield part.subarray(at, at + SLICE_BYTES);
  }
  return chunksOf(streamOf(slices()).pipeThrough(new DecompressionStream(format)));
}
