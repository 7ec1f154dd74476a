import type { Pair } from '../../document/types';
import { formatFloat } from '../numbers';
import { chunksOf, streamOf } from '../streams';
import { paeth, PNG_SIGNATURE, pngChunk } from './png-chunks';
import { rangeOf, type ReadOptions } from './raster';
import { scaleAsPngText, type Scale } from './scale-file';

type HeightmapExtension = '.asc' | '.png' | '.raw' | '.r16' | '.r32';

/** A file, a piece at a time. */
export type Pieces = AsyncIterable<Uint8Array<ArrayBuffer> | string> | Iterable<Uint8Array<ArrayBuffer> | string>;

/** Square, and edge to edge over `size` metres. */
export interface Heights {
  readonly side: number;
  readonly size: Pair;
  readonly values: Float32Array;
}

export interface WriteOptions extends Pick<ReadOptions, 'byteOrder' | 'firstRow'> {
  /** The heights of the lowest and the highest level. Those of the ground, if left out. */
  readonly range?: Pair;
}

const TOP_LEVEL = 65_535;
const PAETH = 4;

/** A square grey PNG. `rowAt` gives a row's bytes, with the high byte of a sample first. */
export async function* greyPng(
  side: number,
  bits: 8 | 16,
  rowAt: (row: number) => Uint8Array,
  scale?: Scale,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  yield PNG_SIGNATURE;
  yield pngChunk('IHDR', Uint8Array.of(0, 0, side >> 8, side, 0, 0, side >> 8, side, bits, 0, 0, 0, 0));
  if (scale) yield pngChunk('tEXt', scaleAsPngText(scale));
  const step = bits / 8;
  let above: Uint8Array = new Uint8Array(side * step);
  const filtered = rowsOf(side, (row) => {
    const line = rowAt(row);
    const out = new Uint8Array(side * step + 1);
    out[0] = PAETH;
    for (let at = 0; at < line.length; at++)
      out[at + 1] = line[at]! - (at < step ? above[at]! : paeth(line[at - step]!, above[at]!, above[at - step]!));
    above = line;
    return out;
  });
  for await (const data of chunksOf(streamOf(filtered).pipeThrough(new CompressionStream('deflate'))))
    yield pngChunk('IDAT', data);
  yield pngChunk('IEND', new Uint8Array());
}

function* rowsOf<Row>(side: number, rowAt: (row: number) => Row): Generator<Row> {
  for (let row = 0; row < side; row++) yield rowAt(row);
}

/** Centred on the origin. */
function* esriAscii({ side, size: [width, depth], values }: Heights): Generator<string> {
  const dx = width / (side - 1);
  const dy = depth / (side - 1);
  // The format has square cells only; GDAL and QGIS read `dx` and `dy` for oblong ones.
  const cells = dx === dy ? `cellsize ${dx}\nNODATA_value -9999` : `dx ${dx}\ndy ${dy}`;
  yield `ncols ${side}\nnrows ${side}\nxllcorner ${-(width + dx) / 2}\nyllcorner ${-(depth + dy) / 2}\n${cells}\n`;
  yield* rowsOf(side, (row) => `${Array.from(values.subarray(row * side, (row + 1) * side), formatFloat).join(' ')}\n`);
}

/** The file, and the scale that goes beside it. */
export function writeHeightmap(
  heights: Heights,
  extension: HeightmapExtension,
  writing: WriteOptions = {},
): { pieces: Pieces; scale: Scale } {
  const { side, size, values } = heights;
  const { byteOrder = 'little', range } = writing;
  const found = rangeOf(values);
  const inMetres = { columns: side, rows: side, size, low: found.low, high: found.high };
  if (extension === '.asc') return { pieces: esriAscii(heights), scale: inMetres };

  const [low, high] = range ?? [found.low, found.high > found.low ? found.high : found.low + 1];
  const inLevels = { ...inMetres, low, high, topLevel: TOP_LEVEL };
  const isFloat = extension === '.r32';
  const isLittle = extension !== '.png' && byteOrder === 'little';
  const isTurned = extension !== '.png' && writing.firstRow === 'south';
  const rowAt = (stored: number): Uint8Array<ArrayBuffer> => {
    const row = isTurned ? side - 1 - stored : stored;
    const view = new DataView(new ArrayBuffer(side * (isFloat ? 4 : 2)));
    for (let column = 0; column < side; column++) {
      const height = values[row * side + column]!;
      const part = Math.min(Math.max((height - low) / (high - low), 0), 1);
      if (isFloat) view.setFloat32(column * 4, height, isLittle);
      else view.setUint16(column * 2, Math.round(part * TOP_LEVEL), isLittle);
    }
    return new Uint8Array(view.buffer);
  };
  if (extension === '.png') return { pieces: greyPng(side, 16, rowAt, inLevels), scale: inLevels };
  const scale = {
    ...(isFloat ? inMetres : inLevels),
    sample: isFloat ? 'r32' : 'r16',
    byteOrder,
    firstRow: isTurned ? 'highest z' : 'lowest z',
  } as const;
  return { pieces: rowsOf(side, rowAt), scale };
}
