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
