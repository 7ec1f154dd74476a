import { latticeAround, middleOf } from '../../../src/geometry/lattice';
import { contains, worldBounds } from '../../../src/geometry/polygon';
import { gapTo, segmentsOf } from '../../../src/geometry/segments';
import type { Pair, Triple } from '../../../src/sdk';
import { HEADER_ROWS, tableOver } from '../maths/cell-lists';

/** About how many cells lie along each side of a square world. */
const CELLS = 31;

/**
 * A cell table, so that a terrain sample measures only to the segments that could be its nearest. A cell's list is a run
 * of the line's own segments. Its row goes on with a distance that no sample in it is nearer than, and with its side:
 * −1 inside a closed line, 0 where that may cross the cell, and otherwise 1.
 */
export const lineIndexJob = {
  name: 'line index',
  run({ points, closed, size }: { points: readonly Pair[]; closed: boolean; size: Triple }): { table: Float32Array } {
    const segments = segmentsOf(points, closed);
    const distances = new Float64Array(segments.length);
    const span = Math.max(Math.sqrt(size[0] * size[2]), Math.max(size[0], size[2]) / 8);
    const lattice = latticeAround(worldBounds(size), span / CELLS);
    // A little over the cell's half diagonal, to allow for rounding.
    const slack = lattice.cell * Math.SQRT2 * 0.51;
    const table = tableOver(lattice);
    for (let cell = 0; cell < lattice.across * lattice.down; cell++) {
      const middle = middleOf(lattice, cell);
      let least = Infinity;
      for (let at = 0; at < segments.length; at++)
        least = Math.min(least, (distances[at] = gapTo(segments[at]!, middle)));
      const side = !closed ? 1 : least <= slack ? 0 : contains(points, ...middle) ? -1 : 1;
      let first = 0;
      let last = distances.length - 1;
      // Telling inside from outside takes every segment.
      while (side !== 0 && distances[first]! > least + slack * 2) first++;
      while (side !== 0 && distances[last]! > least + slack * 2) last--;
      const row = (HEADER_ROWS + cell) * 4;
      table[row] = first;
      table[row + 1] = last - first + 1;
      table[row + 2] = least - slack;
      table[row + 3] = side;
    }
    return { table };
  },
};
