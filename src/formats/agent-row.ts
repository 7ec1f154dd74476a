import { readColour } from '../document/colour';
import { fail, nearestOrAll, quote } from '../document/problems';
import { cleanName, hasAmbiguousMark, readWrittenNumber } from '../document/text';

const LARGEST_COORDINATE = 1e18;

/** What the rows of one file share. */
export interface Sheet {
  readonly columns: ReadonlyMap<string, number>;
  readonly delimiter: string;
  /** For the point and the comma: the first number in which it could mark thousands, and the first in which it could not. */
  readonly ambiguous: Map<string, string>;
  readonly decimal: Map<string, string>;
}

/** Call it after the last row. */
export function refuseAmbiguousMarks({ ambiguous, decimal }: Sheet): void {
  for (const [mark, cell] of ambiguous) {
    const other = decimal.get(mark === '.' ? ',' : '.');
    if (other === undefined || decimal.has(mark)) continue;
    fail(
      'bad-value',
      `The mark in ${cell}, could mean decimals or thousands, since there is also ${other}. Use one decimal mark, and none for thousands.`,
    );
  }
}

export class CsvRow {
  constructor(
    private readonly cells: readonly string[],
    private readonly sheet: Sheet,
    private readonly line: number,
  ) {}

  refuse(reason: string): never {
    return fail('bad-value', `Row ${this.line}: ${reason}`);
  }

  isEmpty(column: string): boolean {
    return this.text(column) === '';
  }

  number(column: string, largest = LARGEST_COORDINATE): number {
    const text = this.text(column).normalize('NFKC');
    // Semicolons are how spreadsheets save where the decimal mark is a comma.
    const value = readWrittenNumber(text, this.sheet.delimiter === ';' ? 'decimals' : undefined);
    if (value === undefined && hasAmbiguousMark(text)) {
      this.refuse(
        `the comma of ${quote(text)} in column "${column}" could mark decimals or thousands. Write it with a point, or with no mark.`,
      );
    }
    if (value === undefined)
      this.refuse(
        text === '' ? `column "${column}" is empty.` : `${quote(text)} in column "${column}" is not a plain number.`,
      );
    if (Math.abs(value) > largest) this.refuse(`${quote(text)} in column "${column}" is too large.`);
    this.noteMark(text, column);
    return value;
  }

  colour(column: string): number {
    const text = this.text(column);
    return readColour(text) ?? this.refuse(`${quote(text)} in column "${column}" is not a colour such as #3b82f6.`);
  }

  /** By its name, or by its number from 0. */
  mode(column: string, modes: readonly string[]): number {
    const text = this.text(column);
    const named = modes.findIndex((mode) => [text, text.replace(/^'/, '')].map(cleanName).includes(cleanName(mode)));
    const mode = named < 0 && /^\d$/.test(text) ? Number(text) : named;
    if (modes[mode] === undefined)
      this.refuse(`column "${column}" has no mode ${quote(text)}.${nearestOrAll(text, modes)}`);
    return mode;
  }

  species(known: readonly string[]): string {
    const given = this.text('species');
    if (known.includes(given)) return given;
    // Our own output puts an apostrophe before a name that a spreadsheet would take for a formula.
    const alike = known.filter((name) =>
      [given, given.replace(/^'/, '')].some((form) => cleanName(form) === cleanName(name)),
    );
    if (alike.length === 1 || (given === '' && known.length === 1)) return alike[0] ?? known[0]!;
    if (given === '') this.refuse('column "species" is empty.');
    return this.refuse(`the graph has no species ${quote(given)}.${nearestOrAll(given, known)}`);
  }

  /** 1.250 is one and a quarter, unless the file shows elsewhere that its decimal mark is a comma. And so for 1,250. */
  private noteMark(text: string, column: string): void {
    const { ambiguous, decimal } = this.sheet;
    const mark = /[.,](?=[^.,]*$)/.exec(text)?.[0];
    if (mark === undefined || text.indexOf(mark) < text.lastIndexOf(mark)) return;
    const seen = hasAmbiguousMark(text) ? ambiguous : decimal;
    if (!seen.has(mark)) seen.set(mark, `${quote(text)} on row ${this.line}, in column "${column}"`);
  }

  private text(column: string): string {
    return this.cells[this.sheet.columns.get(column) ?? -1]?.trim() ?? '';
  }
}
