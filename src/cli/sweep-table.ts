import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { decodeText } from '../document/text';
import { csvLine } from '../formats/csv';
import type { RunValues } from '../study/measure-run';
import { describeRun, headerOf, keyOf, rowOf, type Run, type Sweep } from '../study/sweep';
import { CommandError, withFile } from './errors';
import { printResult, replaceFile } from './output';
import { isStandardOutput, isStream } from './paths';

/**
 * A sweep's CSV. A file gets each row as it is finished, so that even a killed command keeps them, and is put in order at
 * the end. A pipe gets each row once those before it have gone.
 */
export class SweepTable {
  readonly isFile: boolean;
  private header: string | undefined;
  /** The text of a file that is resumed and has no whole row. */
  private stub = '';
  private readonly lines = new Map<Run, string>();
  private piped = 0;

  constructor(
    private readonly sweep: Sweep,
    private readonly runs: readonly Run[],
    private readonly out: string | undefined,
  ) {
    this.isFile = out !== undefined && !isStream(out) && !isStandardOutput(out);
  }

  /** Takes over the file's whole rows, and returns their runs. */
  resume(): Run[] {
    const out = this.out!;
    if (!this.isFile || !existsSync(out)) return [];
    const text = withFile(out, () => decodeText(readFileSync(out)).replaceAll('\r\n', '\n'));
    const [header, ...rows] = cellsOf(text.slice(0, text.lastIndexOf('\n') + 1));
    if (rows.length === 0) {
      this.stub = text;
      return [];
    }
    const width = this.sweep.vary.length + 1;
    const byKey = new Map(this.runs.map((run) => [JSON.stringify(cellsOf(csvLine(keyOf(run)))[0]), run]));
    for (const [index, cells] of rows.entries()) {
      const run = byKey.get(JSON.stringify(cells.slice(0, width)));
      if (!run || cells.length !== header!.length) this.refuse(`Line ${index + 2} is not a row of this sweep.`);
      this.lines.set(run, csvLine([...keyOf(run), ...cells.slice(width).map((cell) => Number(cell || NaN))]));
    }
    this.header = csvLine(header!.map((name) => name.replace(/^'/, '')));
    return [...this.lines.keys()];
  }

  /** Refuses rows that were resumed unless one of them comes out the same again. */
  confirm(run: Run, values: RunValues): void {
    if (this.header !== csvLine(headerOf(this.sweep, values))) this.refuse('Its columns are not those of this sweep.');
    if (this.lines.get(run) !== csvLine(rowOf(run, values)))
      this.refuse(
        `The run with ${describeRun(this.sweep, run)} now gives other numbers, so the graph or the flags differ.`,
      );
    // This drops half a row from the end.
    replaceFile(this.out!, this.text());
  }

  unfinished(): Run[] {
    return this.runs.filter((run) => !this.lines.has(run));
  }

  /** The columns are known once a run has been measured, and until then an old file stays as it was. */
  begin(values: RunValues): void {
    if (this.header !== undefined) return;
    const header = (this.header = csvLine(headerOf(this.sweep, values)));
    if (!header.startsWith(this.stub) && !this.stub.startsWith(header)) this.refuse('It is not a table of this sweep.');
    if (this.isFile) replaceFile(this.out!, header);
    else this.append(header);
  }

  add(run: Run, values: RunValues): void {
    this.begin(values);
    const line = csvLine(rowOf(run, values));
    this.lines.set(run, line);
    if (this.isFile) return this.append(line);
    while (this.lines.has(this.runs[this.piped]!)) this.append(this.lines.get(this.runs[this.piped++]!)!);
  }

  finish(): void {
    if (this.isFile) replaceFile(this.out!, this.text());
  }

  private text(): string {
    return this.header + this.runs.map((run) => this.lines.get(run) ?? '').join('');
  }

  private append(text: string): void {
    const { out } = this;
    if (out === undefined || isStandardOutput(out)) printResult(text);
    else withFile(out, () => appendFileSync(out, text));
  }

  private refuse(reason: string): never {
    throw new CommandError(`${this.out}: ${reason} Give another --out, or leave --resume out to replace it.`);
  }
}

function cellsOf(text: string): string[][] {
  return Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;
}
