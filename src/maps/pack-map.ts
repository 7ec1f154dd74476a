import { formatCount } from '../document/limits';
import { packHeights, TOP_LEVEL } from '../document/packed-heights';
import { fail } from '../document/problems';
import type { Pair } from '../document/types';
import { fillHoles, resample, type Grid } from '../formats/heightmaps/no-data';
import type { Unpacked } from '../formats/heightmaps/archive';
import { isRawName } from '../formats/heightmaps/names';
import { bytesOf, rangeOf, type Raster, type ReadOptions } from '../formats/heightmaps/raster';
import { readHeightmap } from '../formats/heightmaps/read';
import { metresOf, MOST_SCALE_BYTES, readScale, scaleFileName, type Scale } from '../formats/heightmaps/scale-file';
import type { Beside } from '../formats/heightmaps/side-files';
import { clamp } from '../geometry/clamp';
import type { EmbeddedFile } from '../sdk/ports';

/** The left, top, right and bottom of a part of a map, as shares of its sides. */
export type Crop = readonly [number, number, number, number];
export const WHOLE: Crop = [0, 0, 1, 1];
/** The most samples a side that a Terrain shows. */
export const USUAL_SIDE = 2049;

/** A heightmap that has been read, with the scale that lay beside it or inside it. */
export interface LoadedHeightmap {
  readonly name: string;
  readonly raster: Raster;
  readonly scale: Scale | undefined;
  readonly isScaleInside?: boolean;
}

/** What is known of a map's size. */
export interface MapMeasures {
  /** Along x and z: in metres where `isMeasured`, and otherwise in the file's cells. */
  readonly size: Pair;
  readonly isMeasured: boolean;
  /** The lowest and highest in metres, where the file tells. */
  readonly range: Pair | undefined;
  /** Whether its heights are those of one of our worlds, and not altitudes above the sea. */
  readonly isOurs: boolean;
}

/** A heightmap as a graph holds it. */
export interface PackedMap extends MapMeasures {
  readonly file: EmbeddedFile;
  readonly columns: number;
  readonly rows: number;
  readonly remarks: readonly string[];
}

/** The heightmap in a zip or a gzip, or else the file itself. */
async function unpacked(file: Blob, name: string, beside: Beside | undefined): Promise<Unpacked> {
  const start = (await bytesOf(file, 0, 4)).join();
  const isZip = start === '80,75,3,4';
  // A RAW file may start with anything.
  if (isRawName(name) || !(isZip || start.startsWith('31,139,8,'))) return { file, name, beside };
  const { gunzipHeightmap, unzipHeightmap } = await import('../formats/heightmaps/archive');
  return isZip ? unzipHeightmap(file) : { ...(await gunzipHeightmap(file, name)), beside };
}

async function scaleBeside({ name, beside }: Unpacked): Promise<Scale | undefined> {
  const file = await beside?.(scaleFileName(name));
  return file && file.size <= MOST_SCALE_BYTES ? readScale(await bytesOf(file)) : undefined;
}

/** With no scale given, it looks for one beside the heightmap, and then inside it. */
export async function loadHeightmap(
  given: Blob,
  givenName: string,
  givenScale: Scale | undefined,
  wanted: ReadOptions,
  beside?: Beside,
): Promise<LoadedHeightmap> {
  const source = await unpacked(given, givenName, beside);
  const { file, name } = source;
  const scale = givenScale ?? (await scaleBeside(source));
  const { sample = scale?.sample, byteOrder = scale?.byteOrder, columns = scale?.columns } = wanted;
  const { firstRow = scale && (scale.firstRow === 'highest z' ? 'south' : 'north') } = wanted;
  const units = scale && ({ cellUnit: 'm', heightUnit: scale.topLevel ? undefined : 'm' } as const);
  const reading = { ...wanted, ...units, sample, byteOrder, columns, firstRow };
  const raster = await readHeightmap(file, name, reading, source.beside);
  if (scale && raster.reading.columns && !wanted.columns && raster.height < scale.rows)
    fail('format', `The file is cut off: it has ${raster.height} of the ${scale.rows} rows that its scale file gives.`);
  // What a scale gives is no longer a choice.
  if (scale)
    return {
      name,
      raster: { ...raster, reading: { ...raster.reading, cellUnit: undefined, heightUnit: undefined } },
      scale,
    };
  const inner = raster.scaleText && !raster.isMetres ? readScale(raster.scaleText) : undefined;
  return { name, raster, scale: inner, isScaleInside: inner !== undefined };
}

const figure = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 6 });

/** In metres, where the file tells. */
export function sizeOf({ raster: { width, height, cell }, scale }: LoadedHeightmap): Pair | undefined {
  return scale?.size ?? (cell && [cell[0] * (width - 1), cell[1] * (height - 1)]);
}

function inMetres({ raster, scale }: LoadedHeightmap, low: number, high: number): Pair | undefined {
  if (scale) return [metresOf(low, scale, raster), metresOf(high, scale, raster)];
  return raster.isMetres ? [low, high] : undefined;
}

/** What is known of the size of the whole of it. */
export function measuresOf(heightmap: LoadedHeightmap): MapMeasures {
  const { raster, scale } = heightmap;
  const { low, high } = rangeOf(raster.values);
  const size = sizeOf(heightmap);
  return {
    size: size ?? [raster.width - 1, raster.height - 1],
    isMeasured: size !== undefined,
    range: inMetres(heightmap, low, high),
    isOurs: scale !== undefined,
  };
}

/** What was found in the file, a sentence each. */
export function describeHeightmap(heightmap: LoadedHeightmap): string[] {
  const { raster, scale } = heightmap;
  const { format, width, height, values, remarks = [] } = raster;
  const { low, high, missing } = rangeOf(values);
  const size = sizeOf(heightmap);
  const metres = inMetres(heightmap, low, high);
  const over = size ? ` over ${size.map((side) => figure(Math.round(side * 10) / 10)).join(' × ')} m` : '';
  const span = metres ? `heights ${metres.map(figure).join(' to ')} m` : `levels ${figure(low)} to ${figure(high)}`;
  const gaps = `${formatCount(missing)} of ${formatCount(values.length)} cells have no data`;
  return [
    `${format}, ${formatCount(width)} × ${formatCount(height)} samples${over}, ${span}.`,
    ...(scale ? [`Its scale comes from ${heightmap.isScaleInside ? 'inside it' : 'the file beside it'}.`] : []),
    ...(scale && (scale.columns !== width || scale.rows !== height)
      ? [
          `That was written for ${formatCount(scale.columns)} × ${formatCount(scale.rows)} samples, so the size is wrong if the map was cropped.`,
        ]
      : []),
    ...(missing > 0 ? [`${gaps}. They are filled from those around them, and left out of the height range.`] : []),
    ...remarks,
  ];
}

/** A square of a third of the map, round its highest point. */
export function cropRoundPeak(heightmap: LoadedHeightmap): Crop {
  const { width, height, values } = heightmap.raster;
  const peak = values.indexOf(rangeOf(values).high);
  const size = sizeOf(heightmap) ?? [width, height];
  const [across, down] = size.map((side) => Math.min(...size) / 3 / side) as [number, number];
  const start = (share: number, span: number): number => clamp(share - span / 2, 0, 1 - span);
  const left = start((peak % width) / (width - 1), across);
  const top = start(Math.floor(peak / width) / (height - 1), down);
  return [left, top, left + across, top + down];
}

function crop({ width, height, values }: Grid, [left, top, right, bottom]: Crop): Grid {
  const span = (count: number, from: number, to: number): Pair => {
    const first = Math.min(Math.round(from * (count - 1)), count - 2);
    return [first, Math.max(Math.round(to * (count - 1)) - first + 1, 2)];
  };
  const [firstColumn, columns] = span(width, left, right);
  const [firstRow, rows] = span(height, top, bottom);
  if (columns === width && rows === height) return { width, height, values };
  const cut = new Float32Array(columns * rows);
  for (let row = 0, at = firstRow * width + firstColumn; row < rows; row++, at += width)
    cut.set(values.subarray(at, at + columns), row * columns);
  return { width: columns, height: rows, values: cut };
}

/** Steps are powers of two, so that whole numbers of up to 16 bits are kept exactly. */
function levelsOf(values: Float32Array, low: number, high: number, isMetres: boolean): Float32Array {
  const span = high - low || 1;
  const wanted = Math.floor(Math.log2(Math.min(span / 65_535, isMetres ? 0.01 : Infinity)));
  const step = 2 ** Math.max(wanted, Math.ceil(Math.log2(span / TOP_LEVEL)));
  const levels = values.map((value) => Math.round((clamp(value, low, high) - low) / step));
  // Low bits that are always zero would only make the graph bigger.
  const used = levels.reduce((bits, level) => bits | level, TOP_LEVEL);
  return levels.map((level) => level / (used & -used));
}

/** Cuts a piece out, thins it to at most `side` samples a side, fills its holes and packs it. */
export function packMap(heightmap: LoadedHeightmap, piece: Crop = WHOLE, side = USUAL_SIDE): PackedMap {
  const { name, raster, scale } = heightmap;
  const cut = crop(raster, piece);
  const width = Math.min(cut.width, side);
  const height = Math.min(cut.height, side);
  const isThinned = width < cut.width || height < cut.height;
  const grid = isThinned ? resample(cut, width, height) : { ...cut, values: cut.values.slice() };
  const { low, high } = rangeOf(grid.values);
  if (low > high) fail('format', 'None of the cells of this piece has data.');
  fillHoles(grid);
  const levels = levelsOf(grid.values, low, high, raster.isMetres);
  const size = sizeOf(heightmap);
  const [across, down] = size ?? [raster.width - 1, raster.height - 1];
  return {
    file: { name, data: packHeights({ width, height, levels }) },
    columns: width,
    rows: height,
    size: [(across * (cut.width - 1)) / (raster.width - 1), (down * (cut.height - 1)) / (raster.height - 1)],
    isMeasured: size !== undefined,
    range: inMetres(heightmap, low, high),
    isOurs: scale !== undefined,
    remarks: isThinned ? [`The graph keeps ${formatCount(width)} × ${formatCount(height)} of its samples.`] : [],
  };
}
