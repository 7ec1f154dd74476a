// The numbers in a file of tracks, in its own units and order.
import Papa from 'papaparse';
import { formatCount, LIMITS } from '../../document/limits';
import { fail, quote } from '../../document/problems';
import { CsvRow, refuseAmbiguousMarks, type Sheet } from '../agent-row';
import { COMMENT, type Header, type Role } from './header';

export interface TrackRows {
  /** In the order in which the file first names them. */
  readonly tracks: readonly { readonly species: string; readonly id: string }[];
  /** For each sample, its index among those, and its line. */
  readonly trackOf: readonly number[];
  readonly lineOf: readonly number[];
  readonly values: Readonly<Partial<Record<Role, readonly number[]>>>;
  /** The rows with no id, time or position. */
  readonly incomplete: number;
  /** Whether its times are those of a clock or a calendar. */
  readonly hasDates: boolean;
}

const MISSING = /^([+-]?(nan|inf|infinity)|na|n\/a|#n\/a|null|none|[-–?.])?$/i;
const CLOCK = /^(?:(\d{4}-\d\d-\d\d)[T ])?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?) ?(Z|[+-]\d\d:?\d\d)?$/;
const LARGEST = 1e9;

/** Refuses too many before any is read. */
function checkLines(text: string, header: Header): void {
  let lines = -header.lines;
  for (let at = 0; at >= 0 && at < text.length; at = text.indexOf('\n', at + 1)) if (text[at + 1] !== '\n') lines++;
  if (lines > LIMITS.trackSamples + 1)
    fail('limit', `It has more than the limit of ${formatCount(LIMITS.trackSamples)} rows. Keep fewer frames of it.`);
}

function secondsOf(text: string): number | undefined {
  const [, day, hours = '0', minutes, seconds, zone = 'Z'] = CLOCK.exec(text) ?? [];
  if (!seconds) return undefined;
  const midnight = day ? Date.parse(`${day}T00:00${zone}`) / 1000 : 0;
  return midnight + Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds.replace(',', '.'));
}

/** Reads the columns of these roles. A row is left out if it lacks any of the `needed`. Throws a `GraphError`. */
export function readRows(text: string, header: Header, needed: readonly Role[], optional: readonly Role[]): TrackRows {
  checkLines(text, header);
  const { columns, headings } = header;
  let start = 0;
  for (let line = 0; line < header.lines; line++) start = text.indexOf('\n', start) + 1 || text.length;
  const isSpaced = header.delimiter === ' ';
  const lines = text.slice(start).replace(new RegExp(`${COMMENT.source}.*`, 'gm'), '');
  const body = isSpaced ? lines.replace(/[ \t]+/g, '\t').replace(/^\t|\t$/gm, '') : lines;
  const delimiter = isSpaced ? '\t' : header.delimiter;
  const mayHaveCommas = body.includes(delimiter === ',' ? '"' : ',');
  const sheet: Sheet = {
    columns: new Map(Object.entries(columns)),
    delimiter: delimiter === ',' ? ',' : ';',
    ambiguous: new Map(),
    decimal: new Map(),
  };

  const roles = [...needed, ...optional];
  const values = roles.map((): number[] => []);
  const indices = new Map<string, number>();
  const tracks: { species: string; id: string }[] = [];
  const trackOf: number[] = [];
  const lineOf: number[] = [];
  let incomplete = 0;
  let hasDates = false;
  let line = header.lines;
  const numberIn = (cells: readonly string[], role: Role): number => {
    const cell = cells[columns[role]!]?.trim() ?? '';
    const isClock = role === 'time' || role === 'frame';
    const plain = cell === '' || mayHaveCommas ? NaN : Number(cell);
    if (Math.abs(plain) < LARGEST) return plain;
    if (MISSING.test(cell)) return NaN;
    const seconds = role === 'time' ? secondsOf(cell) : undefined;
    hasDates ||= seconds !== undefined;
    return seconds ?? new CsvRow(cells, sheet, line).number(role, isClock ? 1e19 : LARGEST);
  };
  Papa.parse<string[]>(body, {
    delimiter,
    newline: '\n',
    step({ data: cells, errors }) {
      line++;
      if (cells.every((cell) => cell.trim() === '')) return;
      if (errors.length > 0) fail('format', `Row ${line}: a quote is not closed.`);
      // Files that were joined end to end repeat their headings.
      if (header.hasHeadings && cells[columns.x!]?.trim() === headings[columns.x!]) return;
      if (!header.isCommented && cells.slice(headings.length).some((cell) => cell.trim() !== ''))
        fail('format', `Row ${line} has ${cells.length} cells, and not ${headings.length}. Has it decimal commas?`);
      const numbers = roles.map((role) => numberIn(cells, role));
      const id =
        columns.id === undefined
          ? 'its one track'
          : (cells[columns.id]?.trim() ?? '').normalize('NFKC').replace(/^(\d+)[.,]0+$/, '$1');
      const isWhole = needed.every((_, at) => !Number.isNaN(numbers[at])) && !/^(nan|NaN|NA)?$/.test(id);
      if (!isWhole) {
        incomplete++;
        return;
      }
      const species = cells[columns.species ?? -1]?.trim().normalize() ?? '';
      const key = `${species}\n${id}`;
      if (!indices.has(key)) indices.set(key, tracks.push({ species, id }) - 1);
      trackOf.push(indices.get(key)!);
      lineOf.push(line);
      numbers.forEach((number, at) => values[at]!.push(number));
    },
  });
  refuseAmbiguousMarks(sheet);
  if (trackOf.length === 0)
    fail('format', `No row has all of ${needed.map((role) => quote(headings[columns[role]!])).join(', ')}.`);
  const byRole = Object.fromEntries(roles.map((role, at) => [role, values[at]!]));
  return { tracks, trackOf, lineOf, values: byRole, incomplete, hasDates };
}
