import { GeoTIFF, type GeoTIFFImage, type Pool } from 'geotiff';
import { fail, GraphError, messageOf } from '../../document/problems';
import type { Pair } from '../../document/types';
import { rasterOfPixels } from './pixels';
import { bytesOf, cellFromDegrees, checkSides, failCutOff, type Raster, type ReadOptions } from './raster';
import { boundedDecoders } from './tiff-decoders';

/** By EPSG's codes for the foot and the US survey foot. */
const METRES_IN: Readonly<Record<number, number>> = { 9002: 0.3048, 9003: 1200 / 3937 };
const GEOGRAPHIC = 2;
const WEB_MERCATOR = 3857;
const EARTH_RADIUS = 6_378_137;
const RGB = 2;
const UNSIGNED = 1;
const MOST_BANDS = 16;
/** The library asks for up to this many bytes before it knows how long a directory is. */
const READ_AHEAD = 8192;
/** Unpacked: what all blocks may come to, which holds the largest grid in doubles, and what may lie past the edges. */
const MOST_BYTES = 2 ** 30;
const SPARE_BYTES = 2 ** 26;

interface Slice {
  readonly offset: number;
  readonly length: number;
}

function failLost(): never {
  fail('format', 'The TIFF is cut off or damaged: it does not say where all of its data lies.');
}

/** Reads only the parts that are asked for, so that a huge file is refused from its header. */
function open(file: Blob): Promise<GeoTIFF> {
  const fetchSlice = async ({ offset, length }: Slice): Promise<Slice & { data: ArrayBuffer }> => {
    // Node aborts on a slice that is not of whole numbers.
    if (![offset, length].every((number) => Number.isInteger(number) && number >= 0)) failLost();
    if (offset >= file.size || offset + length > file.size + READ_AHEAD) failCutOff('the TIFF points past its own end');
    return { offset, length, data: (await bytesOf(file, offset, offset + length)).buffer };
  };
  return GeoTIFF.fromSource({
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    fileSize: file.size,
    close: async () => {},
  });
}

/** Returns the bytes of one block, unpacked. */
async function checkBlocks(image: GeoTIFFImage, fileSize: number): Promise<number> {
  const directory = image.getFileDirectory();
  const kind = image.isTiled ? 'Tile' : 'Strip';
  const [starts, lengths] = await Promise.all([
    directory.loadValue(`${kind}Offsets`),
    directory.loadValue(`${kind}ByteCounts`),
  ]);
  if (!starts || !lengths) failLost();
  if (Array.from(starts, Number).some((start, index) => start + Number(lengths[index]) > fileSize))
    failCutOff('the TIFF points past its own end');
  if (image.getSamplesPerPixel() > MOST_BANDS) fail('limit', `It has over the limit of ${MOST_BANDS} bands.`);
  const width = image.getWidth();
  const height = image.getHeight();
  const across = image.getTileWidth();
  const down = image.getTileHeight();
  const cellBytes = image.getBytesPerPixel();
  const blocks = Math.ceil(width / across) * Math.ceil(height / down);
  const blockBytes = across * down * cellBytes;
  if (!(blockBytes > 0) || Math.min(starts.length, lengths.length) < blocks) failLost();
  const unpacked = blocks * blockBytes;
  if (unpacked > 4 * width * height * cellBytes + SPARE_BYTES)
    fail('format', 'The TIFF is damaged: its tiles are far larger than its picture.');
  if (unpacked > MOST_BYTES) fail('limit', 'Its bands unpack to over the limit of 1 GB. Save the heights alone.');
  // Blocks may share their data, and each would be read afresh.
  if (Array.from(lengths, Number).reduce((sum, length) => sum + length) > fileSize + unpacked) failLost();
  return blockBytes;
}

function cellOf(image: GeoTIFFImage): Pair | undefined {
  const directory = image.getFileDirectory();
  if (!directory.hasTag('ModelPixelScale') && !directory.hasTag('ModelTransformation')) return undefined;
  const [across, down] = image.getResolution().map(Math.abs) as [number, number];
  const keys = image.getGeoKeys() ?? {};
  const middle = (): number => image.getOrigin()[1]! + (image.getResolution()[1]! * image.getHeight()) / 2;
  const scale =
    keys.ProjectedCSTypeGeoKey === WEB_MERCATOR
      ? 1 / Math.cosh(middle() / EARTH_RADIUS)
      : (METRES_IN[keys.ProjLinearUnitsGeoKey as number] ?? 1);
  const cell: Pair =
    keys.GTModelTypeGeoKey === GEOGRAPHIC ? cellFromDegrees([across, down], middle()) : [across * scale, down * scale];
  return cell.every((side) => side > 0 && Number.isFinite(side)) ? cell : undefined;
}

async function readBand(image: GeoTIFFImage, pool: Pool, cell: Pair | undefined, wanted: ReadOptions): Promise<Raster> {
  const [band] = await image.readRasters({ samples: [0], pool });
  const values = band instanceof Float32Array ? band : Float32Array.from(band!);
  const keys = image.getGeoKeys() ?? {};
  const stored = (await image.getGDALMetadata(0)) ?? {};
  const isFeet = /^(ft|feet|foot|us survey foot)$/i.test(String(stored.UNITTYPE));
  const unit = METRES_IN[keys.VerticalUnitsGeoKey as number] ?? (isFeet ? 0.3048 : 1);
  const scale = (Number(stored.SCALE) || 1) * unit;
  const offset = (Number(stored.OFFSET) || 0) * unit;
  const noData = image.getGDALNoData() ?? undefined;
  const isScaled = scale !== 1 || offset !== 0;
  if (isScaled) {
    // The mark is one of the stored numbers, so it has to be found before they change.
    const mark = Math.fround(Number(wanted.noData ?? noData));
    values.forEach((value, at) => (values[at] = value === mark ? NaN : value * scale + offset));
  }
  const remarks = [
    unit !== 1 && 'Its heights are in feet, and were turned into metres.',
    unit === 1 &&
      METRES_IN[keys.ProjLinearUnitsGeoKey as number] &&
      'Its cells are in feet. Its heights were taken for metres.',
    image.getSamplesPerPixel() > 1 && 'Only its first band was read.',
  ].filter((remark) => typeof remark === 'string');
  return {
    format: `${image.getBitsPerSample()}-bit ${cell ? 'GeoTIFF' : 'TIFF'}`,
    width: image.getWidth(),
    height: image.getHeight(),
    values,
    // Whole numbers with no place on Earth are the greys of a picture.
    isMetres: cell !== undefined || isScaled || image.getSampleFormat() !== UNSIGNED,
    reading: { noData: isScaled ? 'none' : noData },
    assumed: {},
    remarks,
  };
}

async function readImage(image: GeoTIFFImage, fileSize: number, wanted: ReadOptions): Promise<Raster> {
  const width = image.getWidth();
  const height = image.getHeight();
  checkSides(width, height);
  const compression = image.getFileDirectory().getValue('Compression') || 1;
  const pool = boundedDecoders(compression, await checkBlocks(image, fileSize));
  const cell = cellOf(image);
  const bits = image.getBitsPerSample();
  const isColour = image.getFileDirectory().getValue('PhotometricInterpretation') === RGB;
  if (!isColour || bits > 16 || image.getSampleFormat() !== UNSIGNED)
    return { ...(await readBand(image, pool, cell, wanted)), cell };
  const samples = [0, 1, 2, 3].slice(0, image.getSamplesPerPixel());
  const data = (await image.readRasters({ samples, interleave: true, pool })) as Uint8Array | Uint16Array;
  return { ...rasterOfPixels({ width, height, bits, channels: samples.length, data }, 'TIFF', wanted), cell };
}

export async function readGeoTiff(file: Blob, wanted: ReadOptions): Promise<Raster> {
  try {
    return await readImage(await (await open(file)).getImage(), file.size, wanted);
  } catch (error) {
    if (error instanceof GraphError) throw error;
    return fail('format', `The TIFF is cut off, damaged, or of a kind that cannot be read (${messageOf(error)}).`);
  }
}
