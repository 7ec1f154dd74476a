import { cleanName } from '../document/text';
import { csvCell } from './csv';
import { formatFloat, formatSeconds } from './numbers';
import { headingsOf, type ValueColumn } from './value-columns';

export interface AgentColumns {
  readonly ids: Uint32Array;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
}

export const AGENTS_CSV_HEADER = 'step,time,species,id,x,y,z,vx,vy,vz\n';
const ROWS_A_PIECE = 10_000;

/** Further columns, with a species' numbers for each that it has. */
export interface WrittenValues {
  readonly columns: readonly ValueColumn[];
  readonly lists: readonly (Float32Array | undefined)[];
}

/** `usual` ends its line. */
export function headerWith(usual: string, columns: readonly ValueColumn[]): string {
  const taken = usual.trim().split(',');
  const added = columns
    .flatMap(headingsOf)
    .map((heading) => (taken.includes(cleanName(heading)) ? `${heading}.value` : heading));
  return `${[...taken, ...added.map(csvCell)].join()}\n`;
}

/** Those of one agent, each after a comma. */
export function valueCells({ columns, lists }: WrittenValues, agent: number): string {
  const cellsOf = ({ isVector, modes }: ValueColumn, index: number): string => {
    const list = lists[index];
    if (!list) return isVector ? ',,,' : ',';
    if (isVector) return `,${Array.from(list.subarray(agent * 3, agent * 3 + 3), formatFloat).join()}`;
    return `,${modes ? csvCell(modes[list[agent]!] ?? modes[0]) : formatFloat(list[agent]!)}`;
  };
  return columns.map(cellsOf).join('');
}

/** One species at one step, in pieces of bounded size. */
export function* agentsCsvRows(
  step: number,
  time: number,
  species: string,
  { ids, positions, velocities }: AgentColumns,
  values?: WrittenValues,
): Generator<string> {
  const lead = `${step},${formatSeconds(time)},${csvCell(species)}`;
  const vector = (values: Float32Array, row: number): string =>
    Array.from(values.subarray(row * 3, row * 3 + 3), formatFloat).join();
  for (let first = 0; first < ids.length; first += ROWS_A_PIECE) {
    const rows = Array.from(
      ids.subarray(first, first + ROWS_A_PIECE),
      (id, index) =>
        `${lead},${id},${vector(positions, first + index)},${vector(velocities, first + index)}${values ? valueCells(values, first + index) : ''}\n`,
    );
    yield rows.join('');
  }
}
