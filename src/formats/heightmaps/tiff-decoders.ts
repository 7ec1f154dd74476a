// The library's own decoders unpack whatever they are given, until memory runs out.
import { BaseDecoder, getDecoder, type Pool } from 'geotiff';
import { fail } from '../../document/problems';
import { failOverfull, inflate } from './inflate';

type Bytes = Uint8Array<ArrayBuffer>;
type Settings = BaseDecoder['parameters'] & { readonly LercParameters?: ArrayLike<number> };
/** Gives at most `most` bytes, which is a whole block. */
type Unpack = (packed: Bytes, most: number, settings: Settings) => Promise<Bytes> | Bytes;

const LERC = 34_887;
/** Enough for the header of a LERC block that packing has not made smaller. */
const LERC_SPARE_BYTES = 1024;
const ADVICE = 'Save it again with Deflate or LZW, as gdal_translate -co COMPRESS=DEFLATE does.';
const CLEAR = 256;
const END = 257;
const FIRST_ENTRY = 258;
const MOST_ENTRIES = 4096;

function failDamaged(): never {
  fail('format', 'The TIFF is damaged: its data cannot be unpacked.');
}

/** An entry of the table is a stretch of what has been unpacked so far. */
function unpackLzw(packed: Bytes, most: number): Bytes {
  const starts = new Uint32Array(MOST_ENTRIES);
  const lengths = new Uint16Array(MOST_ENTRIES);
  let bytes = new Uint8Array(packed.length + MOST_ENTRIES);
  let filled = 0;
  let entries = FIRST_ENTRY;
  let lastLength = 0;
  let bit = 0;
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
    if (code >= entries) failDamaged();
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

/** A count below 128 leads that many bytes and one more. One above it leads a byte that is repeated. */
function unpackRuns(packed: Bytes, most: number): Bytes {
  const bytes = new Uint8Array(most);
  let filled = 0;
  for (let at = 0; at < packed.length && filled < most;) {
    const count = packed[at++]!;
    if (count > 128) bytes.fill(packed[at++]!, filled, (filled += 257 - count));
    else if (count < 128) {
      const run = packed.subarray(at, (at += count + 1)).subarray(0, most - filled);
      bytes.set(run, filled);
      filled += run.length;
    }
  }
  return bytes.slice(0, filled);
}

const unpackDeflate = (packed: Bytes, most: number): Promise<Bytes> => inflate([packed], most, 'TIFF');

async function unpackZstandard(packed: Bytes, most: number): Promise<Bytes> {
  const zstandard = new (await import('zstddec/stream')).ZSTDDecoder();
  await zstandard.init();
  return zstandard.decode(packed, most) as Bytes;
}

/** A block gives its own sides, for which the library would make room. It may be packed once more. */
async function unpackLerc(packed: Bytes, most: number, settings: Settings): Promise<Bytes> {
  const outer = [undefined, unpackDeflate, unpackZstandard][settings.LercParameters?.[1] ?? 0];
  const block = outer ? await outer(packed, 2 * most + LERC_SPARE_BYTES) : packed;
  if (String.fromCharCode(...block.subarray(0, 5)) !== 'Lerc2') failDamaged();
  const view = new DataView(block.buffer);
  const version = view.getInt32(6, true);
  let at = version < 3 ? 6 : 10;
  const next = (): number => view.getUint32((at += 4), true);
  const [cells, bands, known, , length] = [next() * next(), version < 4 ? 1 : next(), next(), next(), next()];
  if (cells * bands > most) failOverfull('TIFF');
  // The library would give these the height 0.
  if (known < cells) fail('format', `Its LERC compression masks out cells, which cannot be read. ${ADVICE}`);
  const decoder = await getDecoder(LERC, { ...settings, LercParameters: [version, 0] } as Settings);
  return new Uint8Array((await decoder.decodeBlock(block.buffer.slice(0, length))) as ArrayBuffer);
}

/** By the number in a file's Compression tag. */
const UNPACKERS: Readonly<Record<number, Unpack>> = {
  1: (packed) => packed,
  5: unpackLzw,
  8: unpackDeflate,
  32_773: unpackRuns,
  32_946: unpackDeflate,
  [LERC]: unpackLerc,
  50_000: unpackZstandard,
};

/** Stands in for the library's pool of decoders, with ones that know how many bytes a block may have. */
export function boundedDecoders(compression: number, blockBytes: number): Pool {
  const unpack =
    UNPACKERS[compression] ??
    fail('format', `It is compressed as JPEG, or in another way that cannot be read (${compression}). ${ADVICE}`);
  // The library asks for every block at once. In turn, they need less memory and end at the first fault.
  let last = Promise.resolve(new ArrayBuffer(0));
  class Decoder extends BaseDecoder {
    override decodeBlock(buffer: ArrayBuffer): Promise<ArrayBuffer> {
      return (last = last.then(async () => (await unpack(new Uint8Array(buffer), blockBytes, this.parameters)).buffer));
    }
  }
  return { bindParameters: (_: number, settings: Settings) => new Decoder(settings) } as unknown as Pool;
}
