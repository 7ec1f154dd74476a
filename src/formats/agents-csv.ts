import Papa from 'papaparse';
import { formatCount, LIMITS } from '../document/limits';
import { fail, quote } from '../document/problems';
import { cleanName } from '../document/text';
import { refuseAmbiguousMarks, CsvRow, type Sheet } from './agent-row';
import type { AgentColumns } from './write-agents';

export const VECTOR_COLUMNS = ['x', 'y', 'z', 'vx', 'vy', 'vz'];
export const KNOWN_COLUMNS = [...VECTOR_COLUMNS, 'species', 'id', 'step', 'time'];
const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 30;
const LARGEST_VALUE = 3.4028235e38;

export interface StartFile {
  readonly species: Map<string, AgentColumns & { readonly attributes: Map<string, Float32Array> }>;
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
  /** Attributes that are written as one of some names, and read as its number. */
  readonly modes?: ReadonlyMap<string, readonly string[]>;
}

interface Collected {
  readonly lineOfId: Map<number, number>;
  readonly vectors: number[];
  readonly attributes: number[][];
}

/** Reads agents to start from, as a spreadsheet or a script may have saved them. Throws a `GraphError`. */
export function readAgentsCsv(text: string, expected: StartExpectations): StartFile {
  const unixText = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const { required = VECTOR_COLUMNS, columnOf = withoutUnit, usualSpecies, colourAttribute, modes } = expected;
  if (unixText.trim() === '') fail('format', 'The file is empty.');
  if (/^(PK\p{Cc}|ÐÏ\p{Cc})/u.test(unixText))
    fail('format', 'This is a workbook or an archive. Save the sheet as CSV.');
  const { delimiter, headerRow, columns } = findHeader(unixText, required, columnOf);
  const attributes = expected.attributes.filter((name) => columns.includes(name));
  if (!columns.includes('species') && expected.species.length > 1 && usualSpecies === undefined) {
    fail(
      'format',
      `The graph has several species, so the file needs a "species" column with ${expected.species.map(quote).join(' or ')}.`,
    );
  }

  checkAgentCount(linesWithDigits(unixText) - headerRow - +/\d/.test(columns.join()));

  const sheet: Sheet = {
    columns: new Map(columns.map((name, index) => [name, index])),
    delimiter,
    ambiguous: new Map(),
    decimal: new Map(),
  };
  const collected = new Map<string, Collected>();
  let line = 0;
  let agents = 0;
  Papa.parse<string[]>(unixText, {
    delimiter,
    step({ data: cells, errors }) {
      if (line++ <= headerRow || cells.every((cell) => cell.trim() === '')) return;
      const row = new CsvRow(cells, sheet, line);
      if (errors.length > 0) row.refuse('a quote is not closed.');
      if (cells.slice(columns.length).some((cell) => cell.trim() !== '')) {
        row.refuse(
          `it has ${cells.length} cells, but the header has ${columns.length}. Do its numbers have decimal commas?`,
        );
      }
      const name = sheet.columns.has('species')
        ? row.species(expected.species)
        : (usualSpecies ?? expected.species[0]!);
      if (!collected.has(name))
        collected.set(name, { lineOfId: new Map(), vectors: [], attributes: attributes.map(() => []) });
      const group = collected.get(name)!;
      const id = row.isEmpty('id') ? agents : row.number('id');
      if (!Number.isInteger(id) || id < 0 || id > LIMITS.agentId)
        row.refuse(`an id is a whole number from 0 to ${formatCount(LIMITS.agentId)}, not ${id}.`);
      if (group.lineOfId.has(id)) {
        const advice = sheet.columns.has('step') ? ' Keep only the rows of one step.' : '';
        row.refuse(`the id ${id} is already used on row ${group.lineOfId.get(id)}.${advice}`);
      }
      checkAgentCount(++agents);
      group.lineOfId.set(id, line);
      for (const column of VECTOR_COLUMNS)
        group.vectors.push(row.isEmpty(column) && !required.includes(column) ? 0 : row.number(column));
      const valueIn = (column: string): number => {
        if (modes?.has(column)) return row.mode(column, modes.get(column)!);
        return column === colourAttribute ? row.colour(column) : row.number(column, LARGEST_VALUE);
      };
      attributes.forEach((column, index) => group.attributes[index]!.push(row.isEmpty(column) ? NaN : valueIn(column)));
    },
  });
  if (agents === 0) fail('format', 'The file has a header but no agents.');
  refuseAmbiguousMarks(sheet);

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

/** A heading may name the unit that it is in anyway. */
export function withoutUnit(heading: string): string {
  return cleanName(heading).replace(/^([xyz]) ?[[(]m[\])]$|^(v[xyz]) ?[[(]m\/s[\])]$/, '$1$2');
}

/** A quick count, so that too many agents are refused before any is read. */
function linesWithDigits(text: string): number {
  const line = /\d[^\n]*/g;
  let count = 0;
  while (line.test(text)) count++;
  return count;
}

function checkAgentCount(agents: number): void {
  if (agents > LIMITS.agents)
    fail('limit', `The file has more than the limit of ${formatCount(LIMITS.agents)} agents.`);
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
  const seen = new Set<string>();
  const repeated = best.columns.find((name) => name !== '' && seen.size === seen.add(name).size);
  if (repeated !== undefined) fail('format', `The header names the column ${quote(repeated)} twice.`);
  return best;
}
