import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { fail, GraphError, messageOf } from '../../document/problems';
import { systemOfKeys } from './geo-keys';
import { rasterOfPixels } from './pixels';
import { bytesOf, checkSides, failCutOff, type Raster, type ReadOptions, type Survey, type Transform } from './raster';
import { failLost, openBands } from './tiff-bands';
import { UNSIGNED } from './tiff-samples';

const RGB = 2;
const PALETTE = 3;
const YCBCR = 6;
const JPEG = 7;
/** In ExtraSamples. */
const ALPHAS = [1, 2];
/** In NewSubfileType. That of an overview has another bit too. */
const MASK = 4;
const PAGE = 2;
/** Enough for every overview of the largest grid, and for the mask of each. */
const MOST_PICTURES = 32;
/** The library asks for up to this many bytes before it knows how long a directory is. */
const READ_AHEAD = 8192;

interface Slice {
  readonly offset: number;
  readonly length: number;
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

async function surveyOf(image: GeoTIFFImage): Promise<Survey> {
  const directory = image.getFileDirectory();
  const [across, down = 0, zScale = 0] = directory.getValue('ModelPixelScale') ?? [];
  const [column = 0, row = 0, level = 0, x = 0, y = 0, z = 0] = directory.getValue('ModelTiepoint') ?? [];
  const matrix = directory.getValue('ModelTransformation');
  const transform = across
    ? ([x - column * across, across, 0, y + row * Math.abs(down), 0, -Math.abs(down)] as const)
    : matrix && ([3, 0, 1, 7, 4, 5].map((at) => matrix[at]) as unknown as Transform);
  const keys = image.getGeoKeys() ?? {};
  const stored = (await image.getGDALMetadata(0)) ?? {};
  // With a vertical system, GDAL keeps the scale and the offset beside the size of a cell.
  const hasZ = zScale !== 0 && (keys.VerticalCSTypeGeoKey ?? keys.VerticalUnitsGeoKey) !== undefined;
  return {
    transform,
    system: systemOfKeys(keys),
    scale: Number(stored.SCALE) || (hasZ ? zScale : 1),
    offset: Number(stored.OFFSET) || (hasZ ? z - level * zScale : 0),
    unitName: stored.UNITTYPE as string | undefined,
  };
}

async function alphaBandOf(image: GeoTIFFImage): Promise<number | undefined> {
  const extras = Array.from((await image.getFileDirectory().loadValue('ExtraSamples')) ?? [], Number);
  const index = extras.findIndex((kind) => ALPHAS.includes(kind));
  const band = image.getSamplesPerPixel() - extras.length + index;
  return index >= 0 && band > 0 ? band : undefined;
}

async function readImage(image: GeoTIFFImage, file: Blob, wanted: ReadOptions): Promise<Raster> {
  const width = image.getWidth();
  const height = image.getHeight();
  checkSides(width, height);
  const readBands = await openBands(image, file);
  const survey = await surveyOf(image);
  const alpha = await alphaBandOf(image);
  const bits = image.getBitsPerSample();
  const directory = image.getFileDirectory();
  const colours = directory.getValue('PhotometricInterpretation');
  const isUnsigned = image.getSampleFormat() === UNSIGNED;
  const bands = image.getSamplesPerPixel() - (alpha ? 1 : 0);
  const remarks = directory.getValue('Compression') === JPEG ? ['It is compressed as JPEG, which blurs heights.'] : [];
  if ((colours === RGB || colours === YCBCR) && bands >= 3 && bits <= 16 && isUnsigned) {
    const channels = alpha ? 4 : 3;
    const data = new (bits > 8 ? Uint16Array : Uint8Array)(width * height * channels);
    await readBands(alpha ? [0, 1, 2, alpha] : [0, 1, 2], (cell, value, band) => {
      data[cell * channels + Math.min(band, 3)] = value;
    });
    const raster = rasterOfPixels({ width, height, bits, channels, data }, 'TIFF', wanted);
    const noData = (raster.isMetres ? undefined : image.getGDALNoData()) ?? 'none';
    return { ...raster, reading: { ...raster.reading, noData }, survey, remarks };
  }

  const values = new Float32Array(width * height);
  await readBands(alpha ? [0, alpha] : [0], (cell, value, band) => {
    if (band === 0) values[cell] = value;
    else if (value === 0) values[cell] = NaN;
  });
  if (bands > 1) remarks.push(`Only the first of its ${bands} bands was read.`);
  if (colours === PALETTE) remarks.push('Its numbers were read, and not the colours of its palette.');
  return {
    format: `${bits}-bit ${survey.transform ? 'GeoTIFF' : 'TIFF'}`,
    width,
    height,
    values,
    // Whole numbers with no place on Earth are the greys of a picture.
    isMetres: survey.transform !== undefined || !isUnsigned,
    survey,
    reading: { noData: image.getGDALNoData() ?? undefined },
    assumed: {},
    remarks,
  };
}

/** Takes the data from each cell where the mask has 0. */
async function applyMask(mask: GeoTIFFImage, file: Blob, { width, height, values }: Raster): Promise<void> {
  if (mask.getWidth() !== width || mask.getHeight() !== height)
    fail('format', 'Its mask is of another size than it is.');
  const readBands = await openBands(mask, file);
  await readBands([0], (cell, value) => {
    if (value === 0) values[cell] = NaN;
  });
}

async function picturesOf(tiff: GeoTIFF): Promise<GeoTIFFImage[]> {
  const pictures = [await tiff.getImage()];
  while (pictures.length < MOST_PICTURES && pictures.at(-1)!.getFileDirectory().nextIFDByteOffset !== 0)
    pictures.push(await tiff.getImage(pictures.length));
  return pictures;
}

async function withTiff<T>(file: Blob, read: (tiff: GeoTIFF) => Promise<T>): Promise<T> {
  try {
    return await read(await open(file));
  } catch (error) {
    if (error instanceof GraphError) throw error;
    return fail('format', `The TIFF is cut off, damaged, or of a kind that cannot be read (${messageOf(error)}).`);
  }
}

export function readGeoTiff(file: Blob, wanted: ReadOptions): Promise<Raster> {
  return withTiff(file, async (tiff) => {
    const raster = await readImage(await tiff.getImage(), file, wanted);
    let hasPages = false;
    for (const picture of (await picturesOf(tiff)).slice(1)) {
      const kind = Number((await picture.getFileDirectory().loadValue('NewSubfileType')) ?? 0);
      if (kind === MASK && !hasPages) {
        await applyMask(picture, file, raster);
        break;
      }
      hasPages ||= kind === 0 || kind === PAGE;
    }
    return hasPages ? { ...raster, remarks: [...raster.remarks!, 'Only the first of its pages was read.'] } : raster;
  });
}

/** The .msk that GDAL writes beside a file. */
export function applyMaskFile(file: Blob, raster: Raster): Promise<void> {
  return withTiff(file, async (tiff) => applyMask(await tiff.getImage(), file, raster));
}
