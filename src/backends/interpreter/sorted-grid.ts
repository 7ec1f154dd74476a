import { CELL_LIMIT, cellCount, type GridShape } from '../../ir/grid';

/** The arrays that a sort fills. A back end may hand over views of its own memory. */
export interface GridArrays {
  /** The first slot of each cell, and then the count. */
  readonly starts: Int32Array;
  readonly keys: Int32Array;
  /** Sorted positions, an array an axis. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
}

const round = Math.fround;

/** The unfolded cell of a coordinate, rounded exactly as the other back ends round it. */
export function cellAlong(coordinate: number, corner: number, density: number): number {
  const cell = Math.floor(round(round(coordinate - corner) * density));
  return (cell < -CELL_LIMIT ? -CELL_LIMIT : cell > CELL_LIMIT ? CELL_LIMIT : cell) | 0;
}

export function fold(cell: number, cells: number): number {
  return cell >= 0 && cell < cells ? cell : ((cell % cells) + cells) % cells;
}

/** A stable counting sort of rows by cell, so that a row of cells is one run of slots. */
export function sortByCell(
  rows: Float32Array,
  sorted: Float32Array,
  width: number,
  shape: GridShape,
  flat: boolean,
  grid: GridArrays,
): void {
  const { starts, keys, x, y, z } = grid;
  const { cells, corner, density } = shape;
  const count = rows.length / width;
  const total = cellCount(shape);
  starts.fill(0, 0, total + 1);
  for (let row = 0; row < count; row++) {
    let key = 0;
    for (let axis = 2; axis >= 0; axis--) {
      key =
        key * cells[axis]! + fold(cellAlong(rows[row * width + axis]!, corner[axis]!, density[axis]!), cells[axis]!);
    }
    keys[row] = key;
    starts[key]!++;
  }
  for (let cell = 1; cell <= total; cell++) starts[cell]! += starts[cell - 1]!;
  for (let row = count - 1; row >= 0; row--) {
    const slot = --starts[keys[row]!]!;
    for (let column = 0; column < width; column++) sorted[slot * width + column] = rows[row * width + column]!;
    x[slot] = rows[row * width]!;
    y[slot] = flat ? 0 : rows[row * width + 1]!;
    z[slot] = rows[row * width + 2]!;
  }
}
