import type { GeoTIFFImage } from 'geotiff';
import { fail } from '../../document/problems';
import { bytesOf, failCutOff } from './raster';
import { unpackerFor } from './tiff-decoders';
import { rowBytesOf, sampleReaderFor, undoPredictor, type BlockLayout } from './tiff-samples';

const MOST_BANDS = 16;
const BAND_BY_BAND = 2;
const YCBCR = 6;
const JPEG = 7;
/** Unpacked: what all blocks may come to, which holds the largest grid in doubles, and what may lie past the edges. */
const MOST_BYTES = 2 ** 30;
const SPARE_BYTES = 2 ** 26;
/** The largest grid in the smallest tiles that TIFF allows. */
const MOST_BLOCKS = 513 ** 2;

export function failLost(): never {
  fail('format', 'The TIFF is cut off or damaged: it does not say where all of its data lies.');
}

/** Takes the sample of a band in a cell, which is counted along the rows. */
export type TakeSample = (cell: number, value: number, band: number) => void;

/** A picture's strips or tiles, checked against the file's length and the limits before any is unpacked. */
export async function openBands(
  image: GeoTIFFImage,
  file: Blob,
): Promise<(bands: readonly number[], take: TakeSample) => Promise<void>> {
  const directory = image.getFileDirectory();
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const listOf = async (tag: `${typeof kind}${'Offsets' | 'ByteCounts'}`): Promise<number[]> =>
    Array.from((await directory.loadValue(tag)) ?? failLost(), Number);
  const starts = await listOf(`${kind}Offsets`);
  const lengths = await listOf(`${kind}ByteCounts`);
  if (![...starts, ...lengths].every((number) => Number.isInteger(number) && number >= 0)) failLost();
  if (starts.some((start, index) => start + lengths[index]! > file.size))
    failCutOff('the TIFF points past its own end');
  const bandCount = image.getSamplesPerPixel();
  if (bandCount > MOST_BANDS) fail('limit', `It has over the limit of ${MOST_BANDS} bands.`);
  const planes = image.planarConfiguration === BAND_BY_BAND ? bandCount : 1;
  const layout: BlockLayout = {
    columns: image.getTileWidth(),
    rows: image.getTileHeight(),
    channels: bandCount / planes,
    bits: image.getBitsPerSample() || 1,
    sampleFormat: image.getSampleFormat(),
    isLittle: image.littleEndian,
    predictor: (await directory.loadValue('Predictor')) || 1,
  };
  const { columns, rows, channels, bits } = layout;
  const width = image.getWidth();
  const height = image.getHeight();
  const across = Math.ceil(width / columns);
  const blocks = across * Math.ceil(height / rows);
  const rowBytes = rowBytesOf(layout);
  const isWhole = [columns, rows, channels, bits].every((count) => Number.isInteger(count) && count > 0);
  if (!isWhole || blocks > MOST_BLOCKS || Math.min(starts.length, lengths.length) < blocks * planes) failLost();
  const unpacked = blocks * planes * rowBytes * rows;
  if (unpacked > (width * height * bandCount * bits) / 2 + SPARE_BYTES)
    fail('format', 'The TIFF is damaged: its tiles are far larger than its picture.');
  if (unpacked > MOST_BYTES) fail('limit', 'Its bands unpack to over the limit of 1 GB. Save the heights alone.');
  // Blocks may share their data, and each would be read afresh.
  if (lengths.reduce((sum, length) => sum + length) > file.size + unpacked) failLost();
  if (Array.from(directory.getValue('BitsPerSample') ?? []).some((each) => each !== bits))
    fail('format', 'Its bands have samples of different sizes. Save the heights alone.');
  const compression = directory.getValue('Compression') || 1;
  const isYCbCr = directory.getValue('PhotometricInterpretation') === YCBCR;
  if (isYCbCr && compression !== JPEG) fail('format', 'Its colours are YCbCr, which cannot be read. Save it as grey.');
  const unpack = unpackerFor(compression);
  const sampleAt = sampleReaderFor(layout);
  const settings = {
    ...layout,
    isYCbCr,
    lercPacking: (await directory.loadValue('LercParameters'))?.[1],
    jpegTables: await directory.loadValue('JPEGTables'),
  };
  // GDAL leaves out a block that holds nothing else.
  const blank = image.getGDALNoData() ?? 0;

  const readBlock = async (index: number, rowsUsed: number): Promise<DataView | undefined> => {
    if (lengths[index] === 0) return undefined;
    const packed = await bytesOf(file, starts[index], starts[index]! + lengths[index]!);
    const bytes = await unpack(packed, rowBytes * rows, settings);
    if (bytes.length < rowBytes * rowsUsed) failCutOff('a part of the TIFF holds too little data for its size');
    for (let row = 0; row < rowsUsed; row++)
      undoPredictor(bytes.subarray(row * rowBytes, (row + 1) * rowBytes), layout);
    return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  };
  return async (bands, take) => {
    for (let block = 0; block < blocks; block++) {
      const left = (block % across) * columns;
      const top = Math.floor(block / across) * rows;
      const columnsUsed = Math.min(columns, width - left);
      const rowsUsed = Math.min(rows, height - top);
      const shared = planes === 1 ? await readBlock(block, rowsUsed) : undefined;
      for (const band of bands) {
        const view = planes === 1 ? shared : await readBlock(band * blocks + block, rowsUsed);
        const channel = planes === 1 ? band : 0;
        for (let row = 0; row < rowsUsed; row++)
          for (let column = 0; column < columnsUsed; column++) {
            const value = view ? sampleAt(view, row * rowBytes, column * channels + channel) : blank;
            take((top + row) * width + left + column, value, band);
          }
      }
    }
  };
}
