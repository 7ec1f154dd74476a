// A canvas loses 16-bit depth, and the libraries inflate without a bound, so this reads PNG itself.
import { fail } from '../../document/problems';
import { inflate } from './inflate';
import { rasterOfPixels, type Pixels } from './pixels';
import { paeth, pngChunksIn } from './png-chunks';
import { bytesOf, checkSides, failCutOff, type Raster, type ReadOptions } from './raster';
import { scaleTextAmong } from './scale-file';

const HEADER_BYTES = 33;
const PALETTE = 3;
/** By colour type. */
const CHANNELS = [1, undefined, 3, 1, 2, undefined, 4];
/** The most that deflate can shrink anything by. */
const BEST_RATIO = 1032;
/** The first column and row of each pass of an interlaced picture, and its steps. */
// prettier-ignore
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]] as const;

type Header = Omit<Pixels, 'data'> & { readonly colourType: number; readonly isInterlaced: boolean };

function readHeader(bytes: Uint8Array<ArrayBuffer>): Header {
  if (bytes.length < HEADER_BYTES) failCutOff('the PNG stops inside its header');
  const view = new DataView(bytes.buffer);
  const width = view.getUint32(16);
  const height = view.getUint32(20);
  const bits = bytes[24]!;
  const colourType = bytes[25]!;
  const channels = CHANNELS[colourType];
  const depths = colourType === 0 ? [1, 2, 4, 8, 16] : colourType === PALETTE ? [1, 2, 4, 8] : [8, 16];
  if (String.fromCharCode(...bytes.subarray(12, 16)) !== 'IHDR' || !channels || !depths.includes(bits))
    fail('format', 'The PNG is damaged: its header makes no sense.');
  checkSides(width, height);
  return { width, height, channels, bits, colourType, isInterlaced: bytes[28] === 1 };
}

async function unpack(parts: Uint8Array<ArrayBuffer>[], length: number): Promise<Uint8Array> {
  const packed = parts.reduce((sum, part) => sum + part.length, 0);
  const bytes = packed * BEST_RATIO < length ? undefined : await inflate(parts, length, 'PNG');
  return bytes?.length === length ? bytes : failCutOff('the PNG holds too little data for its size');
}

function unfilter(filter: number, line: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) fail('format', 'The PNG is damaged: a row has an unknown filter.');
  for (let at = 0; filter > 0 && at < line.length; at++) {
    const left = at < step ? 0 : line[at - step]!;
    if (filter === 4) line[at]! += paeth(left, above[at]!, at < step ? 0 : above[at - step]!);
    else line[at]! += filter === 1 ? left : filter === 2 ? above[at]! : (left + above[at]!) >> 1;
  }
}

async function readSamples(header: Header, parts: Uint8Array<ArrayBuffer>[]): Promise<Pixels['data']> {
  const { width, height, channels, bits } = header;
  const passes = (header.isInterlaced ? ADAM7 : ([[0, 0, 1, 1]] as const))
    .map(([left, top, across, down]) => {
      const columns = Math.ceil((width - left) / across);
      const rows = Math.ceil((height - top) / down);
      return { left, top, across, down, columns, rows, length: Math.ceil((columns * channels * bits) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const unpackedLength = passes.reduce((sum, { rows, length }) => sum + rows * (length + 1), 0);
  const bytes = await unpack(parts, unpackedLength);
  const data = new (bits === 16 ? Uint16Array : Uint8Array)(width * height * channels);
  let start = 0;
  for (const { left, top, across, down, columns, rows, length } of passes) {
    let above: Uint8Array = new Uint8Array(length);
    for (let row = 0; row < rows; row++, start += length + 1) {
      const line = bytes.subarray(start + 1, start + 1 + length);
      unfilter(bytes[start]!, line, above, Math.ceil((channels * bits) / 8));
      above = line;
      for (let column = 0, bit = 0; column < columns; column++) {
        const first = ((top + row * down) * width + left + column * across) * channels;
        for (let channel = 0; channel < channels; channel++, bit += bits) {
          const byte = line[bit >> 3]!;
          data[first + channel] =
            bits === 16 ? (byte << 8) | line[(bit >> 3) + 1]! : (byte >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
        }
      }
    }
  }
  return data;
}

function throughPalette(pixels: Pixels, palette: Uint8Array | undefined, alphas: Uint8Array | undefined): Pixels {
  if (!palette) fail('format', 'The PNG is damaged: its palette is missing.');
  const data = new Uint8Array(pixels.data.length * 4).map((_, at) => {
    const entry = pixels.data[at >> 2]!;
    return at % 4 < 3 ? palette[entry * 3 + (at % 4)]! : (alphas?.[entry] ?? 255);
  });
  return { ...pixels, channels: 4, bits: 8, data };
}

/** Its colours, and not its heights. */
export async function readPngPixels(file: Blob): Promise<Pixels> {
  const header = readHeader(await bytesOf(file, 0, HEADER_BYTES));
  const { IDAT, PLTE, tRNS } = pngChunksIn(await bytesOf(file));
  const pixels = { ...header, data: await readSamples(header, IDAT) };
  return header.colourType === PALETTE ? throughPalette(pixels, PLTE[0], tRNS[0]) : pixels;
}

export async function readPng(file: Blob, wanted: ReadOptions): Promise<Raster> {
  const header = readHeader(await bytesOf(file, 0, HEADER_BYTES));
  const chunks = pngChunksIn(await bytesOf(file));
  return { ...(await readLevels(header, chunks, wanted)), scaleText: scaleTextAmong(chunks.tEXt) };
}

async function readLevels(
  header: Header,
  { IDAT, PLTE, tRNS }: ReturnType<typeof pngChunksIn>,
  wanted: ReadOptions,
): Promise<Raster> {
  const pixels = { ...header, data: await readSamples(header, IDAT) };
  if (header.colourType === PALETTE) return rasterOfPixels(throughPalette(pixels, PLTE[0], tRNS[0]), 'PNG', wanted);
  const raster = rasterOfPixels(pixels, 'PNG', wanted);
  // One grey or one colour may be named as clear, which is how GDAL writes its no-data value.
  const { channels, data } = pixels;
  const named = tRNS[0]?.length === channels * 2 ? tRNS[0] : undefined;
  if (!named) return raster;
  const clear = Array.from({ length: channels }, (_, channel) => named[channel * 2]! * 256 + named[channel * 2 + 1]!);
  if (channels === 1) return { ...raster, reading: { noData: clear[0] } };
  const values = raster.values.map((value, index) =>
    clear.every((level, channel) => data[index * channels + channel] === level) ? NaN : value,
  );
  return { ...raster, values };
}
