// Lays a part out in columns that fit a laptop's screen. A general layered layout would make one tall column of a species' rules.
import type { Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { postOrder } from '../../ir/walk';
import { NODE_WIDTH } from './shape';

/** A node or a note, as the layout sees it. */
export interface Item<Key> {
  readonly key: Key;
  readonly height: number;
  /** It stands with the other rules even while it feeds nothing. */
  readonly isRule?: boolean;
  /** In the order of its inputs. Each has the height of the wire's two ports, from the tops of their nodes. */
  readonly wires: readonly { readonly from: Key; readonly fromY: number; readonly toY: number }[];
}

/** Items in columns, measured from the top left corner. */
export interface Block<Key> {
  readonly places: ReadonlyMap<Key, Pair>;
  readonly width: number;
  readonly height: number;
}

/** How much of a graph a laptop shows with readable text. */
export const SCREENFUL = { width: 840, height: 570 } as const;
/** Wide enough for a wire to pass between two nodes. */
export const ROW_GAP = 12;
const COLUMN_GAP = { least: 34, usual: 56 };
const LINE_GAP = 48;
/** Up to so many columns, a chain stays in one line. */
const LONGEST_LINE = 6;

/** How many times too large for the screen. It fits at 1 or less. */
export function excessOf({ width, height }: Pick<Block<unknown>, 'width' | 'height'>): number {
  return Math.max(width / SCREENFUL.width, height / SCREENFUL.height);
}

/** Lays items out with their wires running from left to right, and the first ones on the right. */
export function blockOf<Key>(items: readonly Item<Key>[]): Block<Key> {
  const cells = cellsOf(items);
  const square = Math.sqrt(heightOf(cells) * (NODE_WIDTH + COLUMN_GAP.usual) * 0.7);
  const limits = [1, 1.25, 1.6].map((factor) => factor * Math.max(SCREENFUL.height, square));
  const blocks = limits.map((limit) => placed(inColumns(cells, limit)));
  return blocks.reduce((best, block) => (excessOf(block) < excessOf(best) && excessOf(best) > 1 ? block : best));
}

interface Cell<Key> extends Item<Key> {
  /** Its place in a walk up the wires, which keeps the sources of one node together and in order. */
  readonly rank: number;
  /** The longest chain that feeds it. */
  readonly depth: number;
  readonly sources: readonly Cell<Key>[];
  readonly readers: { readonly cell: Cell<Key>; readonly drop: number }[];
}

/** Without the wires that come from elsewhere or close a cycle. */
function cellsOf<Key>(items: readonly Item<Key>[]): Cell<Key>[] {
  const byKey = new Map(items.map((item) => [item.key, item]));
  const read = new Set(items.flatMap(({ wires }) => wires.map(({ from }) => from)));
  const cells = new Map<Key, Cell<Key>>();
  const sourcesOf = ({ wires }: Item<Key>): Item<Key>[] => wires.flatMap(({ from }) => byKey.get(from) ?? []);
  postOrder([...items.filter(({ key }) => !read.has(key)), ...items], sourcesOf, (item) => {
    const wires = item.wires.filter(({ from }) => cells.has(from));
    const sources = wires.map(({ from }) => cells.get(from)!);
    const depth = sources.reduce((deepest, source) => Math.max(deepest, source.depth + 1), 0);
    const cell = { ...item, rank: cells.size, depth, sources, readers: [] };
    for (const { from, fromY, toY } of wires) cells.get(from)!.readers.push({ cell, drop: toY - fromY });
    cells.set(item.key, cell);
  });
  return [...cells.values()];
}

function heightOf(cells: readonly Item<unknown>[]): number {
  return cells.reduce((sum, { height }) => sum + height + ROW_GAP, -ROW_GAP);
}

/** From the right. What a column has no room for goes to the next, the ends of the shortest chains first. */
function inColumns<Key>(cells: readonly Cell<Key>[], limit: number): Cell<Key>[][] {
  const unplacedReaders = new Map(cells.map((cell) => [cell, cell.readers.length]));
  const columns: Cell<Key>[][] = [];
  let ready = cells.filter(({ readers }) => readers.length === 0);
  while (ready.length > 0) {
    const column: Cell<Key>[] = [];
    const next: Cell<Key>[] = [];
    let room = limit;
    for (const cell of ready.sort((a, b) => b.depth - a.depth || a.rank - b.rank)) {
      if ((cell.height > room || (cell.isRule && columns.length === 0)) && column.length > 0) {
        next.push(cell);
        continue;
      }
      column.push(cell);
      room -= cell.height + ROW_GAP;
      for (const source of cell.sources) {
        unplacedReaders.set(source, unplacedReaders.get(source)! - 1);
        if (unplacedReaders.get(source) === 0) next.push(source);
      }
    }
    columns.push(column);
    ready = next;
  }
  return columns;
}

/** A long, thin chain is broken into lines, like text. */
function placed<Key>(columns: readonly Cell<Key>[][]): Block<Key> {
  const tallest = Math.max(...columns.map(heightOf));
  const squarest = Math.sqrt((columns.length * (tallest + LINE_GAP) * 1.4) / (NODE_WIDTH + COLUMN_GAP.usual));
  const lines = columns.length > LONGEST_LINE ? Math.max(1, Math.round(columns.length / Math.max(4, squarest))) : 1;
  const perLine = Math.ceil(columns.length / lines);
  const fitting = Math.floor((SCREENFUL.width - perLine * NODE_WIDTH) / (perLine - 1));
  const gap = fitting < COLUMN_GAP.least ? COLUMN_GAP.usual : Math.min(fitting, COLUMN_GAP.usual);
  const places = new Map<Key, Pair>();
  let floor = -LINE_GAP;
  for (let last = columns.length; last > 0; last -= perLine) {
    const line = columns.slice(Math.max(0, last - perLine), last);
    const height = Math.max(...line.map(heightOf));
    const tops = new Map<Cell<Key>, number>();
    for (const [index, column] of line.entries()) {
      for (const [cell, top] of stacked(column, tops, height)) {
        tops.set(cell, top);
        places.set(cell.key, [(line.length - 1 - index) * (NODE_WIDTH + gap), floor + LINE_GAP + top]);
      }
    }
    floor += LINE_GAP + height;
  }
  return { places, width: perLine * (NODE_WIDTH + gap) - gap, height: floor };
}

/** The top of each cell of a column: as near as can be to where its wires would run level. */
function stacked<Key>(
  column: readonly Cell<Key>[],
  tops: ReadonlyMap<Cell<Key>, number>,
  height: number,
): [Cell<Key>, number][] {
  const wishes = column.map((cell) => {
    const levels = cell.readers.flatMap(({ cell: reader, drop }) => (tops.has(reader) ? tops.get(reader)! + drop : []));
    const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
    return { cell, top: levels.length > 0 ? mean : (height - heightOf(column)) / 2 };
  });
  // Cells that would overlap move as one run, to the mean of their wishes.
  const runs: { cells: Cell<Key>[]; span: number; sum: number }[] = [];
  const topOf = ({ cells, span, sum }: (typeof runs)[number]): number =>
    clamp(Math.round(sum / cells.length), 0, height + ROW_GAP - span);
  for (const { cell, top } of wishes.sort((a, b) => a.top - b.top || a.cell.rank - b.cell.rank)) {
    runs.push({ cells: [cell], span: cell.height + ROW_GAP, sum: top });
    while (runs.length > 1 && topOf(runs.at(-2)!) + runs.at(-2)!.span > topOf(runs.at(-1)!)) {
      const lower = runs.pop()!;
      const upper = runs.at(-1)!;
      upper.sum += lower.sum - upper.span * lower.cells.length;
      upper.span += lower.span;
      upper.cells.push(...lower.cells);
    }
  }
  return runs.flatMap((run) => {
    let floor = topOf(run);
    return run.cells.map((cell): [Cell<Key>, number] => {
      const top = floor;
      floor += cell.height + ROW_GAP;
      return [cell, top];
    });
  });
}
