const WIDEST = 60;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}！-｠]/u;

function lettersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** The cells that a text takes in a terminal. */
function widthOf(text: string): number {
  return lettersOf(text).reduce((sum, letter) => sum + (WIDE.test(letter) ? 2 : 1), 0);
}

/** A path says most at its two ends. */
function shortened(text: string): string {
  const letters = lettersOf(text);
  if (letters.length <= WIDEST) return text;
  return [...letters.slice(0, WIDEST / 2), '…', ...letters.slice(1 - WIDEST / 2)].join('');
}

/** A table whose columns line up. Only the last may be of any length. */
export function alignedLines(rows: readonly (readonly string[])[]): string[] {
  const plain = rows.map((row) => row.map((cell) => cell.replace(/\s+/g, ' ')));
  const cells = plain.map((row) => row.slice(0, -1).map(shortened));
  const widths = cells[0]!.map((_, column) => cells.reduce((most, row) => Math.max(most, widthOf(row[column]!)), 0));
  const padded = (cell: string, column: number): string => cell + ' '.repeat(widths[column]! - widthOf(cell));
  return cells.map((row, at) => [...row.map(padded), plain[at]!.at(-1)].join('  ').trimEnd());
}
