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

export function csvFile(rows: readonly (readonly Cell[])[]): string {
  return marked(rows.map(csvLine).join(''));
}

/** Excel takes a file for UTF-8 only if it is marked, which matters only where it holds more than ASCII. */
export function marked(text: string): string {
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
