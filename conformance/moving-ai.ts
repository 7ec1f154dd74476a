import { readNumber } from '../src/document/text';
import type { CostGrid } from '../src/geometry/grid-search';

// The map and scenario files of Sturtevant's "Benchmarks for Grid-Based Pathfinding".

export interface Scenario {
  readonly line: number;
  readonly map: string;
  readonly across: number;
  readonly down: number;
  readonly start: readonly [number, number];
  readonly goal: readonly [number, number];
  readonly length: number;
}

/** Passable terrain and swamp. Everything else is out of bounds, trees or water. */
const OPEN = '.GS';

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());

export function readMap(text: string): CostGrid {
  const lines = linesOf(text).filter((line) => line !== '');
  const start = lines.findIndex((line) => line.toLowerCase() === 'map');
  if (start < 0) throw new Error('It has no line that reads "map".');
  const header = new Map(lines.slice(0, start).map((line) => line.toLowerCase().split(/\s+/) as [string, string]));
  const across = readNumber(header.get('width'));
  const down = readNumber(header.get('height'));
  const rows = lines.slice(start + 1);
  if (!across || !down) throw new Error('Its header needs a width and a height.');
  if (rows.length !== down || rows.some((row) => row.length !== across))
    throw new Error(`It does not hold the ${down} rows of ${across} cells that its header promises.`);
  return { across, down, costs: Float32Array.from(rows.join(''), (cell) => (OPEN.includes(cell) ? 1 : Infinity)) };
}

export function readScenarios(text: string): Scenario[] {
  return linesOf(text).flatMap((row, index): Scenario[] => {
    if (row === '' || /^version\b/i.test(row)) return [];
    const fields = row.split(/\s+/);
    const numbers = fields.slice(-7).map(readNumber);
    const isWhole = numbers.every((number, at) => number !== undefined && (at === 6 || Number.isInteger(number)));
    if (fields.length < 9 || !isWhole)
      throw new Error(`Line ${index + 1} is not a bucket, a map, its size, a start, a goal and a length.`);
    const [across, down, startX, startY, goalX, goalY, length] = numbers as number[];
    const ends = { start: [startX!, startY!], goal: [goalX!, goalY!] } as const;
    const map = fields.slice(1, -7).join(' ');
    return [{ line: index + 1, map, across: across!, down: down!, ...ends, length: length! }];
  });
}
