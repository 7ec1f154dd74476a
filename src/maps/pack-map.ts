import { formatCount } from '../document/limits';
import { packHeights, TOP_LEVEL } from '../document/packed-heights';
import { fail } from '../document/problems';
import type { Pair } from '../document/types';
import { fillHoles, resample, type Grid } from '../formats/heightmaps/no-data';
import { rangeOf, type Raster, type ReadOptions } from '../formats/heightmaps/raster';
import { readHeightmap } from '../formats/heightmaps/read';
import { metresOf, type Scale } from '../formats/heightmaps/scale-file';
import { clamp } from '../geometry/clamp';
import type { EmbeddedFile } from '../sdk/ports';

/** The left, top, right and bottom of a part of a map, as shares of its sides. */
export type Crop = readonly [number, number, number, number];
export const WHOLE: Crop = [0, 0, 1, 1];
/** The most samples a side that a Terrain shows. */
export const USUAL_SIDE = 2049;

/** A heightmap that has been read, with the scale file that lay beside it. */
export interface LoadedHeightmap {
  readonly name: string;
  readonly raster: Raster;
  readonly scale: Scale | undefined;
}

/** A heightmap as a graph holds it, and what is known of its size. */
export interface PackedMap {
  readonly file: EmbeddedFile;
  readonly columns: number;
  readonly rows: number;
  /** Along x and z: in metres where `isMeasured`, and otherwise in the file's cells. */
  readonly size: Pair;
  readonly isMeasured: boolean;
  /** The lowest and highest in metres, where the file tells. */
  readonly range: Pair | undefined;
  /** Whether its heights are those of one of our worlds, and not altitudes above the sea. */
  readonly isOurs: boolean;
  readonly remarks: readonly string[];
}

export async function loadHeightmap(
  file: Blob,
  name: string,
  scale: Scale | undefined,
  wanted: ReadOptions,
): Promise<LoadedHeightmap> {
  const { sample = scale?.sample, byteOrder = scale?.byteOrder, columns = scale?.columns } = wanted;
  const raster = await readHeightmap(file, name, { ...wanted, sample, byteOrder, columns });
  if (scale && raster.reading.columns && !wanted.columns && raster.height < scale.rows)
    fail('format', `The file is cut off: it has ${raster.height} of the ${scale.rows} rows that its scale file gives.`);
  return { name, raster, scale };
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

/** Whether the file tells its heights in metres. */
export function hasHeights({ raster, scale }: LoadedHeightmap): boolean {
  return scale !== undefined || raster.isMetres;
}

/** What was found in the file, a sentence each. */
export function describeHeightmap(heightmap: LoadedHeightmap): string[] {
  const { format, width, height, values, remarks = [] } = heightmap.raster;
  const { low, high, missing } = rangeOf(values);
  const size = sizeOf(heightmap);
  const metres = inMetres(heightmap, low, high);
  const over = size ? ` over ${size.map((side) => figure(Math.round(side * 10) / 10)).join(' × ')} m` : '';
  const span = metres ? `heights ${metres.map(figure).join(' to ')} m` : `levels ${figure(low)} to ${figure(high)}`;
  const gaps = `${formatCount(missing)} of ${formatCount(values.length)} cells have no data`;
  return [
    `${format}, ${formatCount(width)} × ${formatCount(height)} samples${over}, ${span}.`,
    ...(heightmap.scale ? ['Its scale comes from the file beside it.'] : []),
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
