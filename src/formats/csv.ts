export type Cell = string | number | undefined;

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

/** Text that a spreadsheet would take for a formula goes after an apostrophe. NaN, like `undefined`, is an empty cell. */
export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return Number.isFinite(cell) ? String(cell) : '';
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  // Spreadsheets in many countries split at semicolons, which would start a new cell.
  return text !== cell || /[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join()}\n`;
}
