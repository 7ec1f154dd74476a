// The library's own decoders unpack whatever they are given, until memory runs out.
import crc32 from 'crc-32';
import { fail } from '../../document/problems';
import { chunksOf } from '../streams';
import { failOverfull, gather, inflate } from './inflate';
import { FLOAT, type BlockLayout } from './tiff-samples';

type Bytes = Uint8Array<ArrayBuffer>;

interface Settings extends BlockLayout {
  readonly isYCbCr: boolean;
  readonly lercPacking: number | undefined;
  readonly jpegTables: ArrayLike<number> | undefined;
}

/** Gives at most `most` bytes, which is a whole block. */
type Unpack = (packed: Bytes, most: number, settings: Settings) => Promise<Bytes> | Bytes;

/** Enough for the header of a LERC block that packing has not made smaller. */
const LERC_SPARE_BYTES = 1024;
const ADVICE = 'Save it again with Deflate or LZW, as gdal_translate -co COMPRESS=DEFLATE does.';
const XZ_HEADER_BYTES = 12;
/** How the header of an xz block starts that has two filters, of which the first takes differences. */
const XZ_DIFFERENCES = '2,1,3,1';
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
  const outer = [undefined, unpackDeflate, unpackZstandard][settings.lercPacking ?? 0];
  const block = outer ? await outer(packed, 2 * most + LERC_SPARE_BYTES) : packed;
  if (String.fromCharCode(...block.subarray(0, 5)) !== 'Lerc2') failDamaged();
  const view = new DataView(block.buffer);
  const version = view.getInt32(6, true);
  let at = version < 3 ? 6 : 10;
  const next = (): number => view.getUint32((at += 4), true);
  const [cells, bands, , , length] = [next() * next(), version < 4 ? 1 : next(), next(), next(), next()];
  if (cells * bands > most) failOverfull('TIFF');
  const { pixels, mask } = (await import('lerc')).default.decode(block.buffer.slice(0, length), {
    returnPixelInterleavedDims: true,
  });
  const samples = pixels[0]!;
  // The mask stands for NaN among floats, and for the alpha band among bytes.
  if (bands < settings.channels) {
    return new Uint8Array(cells * settings.channels).map((_, at) => {
      const cell = Math.floor(at / settings.channels);
      const band = at % settings.channels;
      return band < bands ? samples[cell * bands + band]! : (mask?.[cell] ?? 1) * 255;
    });
  }
  if (settings.sampleFormat === FLOAT)
    mask?.forEach((isKnown, cell) => isKnown || samples.fill(NaN, cell * bands, (cell + 1) * bands));
  return new Uint8Array(samples.buffer);
}

/** TIFF's xz streams start with a filter of differences, which the library lacks. It is struck out, and undone here. */
async function unpackLzma(packed: Bytes, most: number): Promise<Bytes> {
  const header = packed.subarray(XZ_HEADER_BYTES, XZ_HEADER_BYTES + 12);
  const distance = header.subarray(0, 4).join() === XZ_DIFFERENCES ? header[4]! + 1 : 0;
  if (distance > 0 && header.length === 12) {
    header.set([0, ...header.subarray(5, 8), 0, 0, 0], 1);
    new DataView(packed.buffer).setInt32(header.byteOffset + 8, crc32.buf(header.subarray(0, 8)), true);
  }
  const { XzReadableStream } = (await import('xz-decompress')).default;
  const bytes = await gather(chunksOf(new XzReadableStream(new Blob([packed]).stream())), most, 'TIFF');
  for (let at = distance; distance > 0 && at < bytes.length; at++) bytes[at]! += bytes[at - distance]!;
  return bytes;
}

/** The tables that all blocks share are a JPEG of their own, with no picture. */
async function unpackJpeg(packed: Bytes, _: number, settings: Settings): Promise<Bytes> {
  const { columns, rows, channels, bits, jpegTables, isYCbCr } = settings;
  if (bits !== 8 || (channels !== 1 && channels !== 3)) failCompression('JPEG of this kind');
  const whole = jpegTables ? new Uint8Array(jpegTables.length + packed.length - 4) : packed;
  if (jpegTables) {
    whole.set(Uint8Array.from(jpegTables).subarray(0, -2));
    whole.set(packed.subarray(2), jpegTables.length - 2);
  }
  const { decode } = await import('jpeg-js');
  const maxResolutionInMP = (columns * rows + 1) / 1e6;
  const { width, data } = decode(whole, {
    useTArray: true,
    formatAsRGBA: false,
    colorTransform: isYCbCr,
    maxResolutionInMP,
  });
  if (width !== columns) failDamaged();
  return Uint8Array.from(channels === 3 ? data : data.filter((__, at) => at % 3 === 0));
}

function failCompression(name: string): never {
  fail('format', `It is compressed as ${name}, which cannot be read. ${ADVICE}`);
}

/** By the number in a file's Compression tag. */
const UNPACKERS: Readonly<Record<number, Unpack>> = {
  1: (packed) => packed,
  5: unpackLzw,
  7: unpackJpeg,
  8: unpackDeflate,
  32_773: unpackRuns,
  32_946: unpackDeflate,
  34_887: unpackLerc,
  34_925: unpackLzma,
  50_000: unpackZstandard,
};
const UNREAD: Readonly<Record<number, string>> = {
  2: 'a fax',
  3: 'a fax',
  4: 'a fax',
  50_001: 'WebP',
  50_002: 'JPEG XL',
};

export function unpackerFor(compression: number): Unpack {
  return UNPACKERS[compression] ?? failCompression(UNREAD[compression] ?? `kind ${compression}`);
}
