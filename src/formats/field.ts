import type { Triple } from '../document/types';
import { formatFloat } from './numbers';

export const FIELD_EXTENSIONS = ['.csv', '.asc'] as const;
export type FieldExtension = (typeof FIELD_EXTENSIONS)[number];

/** The values of cells that tile a world, row after row from the lowest z. */
export interface FieldValues {
  readonly columns: number;
  readonly rows: number;
  readonly size: Triple;
  readonly values: Float32Array;
}

/** A row at a time: a table of each cell's middle and value, or an ESRI ASCII grid that lies as exported terrain does. */
export function* writeField(
  { columns, rows, size, values }: FieldValues,
  extension: FieldExtension,
): Generator<string> {
  const dx = size[0] / columns;
  const dy = size[2] / rows;
  const cells = dx === dy ? `cellsize ${dx}` : `dx ${dx}\ndy ${dy}`;
  const isTable = extension === '.csv';
  yield isTable
    ? 'x,z,value\n'
    : `ncols ${columns}\nnrows ${rows}\nxllcorner ${-size[0] / 2}\nyllcorner ${-size[2] / 2}\n${cells}\n`;
  const middle = (index: number, count: number, step: number): string =>
    formatFloat(Math.fround((index + 0.5 - count / 2) * step));
  const xs = Array.from({ length: columns }, (_, column) => middle(column, columns, dx));
  for (let row = 0; row < rows; row++) {
    const texts = Array.from(values.subarray(row * columns, (row + 1) * columns), formatFloat);
    const z = middle(row, rows, dy);
    yield isTable ? texts.map((text, column) => `${xs[column]},${z},${text}\n`).join('') : `${texts.join(' ')}\n`;
  }
}
