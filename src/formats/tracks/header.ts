// What the first lines of a file of tracks say: which column is which, the units and the frame rate.
import Papa from 'papaparse';
import { fail, nearestOrAll, orElse, quote } from '../../document/problems';
import { cleanName, readDecimal } from '../../document/text';

export const ROLES = ['id', 'time', 'frame', 'x', 'y', 'z', 'vx', 'vy', 'vz', 'species'] as const;
export type Role = (typeof ROLES)[number];

/** By role, a heading, a column's number from 1, or `none`. */
export type ChosenColumns = Readonly<Partial<Record<Role, string>>>;

export interface Header {
  /** A space stands for any run of spaces and tabs. */
  readonly delimiter: string;
  /** The lines before the first sample. */
  readonly lines: number;
  /** As they are written, or the columns' numbers where the file has none. */
  readonly headings: readonly string[];
  readonly hasHeadings: boolean;
  readonly columns: Readonly<Partial<Record<Role, number>>>;
  /** What follows the name in each heading, such as `cm`. */
  readonly units: readonly string[];
  /** All the text above the samples. */
  readonly preamble: string;
  /** Whether the headings stand in a comment, as in the files of PeTrack and JuPedSim. */
  readonly isCommented: boolean;
}

/** In order of preference, and without spaces or marks. */
const NAMES: Readonly<Record<Role, RegExp[]>> = {
  id: [
    /^(track|trajectory|traj|agent|person|pers|ped|pedestrian|particle|individual|animal|bird|fish|object|obj)(id|no|nr|number)$/,
    /^(id|identity)$/,
    /^(track|trajectory|agent|person|ped|pedestrian|particle|individual|animal|bird|fish|name|label|tag|tagid)$/,
  ],
  time: [/^(time|t|seconds|secs?|timestamp|datetime|positiont|elapsed|elapsedtime)$/],
  frame: [/^(frames?|fr)(id|no|nr|num|number|idx|index)?$/, /^(step|timestep|tick|f)$/],
  x: [/^(pos|position|p|centroid|coord)?x(pos|position|coord)?$/],
  y: [/^(pos|position|p|centroid|coord)?y(pos|position|coord)?$/],
  z: [/^(pos|position|p|centroid|coord)?z(pos|position|coord)?$/],
  vx: [/^(v|vel|velocity)x$|^xvel(ocity)?$/],
  vy: [/^(v|vel|velocity)y$|^yvel(ocity)?$/],
  vz: [/^(v|vel|velocity)z$|^zvel(ocity)?$/],
  species: [/^species$/],
};
const DELIMITERS = [',', ';', '\t', '|', ' '];
const HEADER_WITHIN = { lines: 200, characters: 2 ** 16 };
export const COMMENT = /^[ \t]*(#(?!\d)|%|\/\/)/;
const UNIT = /^(.+?)(?: ?[[(]([^\])]*)[\])]| ?\/ ?(.+)|[_ .](?:in[_ ])?(m|cm|mm|km|px|pixels?|s|secs?|ms|us|min))$/;
const PLAIN_ORDER = ['id', 'frame', 'x', 'y', 'z'] as const;

function nameAndUnit(heading: string): [name: string, unit: string] {
  const clean = cleanName(heading).slice(0, 100);
  const [, name = clean, ...units] = UNIT.exec(clean) ?? [];
  return [name.replace(/[^\p{L}\d]/gu, ''), units.join('').trim()];
}

function rolesAmong(headings: readonly string[]): Header['columns'] {
  const names = headings.map((heading) => nameAndUnit(heading)[0]);
  const found = ROLES.flatMap((role): [Role, number][] => {
    const at = NAMES[role].map((pattern) => names.findIndex((name) => pattern.test(name))).find((each) => each >= 0);
    return at === undefined ? [] : [[role, at]];
  });
  return Object.fromEntries(found);
}

function cellsOf(line: string, delimiter: string): string[] {
  // A unit in brackets belongs to the heading before it.
  const spaced =
    delimiter === ' '
      ? line
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/ ([[(])/g, '$1')
      : line;
  return Papa.parse<string[]>(spaced, { delimiter }).data[0] ?? [];
}

const numbersIn = (cells: readonly string[]): number =>
  cells.filter((cell) => readDecimal(cell.trim(), 'decimals') !== undefined).length;

/** Finds the first row of numbers, and the line above it that best names its columns. `text` has Unix line ends. */
export function readHeader(text: string, chosen: ChosenColumns = {}): Header {
  if (!/\S/.test(text)) fail('format', 'The file is empty.');
  if (/^(PK\p{Cc}|ÐÏ\p{Cc}|.HDF|SQLite|MATLAB)/u.test(text))
    fail('format', 'This is a workbook, an archive or a database. Save its table as CSV.');
  const lines = text.slice(0, HEADER_WITHIN.characters).split('\n', HEADER_WITHIN.lines);
  const ways = DELIMITERS.map((delimiter) => {
    const rows = lines.map((line) => cellsOf(line.replace(COMMENT, '').replace(/^\s*#+/, ''), delimiter));
    const first = rows.findIndex(
      (cells, at) => !COMMENT.test(lines[at]!) && numbersIn(cells) >= 2 && cells.length >= 3,
    );
    const scores = rows.map((cells) => Object.keys(rolesAmong(cells)).length);
    const score = Math.max(...scores);
    return { delimiter, rows, first, score, named: scores.indexOf(score) };
  });
  const best = ways.toSorted((a, b) => b.score - a.score)[0]!;
  const isNamed = best.score >= 3;
  const after = isNamed ? best.named + 1 : 0;
  const isSample = (line: string, at: number): boolean => at >= after && !COMMENT.test(line);
  const numbersBy = (delimiter: string): number =>
    lines.filter(isSample).reduce((sum, line) => sum + numbersIn(cellsOf(line, delimiter)), 0);
  const isCommented = isNamed && COMMENT.test(lines[best.named]!);
  // A comment need not part its words as the rows do.
  const { delimiter, rows, first } =
    isNamed && !isCommented ? best : ways.toSorted((a, b) => numbersBy(b.delimiter) - numbersBy(a.delimiter))[0]!;
  if (!isNamed && first < 0)
    fail('format', 'It has no rows of numbers. Tracks need an id, a time or a frame, x and y.');

  const above = rows.slice(0, first).findLast((cells) => cells.join('').trim() !== '');
  const isAbove = above?.length === rows[first]?.length && !COMMENT.test(lines[rows.indexOf(above!)]!);
  const written = isNamed ? best.rows[best.named] : isAbove ? above : undefined;
  const headings = written?.map((cell) => cell.trim()) ?? rows[first]!.map((_, at) => String(at + 1));
  const usual = written
    ? rolesAmong(headings)
    : Object.fromEntries(PLAIN_ORDER.slice(0, headings.length).map((role, at) => [role, at]));
  const count = isNamed ? after : first;
  return {
    delimiter,
    lines: count,
    headings,
    hasHeadings: written !== undefined,
    columns: withChosen(usual, chosen, headings),
    units: headings.map((heading) => nameAndUnit(heading)[1]),
    preamble: lines.filter((line, at) => at < count || COMMENT.test(line)).join('\n'),
    isCommented,
  };
}

function withChosen(usual: Header['columns'], chosen: ChosenColumns, headings: readonly string[]): Header['columns'] {
  const indexOf = (name: string): number => {
    const at = /^\d+$/.test(name) ? Number(name) - 1 : headings.map(cleanName).indexOf(cleanName(name));
    if (headings[at] !== undefined) return at;
    return fail('format', `It has no column ${quote(name)}.${nearestOrAll(name, headings)}`);
  };
  const given = Object.entries(chosen).flatMap(([role, name]) =>
    name === 'none' ? [] : [[role, indexOf(name)] as const],
  );
  const isKept = ([role, at]: [string, number]): boolean => !(role in chosen) && given.every((each) => each[1] !== at);
  return Object.fromEntries([...Object.entries(usual).filter(isKept), ...given]);
}

/** As in `# framerate: 25 fps`, `fps = 29.97` or `recorded at 16 fps`. */
export function frameRateIn({ preamble }: Header): number | undefined {
  const [, after] = /(?:frame[ _-]?rate|\bfps)(?: ?[[(]\w+[\])])?[\s:=,;"]{1,9}(\d+(?:[.,]\d+)?)/i.exec(preamble) ?? [];
  const [, before] = /\b(\d{1,6}(?:[.,]\d{1,9})?) ?(?:fps|frames (?:per|a) second|hz)\b/i.exec(preamble) ?? [];
  return readDecimal(after ?? before ?? '', 'decimals') || undefined;
}

/** The unit of length, as a heading or else a comment words it. */
export function lengthUnitIn({ units, columns, preamble }: Header): string | undefined {
  const said = /(?:\bin|\bunits?\s?[:=]) ?[[(]?(mm|cm|m|(?:milli|centi)?met(?:re|er)s?|px|pixels?)\b(?!\/)/i;
  const unit = units[columns.x ?? -1] || said.exec(preamble)?.[1]?.toLowerCase();
  return unit?.replace(/^(?:(m)illi|(c)enti)?met(?:re|er)s?$/, '$1$2m');
}

/** Whether a table holds agents at several times, as its first and last lines show. */
export function looksLikeTracks(text: string): boolean {
  const start = text.slice(0, HEADER_WITHIN.characters).replace(/\r\n?/g, '\n');
  try {
    const { columns, delimiter, lines, hasHeadings } = readHeader(start);
    const clock = columns.time ?? columns.frame;
    if (clock === undefined || !hasHeadings) return false;
    const last = text
      .slice(-2000)
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1)!;
    const rows = [...start.split('\n').slice(lines, -1).slice(0, 100), last].map((line) => cellsOf(line, delimiter));
    const times = new Set(rows.flatMap((cells) => cells[clock]?.trim() || []));
    // A table of agents may have a value that is named time.
    return times.size > 1 && (columns.id !== undefined || columns.vx === undefined);
  } catch {
    return false;
  }
}

/** Whether a text starts with three columns and no time, as a heightmap's points do. */
export function isListOfPoints(start: string): boolean {
  const header = orElse(
    () => readHeader(start.replace(/\r\n?/g, '\n')),
    () => undefined,
  );
  if (header?.headings.length !== 3) return false;
  return !header.hasHeadings || (header.columns.time ?? header.columns.frame) === undefined;
}
