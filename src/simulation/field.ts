import type { Program } from '../ir/plan';
import type { Field } from '../ir/scene';
import { sizeOf } from '../ir/size';
import type { Demand, Work } from '../sdk/resources';

/** Turns rows of [x, 0, z, 0] into the field's four lanes, in place. */
export type Sampler = (rows: Float32Array) => void;

/** A field no larger than this is never drafted, so features are fitted to the same ground in a draft. */
export const LARGEST_UNDRAFTED = 129;
const SAMPLES_A_SLICE = 16_384;
const EFFORT_A_STATEMENT = 0.15;

export function resolutionOf(wanted: number): number {
  return Math.min(Math.max(Math.round(wanted), 2), 2049);
}

export function fieldDemand({ passes }: Program, resolution: number): Demand {
  const statements = passes.reduce((sum, { kernel }) => sum + sizeOf(kernel), 0);
  return { effort: resolutionOf(resolution) ** 2 * statements * EFFORT_A_STATEMENT };
}

/** Some rows of a grid that runs edge to edge. */
export function sampleRows(
  sampler: Sampler,
  { resolution, size }: Omit<Field, 'table'>,
  firstRow: number,
  rowCount: number,
): Float32Array {
  const rows = new Float32Array(resolution * rowCount * 4);
  const xs = new Float32Array(resolution).map((_, column) => (column / (resolution - 1) - 0.5) * size[0]);
  for (let row = 0, at = 0; row < rowCount; row++) {
    const z = ((firstRow + row) / (resolution - 1) - 0.5) * size[2];
    for (let column = 0; column < resolution; column++, at += 4) {
      rows[at] = xs[column]!;
      rows[at + 2] = z;
    }
  }
  sampler(rows);
  for (let index = 0; index < rows.length; index++) if (!Number.isFinite(rows[index])) rows[index] = 0;
  return rows;
}

export function* bakeField(sampler: Sampler, grid: Omit<Field, 'table'>): Work<Field> {
  const { resolution } = grid;
  const table = new Float32Array(resolution * resolution * 4);
  const stride = Math.ceil(SAMPLES_A_SLICE / resolution);
  for (let row = 0; row < resolution; row += stride) {
    table.set(sampleRows(sampler, grid, row, Math.min(stride, resolution - row)), row * resolution * 4);
    yield;
  }
  return { ...grid, table };
}
