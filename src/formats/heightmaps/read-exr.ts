// The library trusts a file, and reads only channels of a few names. It is handed a checked copy for each channel.
import { FloatType, RedFormat } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { fail, GraphError, messageOf, quote } from '../../document/problems';
import { failDamaged, HALF, headerForChannel, readExrHeader, WHOLE_NUMBERS } from './exr-header';
import type { Channel, ExrHeader } from './exr-header';
import { failOverfull, inflate } from './inflate';
import { bytesOf, rangeOf, type Raster } from './raster';
import { flipRows } from './survey';

type Bytes = Uint8Array<ArrayBuffer>;

/** By the number in a file's header. `rows` is how many a block holds, where there are no tiles. */
const COMPRESSIONS = [
  { name: 'none', rows: 1 },
  { name: 'RLE', rows: 1 },
  { name: 'ZIP', rows: 1 },
  { name: 'ZIP', rows: 16 },
  { name: 'PIZ', rows: 32 },
  { name: 'PXR24', rows: 16 },
  { name: 'B44', rows: 32 },
  { name: 'B44', rows: 32 },
] as const;
const ADVICE = 'Save it again with ZIP compression.';
const MOST_HEADER_BYTES = 2 ** 20;
const MOST_BYTES = 2 ** 30 + 2 ** 20;
/** Each block takes the library some time, however small it is. The largest grid has this many tiles of 64 × 64. */
const MOST_BLOCKS = 129 ** 2;
/** B44 keeps at least 3 bytes of 16 samples. The library would go on past the end of less. */
const LEAST_B44_SHARE = 3 / 32;
/** The channels that may hold heights, the likeliest first. */
const HEIGHT_NAMES = [/(^|\.)(height|elevation)/i, /(^|\.)Y$/, /(^|\.)R$/, /(^|\.)V$/, /^(?!(.*\.)?A$)/, /^/];

const bytesOfSample = ({ type }: Channel): number => (type === HALF ? 2 : 4);

function lengthOfRuns(packed: Bytes): number {
  let length = 0;
  for (let at = 0; at < packed.length; at += packed[at]! > 127 ? 257 - packed[at]! : 2)
    length += packed[at]! > 127 ? 256 - packed[at]! : packed[at]! + 1;
  return length;
}

/** Each block of the full-sized picture, with its own header, once it is known to unpack to its size. */
async function checkedBlocks(
  bytes: Bytes,
  header: ExrHeader,
  compression: (typeof COMPRESSIONS)[number],
): Promise<Bytes[]> {
  const { width, height, top, channels, tile, end } = header;
  const [columns, rows] = tile ?? [width, compression.rows];
  const across = Math.ceil(width / columns);
  const count = across * Math.ceil(height / rows);
  if (count > MOST_BLOCKS) fail('limit', 'Its tiles are too small for its size. Save it again with no tiles.');
  const cellBytes = channels.reduce((sum, channel) => sum + bytesOfSample(channel), 0);
  const view = new DataView(bytes.buffer);
  const blocks: Bytes[] = [];
  let total = 0;
  for (let index = 0; index < count; index++) {
    const column = index % across;
    const row = Math.floor(index / across);
    const start = Number(view.getBigUint64(end + index * 8, true));
    const place = tile ? [column, row, 0, 0] : [top + row * rows];
    if (place.some((number, at) => view.getInt32(start + at * 4, true) !== number))
      failDamaged('a block is out of place');
    const first = start + place.length * 4 + 4;
    const length = view.getUint32(first - 4, true);
    total += length;
    if (first + length > bytes.length || total > bytes.length) failDamaged('it points past its own end');
    const packed = bytes.subarray(first, first + length);
    const size = Math.min(columns, width - column * columns) * Math.min(rows, height - row * rows) * cellBytes;
    blocks.push(bytes.subarray(start, first + length));
    // A block that packing would not make smaller is stored as it is.
    if (length === size || compression.name === 'PIZ') continue;
    if (compression.name === 'B44') {
      if (length < size * LEAST_B44_SHARE) failDamaged('a block holds too little data');
      continue;
    }
    if (compression.name === 'none') failDamaged('a block is of the wrong size');
    const unpacked =
      compression.name === 'RLE' ? lengthOfRuns(packed) : (await inflate([packed], size, 'OpenEXR file')).length;
    if (unpacked > size) failOverfull('OpenEXR file');
    if (unpacked < (compression.name === 'PXR24' ? size * 0.75 : size)) failDamaged('a block holds too little data');
  }
  return blocks;
}

async function readChannel(header: ExrHeader, blocks: readonly Bytes[], channel: Channel): Promise<Float32Array> {
  const copy = new Blob([headerForChannel(header, channel) as Bytes, new Uint8Array(blocks.length * 8), ...blocks]);
  const loader = new EXRLoader().setDataType(FloatType).setOutputFormat(RedFormat);
  const values = loader.parse(await copy.arrayBuffer()).data as Float32Array;
  // It gives the last row first, as textures have it.
  flipRows({ ...header, values });
  return values;
}

async function readPicture(file: Blob): Promise<Raster> {
  const header = readExrHeader(await bytesOf(file, 0, MOST_HEADER_BYTES));
  const { width, height, channels } = header;
  if (width * height * channels.reduce((sum, each) => sum + bytesOfSample(each), 0) > MOST_BYTES)
    fail('limit', 'Its channels unpack to over the limit of 1 GB. Save the heights alone.');
  const compression =
    COMPRESSIONS[header.compression] ??
    fail('format', `It is compressed as DWA, or in another way that cannot be read. ${ADVICE}`);
  const channel = HEIGHT_NAMES.flatMap((pattern) => channels.filter(({ name }) => pattern.test(name)))[0]!;
  if (channel.type === WHOLE_NUMBERS) fail('format', 'Its channel holds whole numbers. Save it again with floats.');
  const isMixed = channels.some(({ type }) => type !== channel.type);
  if (isMixed && (compression.name === 'PIZ' || compression.name === 'PXR24'))
    fail('format', `Channels of different types cannot be read under ${compression.name} compression. ${ADVICE}`);
  const blocks = await checkedBlocks(await bytesOf(file), header, compression);
  const values = await readChannel(header, blocks, channel);
  const alphaName = channel.name.replace(/[^.]*$/, 'A');
  const alpha = channels.find((each) => each !== channel && each.name === alphaName);
  const alphas = alpha && (await readChannel(header, blocks, alpha));
  // Some programs leave an alpha channel empty.
  if (alphas?.some((cover) => cover > 0)) alphas.forEach((cover, at) => cover > 0 || (values[at] = NaN));
  const { low, high } = rangeOf(values);
  return {
    format: `${bytesOfSample(channel) * 8}-bit OpenEXR`,
    width,
    height,
    values,
    // Terrain generators write floats from 0 to 1.
    isMetres: low < 0 || high > 1,
    reading: {},
    assumed: {},
    remarks: [
      ...(channels.length > (alpha ? 2 : 1) ? [`Its channel ${quote(channel.name)} was taken for the heights.`] : []),
      ...(compression.name === 'B44' && channel.type === HALF ? ['It is compressed as B44, which blurs heights.'] : []),
    ],
  };
}

export async function readExr(file: Blob): Promise<Raster> {
  try {
    return await readPicture(file);
  } catch (error) {
    if (error instanceof GraphError) throw error;
    return failDamaged(error instanceof RangeError ? 'it points past its own end' : messageOf(error));
  }
}
