import { clamp } from '../../../src/geometry/clamp';
import { boundsOf } from '../../../src/geometry/polygon';
import * as portable from '../../../src/geometry/portable-maths';
import type { EmbeddedFile, Float, Job, JobDefinition, JobResult, Pair, Vec3 } from '../../../src/sdk';
import { unpackHeights } from '../../../src/sdk/files';
import { numberBetween } from '../maths/tables';

/** Its table holds four levels to a row. */
interface Heights extends JobResult {
  readonly width: number;
  readonly height: number;
  readonly table: Float32Array;
}

export const heightsJob: JobDefinition<{ file: EmbeddedFile }, Heights> = {
  name: 'heights',
  run({ file }) {
    if (file.data === '')
      return {
        width: 2,
        height: 2,
        table: new Float32Array(4),
        warning: 'It has no map yet, so it is flat. Choose a file.',
      };
    const { width, height, levels } = unpackHeights(file.data);
    return { width, height, table: levels };
  },
};

interface Piece {
  readonly width: number;
  readonly height: number;
  /** Its first and last column, and its first and last row. */
  readonly columns: Pair;
  readonly rows: Pair;
  readonly lowest: number;
  readonly highest: number;
  readonly table?: undefined;
}

/** Apart from the frame, so that dragging the outline does not search the map again. */
export const pieceJob: JobDefinition<Record<'left' | 'right' | 'top' | 'bottom', number> & { map: Heights }, Piece> = {
  name: 'piece',
  run({ map: { width, height, table }, left, right, top, bottom }) {
    const span = (count: number, ...shares: Pair): Pair =>
      shares.map((share) => clamp(share, 0, 1) * (count - 1)) as [number, number];
    const columns = span(width, left, right);
    const rows = span(height, top, bottom);
    const first = Math.floor(Math.min(...columns));
    const last = Math.ceil(Math.max(...columns));
    let lowest = Infinity;
    let highest = -Infinity;
    for (let row = Math.floor(Math.min(...rows)); row <= Math.ceil(Math.max(...rows)); row++) {
      for (let at = row * width + first; at <= row * width + last; at++) {
        lowest = Math.min(lowest, table[at]!);
        highest = Math.max(highest, table[at]!);
      }
    }
    return { width, height, columns, rows, lowest, highest };
  },
};

/**
 * Lays the piece over the box round the outline, in the turned axes. The first two rows give the column and the row from
 * x and z, with the last one that there is. The third has the lowest level, the span of levels, and the box's radius.
 */
export const frameJob: JobDefinition<
  { outline: readonly Pair[]; turn: number; piece: Piece },
  { table: Float32Array }
> = {
  name: 'frame',
  run({ outline, turn, piece }) {
    const cos = portable.cos((turn * Math.PI) / 180);
    const sin = portable.sin((turn * Math.PI) / 180);
    const { low, high } = boundsOf(outline.map(([x, z]) => [x * cos - z * sin, x * sin + z * cos]));
    const along = (axis: 0 | 1, [from, to]: Pair, [x, z]: Pair, count: number): number[] => {
      const perMetre = (to - from) / (high[axis] - low[axis] || 1);
      return [x * perMetre, z * perMetre, from - low[axis] * perMetre, count - 1];
    };
    const radius = Math.min(high[0] - low[0], high[1] - low[1]) / 2;
    return {
      table: Float32Array.of(
        ...along(0, piece.columns, [cos, -sin], piece.width),
        ...along(1, piece.rows, [sin, cos], piece.height),
        piece.lowest,
        piece.highest - piece.lowest,
        0,
        radius,
      ),
    };
  },
};

/** The map below a point: 0 at the piece's lowest and 1 at its highest. Beyond its edges, the edge goes on. */
export function sampleLevels(map: Job<Heights>, frame: Job, point: Vec3): Float {
  const [across, down] = [0, 1].map((axis) => {
    const { x, y, z, w: last } = frame.row(axis);
    const at = point.x.mul(x).add(point.z.mul(y)).add(z).clamp(0, last);
    const cell = at.floor().min(last.sub(1));
    return { cell: cell.toInt(), within: at.sub(cell) };
  });
  const width = frame.row(0).w.toInt().add(1);
  const first = down!.cell.mul(width).add(across!.cell);
  const levels = frame.row(2);
  return numberBetween(map, first, width, across!.within, down!.within).sub(levels.x).div(levels.y);
}
