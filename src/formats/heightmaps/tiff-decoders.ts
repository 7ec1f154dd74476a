// The library's own LZW and Zstandard decoders can loop on damaged data until memory runs out.
import { addDecoder, BaseDecoder } from 'geotiff';
import { LIMITS } from '../../document/limits';
import { fail } from '../../document/problems';

const [LZW, ZSTANDARD] = [5, 50_000];
const [CLEAR, END, FIRST_ENTRY, MOST_ENTRIES] = [256, 257, 258, 4096];

/** Stops at `most` bytes. An entry of the table is a stretch of what has been unpacked so far. */
function unpackLzw(packed: Uint8Array, most: number): Uint8Array<ArrayBuffer> {
  const [starts, lengths] = [new Uint32Array(MOST_ENTRIES), new Uint16Array(MOST_ENTRIES)];
  let bytes = new Uint8Array(packed.length + MOST_ENTRIES);
  let [filled, entries, lastLength, bit] = [0, FIRST_ENTRY, 0, 0];
  while (filled < most) {
    // In TIFF, codes widen one entry early.
    const width = Math.min(32 - Math.clz32(entries + 1), 12);
    if (bit + width > packed.length * 8) break;
    const at = Math.floor(bit / 8);
    const word = (packed[at]! << 16) | (packed[at + 1]! << 8) | (packed[at + 2] ?? 0);
    const code = (word >> (24 - width - (bit % 8))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      entries = FIRST_ENTRY;
      lastLength = 0;
      continue;
    }
    if (lastLength > 0 && entries < MOST_ENTRIES) {
      starts[entries] = filled - lastLength;
      lengths[entries++] = lastLength + 1;
    }
    if (code >= entries) fail('format', 'The TIFF is damaged: its data cannot be unpacked.');
    if (filled + MOST_ENTRIES > bytes.length) {
      const before = bytes;
      (bytes = new Uint8Array(before.length * 2)).set(before);
    }
    lastLength = code < CLEAR ? 1 : lengths[code]!;
    if (code < CLEAR) bytes[filled++] = code;
    else for (let from = starts[code]!, left = lastLength; left > 0; left--) bytes[filled++] = bytes[from++]!;
  }
  return bytes.slice(0, Math.min(filled, most));
}

function decoderOf(unpack: (packed: Uint8Array, most: number) => Uint8Array): typeof BaseDecoder {
  return class extends BaseDecoder {
    override decodeBlock(buffer: ArrayBufferLike): ArrayBufferLike {
      const { tileWidth, tileHeight, bitsPerSample } = this.parameters;
      const bits = (typeof bitsPerSample === 'number' ? [bitsPerSample] : [...bitsPerSample]).reduce((a, b) => a + b);
      // A file of one strip may give it any number of rows.
      const rows = Math.min(tileHeight, 2 * LIMITS.heightmapSide);
      return unpack(new Uint8Array(buffer), Math.max(Math.ceil((tileWidth * bits) / 8) * rows, 1)).buffer;
    }
  };
}

/** Replaces them with ones that are told how big a block may be. */
export function addBoundedDecoders(): void {
  addDecoder(LZW, async () => decoderOf(unpackLzw));
  addDecoder(ZSTANDARD, async () => {
    const zstandard = new (await import('zstddec/stream')).ZSTDDecoder();
    await zstandard.init();
    return decoderOf((packed, most) => zstandard.decode(packed, most));
  });
}
