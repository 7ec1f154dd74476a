import { readLiteral } from '../../compiler/literals';
import { readTyped } from '../../editor/panels/fields/typed-number';
import type { NumberRows } from '../../sdk/ports';

/** New cells are 0. */
export function resized(rows: NumberRows, height: number, width: number): NumberRows {
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => rows[row]?.[column] ?? 0),
  );
}

/** Writes a number, or cells from a spreadsheet, from one cell on. Throws a `GraphError` for text that is neither. */
export function withCells(rows: NumberRows, top: number, left: number, text: string): NumberRows {
  const lines = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const width = lines.reduce((most, line) => Math.max(most, left + line.length), rows[0]!.length);
  const height = Math.max(rows.length, top + lines.length);
  // The size is checked before a table of that size is made.
  readLiteral({ type: 'table' }, [Array.from({ length: Math.max(width, height) }, () => 0)], {});
  return resized(rows, height, width).map((line, row) =>
    line.map((value, column) => {
      const typed = lines[row - top]?.[column - left];
      return typed === undefined ? value : (readTyped({ type: 'float' }, typed) as number);
    }),
  );
}
