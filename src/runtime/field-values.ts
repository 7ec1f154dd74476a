import { fail, quote } from '../document/problems';
import type { World } from '../document/types';

/** A copy of a field at one step. Its cells tile the map. */
export interface FieldValues {
  readonly columns: number;
  readonly rows: number;
  /** Amounts a square metre, row after row from the lowest z, and each row from the lowest x. */
  readonly values: Float32Array;
  /** The value of the cell that an agent at this place would be over. */
  readonly at: (x: number, z: number) => number;
}

export function withLookUp({ columns, rows, values }: Omit<FieldValues, 'at'>, { size, edges }: World): FieldValues {
  const along = (metres: number, length: number, count: number): number => {
    if (edges === 'open' && Math.abs(metres) > length / 2) return NaN;
    const cell = Math.floor((metres * count) / length + count / 2);
    return edges === 'wrap' ? ((cell % count) + count) % count : Math.min(Math.max(cell, 0), count - 1);
  };
  return {
    columns,
    rows,
    values,
    at(x, z) {
      checkPlace(x, z);
      return values[along(z, size[2], rows) * columns + along(x, size[0], columns)] ?? 0;
    },
  };
}

export function checkPlace(x: number, z: number): void {
  if (!Number.isFinite(x) || !Number.isFinite(z))
    fail('bad-value', `A place on the ground is two finite numbers x and z, not ${quote(x)} and ${quote(z)}.`);
}
