import type { Cells, FieldStart, JobDefinition, JobResult, Work } from '../../../src/sdk';
import type { Shape } from './grid';
import { PLANE } from './signal';

const CELLS_A_SLICE = 16_384;

export interface FirstValues extends JobResult {
  /** A float for each cell, padded to whole rows of four. */
  readonly table: Float32Array;
}

export const firstValuesJob: JobDefinition<{ shape: Shape; map: (rows: Float32Array) => void }, FirstValues> = {
  name: 'field values',
  *run({ shape: { columns, rows }, map }): Work<FirstValues> {
    const count = columns * rows;
    const table = new Float32Array(Math.ceil(count / 4) * 4);
    const batch = new Float32Array(Math.min(count, CELLS_A_SLICE) * 4);
    for (let first = 0; first < count; first += CELLS_A_SLICE) {
      const length = Math.min(CELLS_A_SLICE, count - first);
      for (let at = 0; at < length; at++) {
        batch[at * 4] = (first + at) % columns;
        batch[at * 4 + 1] = Math.floor((first + at) / columns);
      }
      map(batch);
      for (let at = 0; at < length; at++) table[first + at] = batch[at * 4]!;
      yield;
    }
    return { table };
  },
};

interface StartInput {
  readonly shape: Shape;
  readonly planes: number;
  readonly values: FirstValues;
  readonly walls: (JobResult & { readonly openings: Float32Array }) | undefined;
}

export const startJob: JobDefinition<StartInput, FieldStart> = {
  name: 'field start',
  run({ shape: { columns, rows }, planes, values, walls }) {
    const count = columns * rows;
    const floats = new Float32Array(count * planes);
    floats.set(values.table.subarray(0, count));
    if (walls) floats.set(walls.openings, PLANE.walls * count);
    const cells = { columns, rows, floats };
    return { cells, carry: (before, theirStart) => carried(before, theirStart, cells) };
  },
};

/** A cell keeps its value, unless its own start has been edited: so a brush shows at once, and changes nothing else. */
function carried(before: Cells, theirStart: Cells, start: Cells): Cells {
  const count = start.columns * start.rows;
  const floats = start.floats.slice();
  if (before.columns === start.columns && before.rows === start.rows) {
    for (let cell = 0; cell < count; cell++)
      if (theirStart.floats[cell] === floats[cell]) floats[cell] = before.floats[cell]!;
    if (floats.length > count)
      floats.set(before.floats.subarray(PLANE.share * count, (PLANE.share + 1) * count), PLANE.share * count);
  } else {
    const values = resampled(before, start);
    const firstValues = resampled(theirStart, start);
    // What nothing has changed starts afresh, in the finer or coarser cells.
    for (let cell = 0; cell < count; cell++) if (values[cell] !== firstValues[cell]) floats[cell] = values[cell]!;
  }
  return { ...start, floats };
}

/** The first plane in cells of another size. Each is the mean of what it covers, so the total stays. */
function resampled(from: Cells, { columns, rows }: Cells): Float32Array {
  const narrowed = rescaledAndTurned(from.floats, from.columns, from.rows, columns);
  return rescaledAndTurned(narrowed, from.rows, columns, rows);
}

/** Gives each of some lines another length, and returns them as columns. */
function rescaledAndTurned(floats: Float32Array, length: number, lines: number, wanted: number): Float32Array {
  const result = new Float32Array(wanted * lines);
  for (let line = 0; line < lines; line++) {
    for (let at = 0; at < wanted; at++) {
      const low = (at * length) / wanted;
      const high = ((at + 1) * length) / wanted;
      let sum = 0;
      for (let old = Math.floor(low); old < high; old++)
        sum += floats[line * length + old]! * (Math.min(old + 1, high) - Math.max(old, low));
      result[at * lines + line] = sum / (high - low);
    }
  }
  return result;
}
