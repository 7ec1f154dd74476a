import type { Triple } from '../../document/types';
import { csvCell, type Cell } from '../../formats/csv';
import type { NeighbourRow, NeighbourTable, Quantity } from '../../simulation/probe/finding';
import { partsOf, shown } from './digits';
import { lengthText, reckoningOf } from './equations';

const STATES = { counts: 'yes', filtered: 'no', unseen: 'unseen' } as const;
const PLAIN_COLUMNS = ['agent', 'dx', 'dy', 'dz', 'distance', 'angle', 'seen'];
/** One more than a result has, since the terms are worked out from it. */
const OFFSET_DIGITS = 4;

export function headingsOf({ reduction }: NeighbourTable): string[] {
  const terms = reduction && reduction.how !== 'count' ? [...(reduction.isWeighted ? ['w'] : []), 'term'] : [];
  return ['agent', 'd', '|d|', 'angle', reduction ? 'counts' : 'seen', ...terms];
}

/** A row as it is printed, under `headingsOf`. */
export function cellsOf(table: NeighbourTable, row: NeighbourRow): string[] {
  const { reduction } = table;
  const offset = shown<Triple>(row.offset, OFFSET_DIGITS);
  const { term, weight } = (reduction && reckoningOf(table).terms.get(row)) ?? {};
  const state = !reduction && row.state === 'unseen' ? 'no' : STATES[row.state];
  const terms = [...(reduction?.isWeighted ? [weight?.text ?? ''] : []), term?.text ?? ''];
  const cells = [row.name, offset.text, lengthText(offset), `${Math.round(row.bearing)}°`, state, ...terms];
  return cells.slice(0, headingsOf(table).length);
}

/** For a spreadsheet: a column for each part of a vector, with all the digits that it has. */
export function tabSeparated({ rows, reduction }: NeighbourTable): string {
  const termParts = reduction && reduction.how !== 'count' ? partsOf(reduction.result).length : 0;
  const exact = (value: Quantity | undefined, count: number): Cell[] =>
    value === undefined ? Array.from({ length: count }) : partsOf(value).map((part) => Number(part.toPrecision(7)));
  const header = [
    ...PLAIN_COLUMNS,
    ...(reduction ? ['counts'] : []),
    ...(reduction?.isWeighted ? ['weight'] : []),
    ...(termParts === 3 ? ['term x', 'term y', 'term z'] : termParts === 1 ? ['term'] : []),
  ];
  const lines = rows.map(({ name, offset, distance, bearing, state, weight, term }): Cell[] => [
    name,
    ...[offset, distance, bearing].flatMap((value) => exact(value, 0)),
    +(state !== 'unseen'),
    ...(reduction ? [+(state === 'counts')] : []),
    ...(reduction?.isWeighted ? exact(weight, 1) : []),
    ...exact(term, termParts),
  ]);
  return [header, ...lines].map((cells) => `${cells.map(csvCell).join('\t')}\n`).join('');
}
