import { COLUMN, FIXED_COLUMNS, STATUS } from './plan';

/**
 * What the viewport draws an agent from: three vectors of four floats.
 * - place: x, y, z, and the id, which is -1 for an agent that is absent
 * - motion: the velocity, and the phase of the wings or the stride
 * - pose: the x and z of its facing, its bank, and its tint
 */
export const INSTANCE_FLOATS = FIXED_COLUMNS;

/** What transform feedback does on the GPU, for the CPU back ends. */
export function packInstances(
  rows: Float32Array,
  width: number,
  tintColumn: number | undefined,
  instances: Float32Array,
): void {
  for (let from = 0, to = 0; from < rows.length; from += width, to += INSTANCE_FLOATS) {
    for (let column = 0; column < COLUMN.status; column++) instances[to + column] = rows[from + column]!;
    if (rows[from + COLUMN.status] === STATUS.absent) instances[to + COLUMN.id] = -1;
    instances[to + COLUMN.status] = tintColumn === undefined ? 0 : rows[from + tintColumn]!;
  }
}
