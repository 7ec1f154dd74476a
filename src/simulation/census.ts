import { toldPrefix } from '../compiler/context';
import { COLUMN } from '../ir/plan';
import type { Census, JobResult } from '../sdk/resources';
import { columnsOf, presentRows, rowWidth } from './agents';
import type { SpeciesInfo } from './binding';

/** What a live job was last run with, besides its input. */
export interface LiveState {
  readonly census: Census;
  readonly before: JobResult;
}

/** What a live job is shown of one species. */
export function countSpecies(
  jobKey: string,
  { name, plan }: SpeciesInfo,
  rows: Float32Array,
): Census['species'][number] {
  const width = rowWidth(plan);
  const order = presentRows(rows, width);
  const read = (column: number, count: number): Float32Array => columnsOf(rows, width, order, column, count);
  const prefix = toldPrefix(jobKey);
  const told = plan.memory.filter(({ key }) => key.startsWith(prefix));
  return {
    name,
    ids: Uint32Array.from(read(COLUMN.id, 1)),
    positions: read(COLUMN.position, 3),
    velocities: read(COLUMN.velocity, 3),
    told: Object.fromEntries(told.map((slot) => [slot.key.slice(prefix.length), read(slot.column, slot.width)])),
  };
}
