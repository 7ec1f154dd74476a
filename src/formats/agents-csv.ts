import Papa from 'papaparse';
import { formatCount, LIMITS } from '../document/limits';
import { didYouMean, fail, quote } from '../document/problems';
import { cleanName, readNumber } from '../document/text';
import { formatFloat } from './numbers';

const VECTOR_COLUMNS = ['x', 'y', 'z', 'vx', 'vy', 'vz'];
const KNOWN_COLUMNS = [...VECTOR_COLUMNS, 'species', 'id', 'step', 'time'];
const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 30;
/** Ids are kept in 32-bit floats, which count exactly up to here. */
const LARGEST_ID = 2 ** 24 - 1;
const LARGEST_COORDINATE = 1e18;

export interface AgentTable {
  readonly ids: Uint32Array;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
}

export interface StartFile {
  readonly species: Map<string, AgentTable & { readonly attributes: Map<string, Float32Array> }>;
  /** Columns that nothing in the graph reads. */
  readonly unusedColumns: readonly string[];
  readonly columns: readonly string[];
}

export interface StartExpectations {
  readonly species: readonly string[];
  /** In lower case. */
  readonly attributes: readonly string[];
  /** Those of the six columns that it must have, if not all. The rest are 0 where they are missing or empty. */
  readonly required?: readonly string[];
  /** Whose the agents are if no column says. */
  readonly usualSpecies?: string;
  /** Which column a heading means. */
  readonly columnOf?: (heading: string) => string;
  /** An attribute that is written as `#rrggbb`, and read as that number. */
  readonly colourAttribute?: string;
}

interface Collected {
  readonly lineOfId: Map<number, number>;
  readonly vectors: number[];
  readonly attributes: number[][];
}

/** Reads agents to start from, as a spreadsheet or a script may have saved them. Throws a `GraphError`. */
export function readAgentsCsv(text: string, expected: StartExpectations): StartFile {
  const unixText = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { required = VECTOR_COLUMNS, columnOf = cleanName, usualSpecies, colourAttribute } = expected;
  const { delimiter, headerRow, columns } = findHeader(unixText, required, columnOf);
  const attributes = expected.attributes.filter((name) => columns.includes(name));
  if (!columns.includes('species') && expected.species.length > 1 && usualSpecies === undefined) {
    fail(
      'format',
      `The graph has several species, so the file needs a "species" column with ${expected.species.map(quote).join(' or ')}.`,
    );
  }

  const collected = new Map<string, Collected>();
  let [line, agents] = [0, 0];
  Papa.parse<string[]>(unixText, {
    delimiter,
    step({ data: cells, errors }) {
      if (line++ <= headerRow || cells.every((cell) => cell.trim() === '')) return;
      const row = new Row(cells, columns, line, delimiter);
      if (errors.length > 0) row.refuse('a quote is not closed.');
      if (cells.slice(columns.length).some((cell) => cell.trim() !== '')) {
        row.refuse(
          `it has ${cells.length} cells, but the header has ${columns.length}. Do its numbers have decimal commas?`,
        );
      }
      const name = columns.includes('species') ? row.species(expected.species) : (usualSpecies ?? expected.species[0]!);
      if (!collected.has(name))
        collected.set(name, { lineOfId: new Map(), vectors: [], attributes: attributes.map(() => []) });
      const group = collected.get(name)!;
      const id = row.isEmpty('id') ? agents : row.number('id');
      if (!Number.isInteger(id) || id < 0 || id > LARGEST_ID)
        row.refuse(`an id is a whole number from 0 to ${formatCount(LARGEST_ID)}, not ${id}.`);
      if (group.lineOfId.has(id)) row.refuse(`the id ${id} is already used on row ${group.lineOfId.get(id)}.`);
      if (++agents > LIMITS.agents)
        fail('limit', `The file has more than the limit of ${formatCount(LIMITS.agents)} agents.`);
      group.lineOfId.set(id, line);
      for (const column of VECTOR_COLUMNS)
        group.vectors.push(row.isEmpty(column) && !required.includes(column) ? 0 : row.number(column));
      attributes.forEach((column, index) =>
        group.attributes[index]!.push(
          row.isEmpty(column) ? NaN : column === colourAttribute ? row.colour(column) : row.number(column),
        ),
      );
    },
  });
  if (agents === 0) fail('format', 'The file has a header but no agents.');

  const species: StartFile['species'] = new Map();
  for (const [name, group] of collected) {
    const vectors = (first: number): Float32Array =>
      Float32Array.from(group.vectors.filter((_, index) => index % 6 >= first && index % 6 < first + 3));
    const values = new Map(attributes.map((column, index) => [column, Float32Array.from(group.attributes[index]!)]));
    species.set(name, {
      ids: Uint32Array.from(group.lineOfId.keys()),
      positions: vectors(0),
      velocities: vectors(3),
      attributes: values,
    });
  }
  return {
    species,
    columns,
    unusedColumns: columns.filter((name) => name !== '' && !KNOWN_COLUMNS.includes(name) && !attributes.includes(name)),
  };
}

/** The header is the row, under any delimiter, that names the most of the required columns. A title may stand above it. */
function findHeader(
  text: string,
  required: readonly string[],
  columnOf: (heading: string) => string,
): { delimiter: string; headerRow: number; columns: string[] } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text.slice(0, 2 ** 20), { delimiter, preview: HEADER_WITHIN_ROWS }).data.map(
      (cells, headerRow) => {
        const columns = cells.map(columnOf);
        return { delimiter, headerRow, columns, missing: required.filter((name) => !columns.includes(name)) };
      },
    ),
  );
  const best = candidates.toSorted((a, b) => a.missing.length - b.missing.length)[0];
  if (!best || best.missing.length === required.length)
    fail('format', `The file has no header row with the columns ${required.join(',')}.`);
  if (best.missing.length > 0)
    fail('format', `The header has no column ${best.missing.map(quote).join(' or ')}. It needs ${required.join(',')}.`);
  const repeated = best.columns.find((name, index) => name !== '' && best.columns.indexOf(name) < index);
  if (repeated !== undefined) fail('format', `The header names the column ${quote(repeated)} twice.`);
  return best;
}

/** Turns 1,200.5 and 1.200,5 and 1 200,5 into 1200.5. Marks that do not group in threes are left, to be refused. */
function withPlainMarks(text: string): string {
  const [, whole, mark, rest = ''] = /^([+−-]?\d{1,3}(?:([,. '])\d{3})(?:\2\d{3})*)([.,]\d+)?$/.exec(text) ?? [];
  const isGrouped =
    whole !== undefined && (rest === '' ? /[ ']/.test(mark!) || whole.split(mark!).length > 2 : rest[0] !== mark);
  return (isGrouped ? whole.replaceAll(mark!, '') + rest : text).replace(',', '.');
}

class Row {
  constructor(
    private readonly cells: readonly string[],
    private readonly columns: readonly string[],
    private readonly line: number,
    private readonly delimiter: string,
  ) {}

  refuse(reason: string): never {
    return fail('bad-value', `Row ${this.line}: ${reason}`);
  }

  isEmpty(column: string): boolean {
    return this.text(column) === '';
  }

  number(column: string): number {
    const text = this.text(column).normalize('NFKC');
    if (this.delimiter !== ';' && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
      this.refuse(
        `the comma of ${quote(text)} in column "${column}" could mark decimals or thousands. Write it with a point, or with no mark.`,
      );
    }
    const value = readNumber(withPlainMarks(text));
    if (value === undefined)
      this.refuse(
        text === '' ? `column "${column}" is empty.` : `${quote(text)} in column "${column}" is not a plain number.`,
      );
    if (Math.abs(value) > LARGEST_COORDINATE) this.refuse(`${quote(text)} in column "${column}" is too large.`);
    return value;
  }

  colour(column: string): number {
    const text = this.text(column);
    const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1];
    if (!digits) this.refuse(`${quote(text)} in column "${column}" is not a colour such as #3b82f6.`);
    return parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
  }

  species(known: readonly string[]): string {
    const given = this.text('species');
    if (known.includes(given)) return given;
    // Our own output puts an apostrophe before a name that a spreadsheet would take for a formula.
    const alike = known.filter((name) =>
      [given, given.replace(/^'/, '')].some((form) => cleanName(form) === cleanName(name)),
    );
    if (alike.length === 1 || (given === '' && known.length === 1)) return alike[0] ?? known[0]!;
    return this.refuse(
      `the graph has no species ${quote(given)}.${didYouMean(given, known) || ` It has ${known.map(quote).join(', ')}.`}`,
    );
  }

  private text(column: string): string {
    return this.cells[this.columns.indexOf(column)]?.trim() ?? '';
  }
}

export const AGENTS_CSV_HEADER = 'step,time,species,id,x,y,z,vx,vy,vz\n';
const ROWS_A_PIECE = 10_000;

/** One species at one step, in pieces of bounded size. */
export function* agentsCsvRows(
  step: number,
  time: number,
  species: string,
  { ids, positions, velocities }: AgentTable,
): Generator<string> {
  const lead = `${step},${Number(time.toPrecision(12))},${Papa.unparse([[species]], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}`;
  const vector = (values: Float32Array, row: number): string =>
    Array.from(values.subarray(row * 3, row * 3 + 3), formatFloat).join();
  for (let first = 0; first < ids.length; first += ROWS_A_PIECE) {
    const rows = Array.from(
      ids.subarray(first, first + ROWS_A_PIECE),
      (id, index) => `${lead},${id},${vector(positions, first + index)},${vector(velocities, first + index)}\n`,
    );
    yield rows.join('');
  }
}
