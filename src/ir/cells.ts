/** A field's cells tile the map. The first row lies at the lowest z, and the first column at the lowest x. */
export interface Cells {
  readonly columns: number;
  readonly rows: number;
  /** Plane after plane, each row after row. The first plane is the field's value. */
  readonly floats: Float32Array;
}

/** The column or row that one just beyond the edge stands for. */
export function withinEdges(index: number, count: number, wraps: boolean): number {
  return wraps ? (index + count) % count : Math.min(Math.max(index, 0), count - 1);
}

/** A cell that has grown this far, or become something other than a number, holds this. So sums of cells stay finite. */
export const OVERFLOW = Math.fround(1e30);

/** A texture of one float a cell. The values are uploaded to it, or copied into it on the GPU while it is bound. */
export interface CellTexture {
  upload(values: Float32Array): void;
  bind(): void;
}

/** The values of a field, for drawing. They hold until the next step. */
export interface CellImage {
  readonly columns: number;
  readonly rows: number;
  /** Left out where looking at them would take a read-back. */
  readonly values?: Float32Array;
  writeTo(texture: CellTexture): void;
}

export function valuesIn({ columns, rows, floats }: Cells): Float32Array {
  return floats.subarray(0, columns * rows);
}

export function imageOf(cells: Cells): CellImage {
  const values = valuesIn(cells);
  return { columns: cells.columns, rows: cells.rows, values, writeTo: (texture) => texture.upload(values) };
}
