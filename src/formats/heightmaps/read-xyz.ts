import { formatCount, LIMITS } from '../../document/limits';
import { fail, quote } from '../../document/problems';
import { hasAmbiguousMark, readWrittenNumber } from '../../document/text';
import { DEGREE } from './coordinate-system';
import { bytesOf, checkSides, type Raster } from './raster';
import { batchesOf, commaRemark, linesOf, numberOf } from './text-grid';

const HEAD_BYTES = 2 ** 14;
/** By how much of a cell a point may miss its place, as rounded coordinates do. */
const MOST_MISS = 0.2;
/** With more cells than this for each point, the points are scattered. */
const MOST_CELLS_A_POINT = 20;
/** Coordinates that agree to one part in this many of a unit are the same. */
const FINENESS = 1e8;
const NAMES = [/^(x|lon|east|rechts)/i, /^(y(?!ear)|lat|north|hoch)/i, /^(z(?!one)|alt|elev|height|h\b|value)/i];
const TO_GRID = 'Make a grid of them first, as gdal_grid does.';

interface Table {
  /** How many lines come before the points. */
  readonly skipped: number;
  readonly wordsOf: (line: string) => string[];
  /** Where x, y and the height are among a line's words. */
  readonly columns: readonly number[];
  readonly wordCount: number;
  readonly isDegrees: boolean;
  readonly remarks: string[];
}

const SPLITTERS: readonly ((line: string) => string[])[] = [
  (line) => line.split(';'),
  (line) => line.split('\t'),
  (line) => line.trim().split(/\s+/),
  (line) => Array.from(`,${line}`.matchAll(/,(\s*"[^"]*"|[^,]*)/g), ([, word]) => word!),
];

function writtenNumber(word: string): number | undefined {
  return numberOf(word) ?? readWrittenNumber(word.normalize('NFKC'), 'decimals');
}

/** The first line of three numbers shows how the words are parted, and the line before it may name them. */
function tableOf(head: string): Table | undefined {
  const lines = linesOf(head);
  for (const [index, line] of lines.entries()) {
    for (const split of SPLITTERS) {
      const wordsOf = (text: string): string[] => split(text).map((word) => word.replaceAll('"', '').trim());
      const words = wordsOf(line);
      const numbered = words.flatMap((word, at) =>
        writtenNumber(word) === undefined || word.endsWith(',') ? [] : [at],
      );
      if (numbered.length < 3 || line.startsWith('#')) continue;
      // A point with a fault in it is no title, and must not be passed over.
      const isPoint = (text: string): boolean =>
        !text.startsWith('#') &&
        wordsOf(text).length === words.length &&
        wordsOf(text).filter((word) => writtenNumber(word) !== undefined).length >= 2;
      const skipped = lines.slice(0, index).findLastIndex((text) => !isPoint(text)) + 1;
      const title = lines.slice(0, skipped).findLast((each) => /\p{L}/u.test(each)) ?? '';
      const names = wordsOf(title.replace(/^[#/\s]+/, '').replace(/\s*[([][^)\]]*[)\]]/g, ''));
      const named = NAMES.map((pattern) => names.findIndex((name) => pattern.test(name)));
      // A height may go by any name.
      if (named[2]! < 0) named[2] = numbered.findLast((at) => !named.includes(at)) ?? -1;
      const isNamed = named.every((at) => numbered.includes(at));
      const remarks =
        !isNamed && numbered.length > 3 ? ['The first three numbers of each line were taken for x, y and height.'] : [];
      const columns = isNamed ? named : numbered.slice(0, 3);
      const isDegrees = isNamed && /^lon/i.test(names[named[0]!]!);
      return { skipped, wordsOf, columns, wordCount: words.findLastIndex(Boolean) + 1, isDegrees, remarks };
    }
  }
  return undefined;
}

type TakePoint = (x: number, y: number, height: number, line: number) => void;

/** Returns a word whose comma may mark thousands, unless another shows that commas mark decimals. */
async function readPoints(file: Blob, encoding: string, table: Table, take: TakePoint): Promise<string | undefined> {
  const { skipped, wordsOf, columns, wordCount } = table;
  let lineNumber = 0;
  let withComma: string | undefined;
  const numberIn = (word: string | undefined, mayBeBlank: boolean): number => {
    if (word === undefined) fail('format', `Line ${lineNumber} is cut off: it should have x, y and a height.`);
    if (word.includes(',') && (withComma === undefined || !hasAmbiguousMark(word))) withComma = word;
    const number = word === '' || word === 'NA' ? NaN : writtenNumber(word);
    if (number === undefined || (Number.isNaN(number) && !mayBeBlank))
      fail('format', `Line ${lineNumber}: ${quote(word)} is not a number.`);
    return number;
  };
  for await (const lines of batchesOf(file, encoding)) {
    for (const line of lines) {
      if (++lineNumber <= skipped || /^\s*#|^[\s,;"]*$/.test(line)) continue;
      const words = wordsOf(line);
      if (words.findLastIndex(Boolean) >= wordCount)
        fail('format', `Line ${lineNumber} has more than the ${wordCount} values of the first point.`);
      const x = numberIn(words[columns[0]!], false);
      const y = numberIn(words[columns[1]!], false);
      take(x, y, numberIn(words[columns[2]!], true), lineNumber);
    }
  }
  return withComma !== undefined && hasAmbiguousMark(withComma) ? withComma : undefined;
}

interface Axis {
  readonly first: number;
  readonly step: number;
  readonly count: number;
}

/** Whole rows or columns may be missing. */
function axisOf(seen: ReadonlySet<number>, name: string): Axis {
  const places = Array.from(seen, (place) => place / FINENESS).sort((a, b) => a - b);
  const gaps = places.slice(1).map((place, at) => place - places[at]!);
  const least = Math.min(...gaps);
  const steps = gaps.reduce((sum, gap) => sum + Math.round(gap / least), 0);
  const first = places[0]!;
  const step = (places.at(-1)! - first) / steps;
  const misses = (place: number): boolean =>
    Math.abs((place - first) / step - Math.round((place - first) / step)) > MOST_MISS;
  if (places.some(misses)) fail('format', `Its points are not evenly spaced along ${name}. ${TO_GRID}`);
  return { first, step, count: steps + 1 };
}

/** Points in any order. It is read twice, so that only the grid is ever held. */
export async function readXyz(file: Blob, encoding: string): Promise<Raster> {
  const table =
    tableOf(new TextDecoder(encoding).decode(await bytesOf(file, 0, HEAD_BYTES))) ??
    fail('format', 'An XYZ grid has x, y and a height on each line, and this starts with no such line.');
  const xs = new Set<number>();
  const ys = new Set<number>();
  let points = 0;
  const withComma = await readPoints(file, encoding, table, (x, y) => {
    points++;
    if (Math.max(xs.add(Math.round(x * FINENESS)).size, ys.add(Math.round(y * FINENESS)).size) > LIMITS.heightmapSide)
      fail(
        'limit',
        `Its points lie on no grid within the limit of ${formatCount(LIMITS.heightmapSide)} a side. ${TO_GRID}`,
      );
  });
  const across = axisOf(xs, 'x');
  const down = axisOf(ys, 'y');
  const width = across.count;
  const height = down.count;
  if (width * height > points * MOST_CELLS_A_POINT)
    fail('format', `Its ${formatCount(points)} points are scattered, and do not fill a grid. ${TO_GRID}`);
  checkSides(width, height);

  const values = new Float32Array(width * height).fill(NaN);
  await readPoints(file, encoding, table, (x, y, value, line) => {
    const row = height - 1 - Math.round((y - down.first) / down.step);
    const at = row * width + Math.round((x - across.first) / across.step);
    if (!Number.isNaN(values[at]) && values[at] !== Math.fround(value))
      fail('format', `Line ${line}: the point at ${x}, ${y} has another height on an earlier line.`);
    values[at] = value;
  });
  const top = down.first + (height - 0.5) * down.step;
  const transform = [across.first - across.step / 2, across.step, 0, top, 0, -down.step] as const;
  return {
    format: 'XYZ grid',
    width,
    height,
    values,
    isMetres: true,
    survey: { transform, system: table.isDegrees ? { radians: DEGREE } : undefined },
    reading: {},
    assumed: {},
    remarks: [...table.remarks, ...(withComma === undefined ? [] : [commaRemark(withComma)])],
  };
}
