import FlatQueue from 'flatqueue';
import { spend } from './effort';

/** Square cells, row by row. */
export interface CostGrid {
  readonly across: number;
  readonly down: number;
  /** What it costs to cross each cell. A barred one costs infinity. */
  readonly costs: Float32Array;
}

/** Columns and rows, each from the first to the last. */
export interface CellBox {
  readonly left: number;
  readonly right: number;
  readonly near: number;
  readonly far: number;
}

export interface GridSearch {
  /** From each cell to the goal, and infinity where there is no way. */
  readonly totals: Float64Array;
  /** The neighbour to step to, or `NO_CELL`. The goal's is itself. */
  readonly next: Int32Array;
  /** The cells that reach the goal, cheapest first. */
  readonly order: Int32Array;
}

export const NO_CELL = -1;
export const STEP_X = [1, -1, 0, 0, 1, 1, -1, -1];
export const STEP_Z = [0, 0, 1, -1, 1, -1, 1, -1];
const SLICE = 1024;
/** The effort of taking one cell from a search's queue. */
export const SEARCH_EFFORT = 130;
const SLICE_EFFORT = 150_000;

/**
 * Dijkstra's search from a goal, or from the nearest of several, to every cell. A step goes to one of eight neighbours and costs its length times the
 * mean of the two cells' costs. A diagonal needs both cells beside it open.
 */
export function* searchGrid(grid: CostGrid, goals: number | readonly number[]): Generator<void, GridSearch> {
  const { length } = grid.costs;
  const search = {
    totals: new Float64Array(length).fill(Infinity),
    next: new Int32Array(length).fill(NO_CELL),
    order: new Int32Array(length),
    isSettled: new Uint8Array(length),
    open: new FlatQueue<number>(),
    settled: 0,
  };
  spend(length * 8);
  yield;
  for (const goal of [goals].flat()) {
    if (!(grid.costs[goal]! < Infinity)) continue;
    search.totals[goal] = 0;
    search.next[goal] = goal;
    search.open.push(goal, 0);
  }
  while (search.open.length > 0) {
    search.settled = settleSome(grid, search, search.settled);
    yield;
  }
  return { totals: search.totals, next: search.next, order: search.order.subarray(0, search.settled) };
}

/** Returns how many cells are then settled. Engines do not optimise a long loop inside a generator, so this is apart. */
function settleSome(
  { across, down, costs }: CostGrid,
  { totals, next, order, isSettled, open }: GridSearch & { isSettled: Uint8Array; open: FlatQueue<number> },
  settled: number,
): number {
  for (let turn = 0; turn < SLICE && open.length > 0; turn++) {
    const cell = open.pop()!;
    spend(SEARCH_EFFORT);
    if (isSettled[cell]) continue;
    isSettled[cell] = 1;
    order[settled++] = cell;
    const x = cell % across;
    const z = (cell - x) / across;
    for (let way = 0; way < 8; way++) {
      const toX = x + STEP_X[way]!;
      const toZ = z + STEP_Z[way]!;
      if (toX < 0 || toX >= across || toZ < 0 || toZ >= down) continue;
      const other = toZ * across + toX;
      const total = totals[cell]! + (costs[cell]! + costs[other]!) * (way < 4 ? 0.5 : Math.SQRT1_2);
      if (total >= totals[other]!) continue;
      if (way >= 4 && costs[z * across + toX]! + costs[toZ * across + x]! === Infinity) continue;
      totals[other] = total;
      next[other] = cell;
      open.push(other, total);
    }
  }
  return settled;
}

/** Goes through so many cells, each of which takes that effort. */
export function* inSlices(
  count: number,
  effort: number,
  work: (first: number, end: number) => void,
): Generator<void, void> {
  const slice = Math.ceil(SLICE_EFFORT / effort);
  for (let first = 0; first < count; first += slice) {
    const end = Math.min(first + slice, count);
    work(first, end);
    spend((end - first) * effort);
    yield;
  }
}

export function* copyOf<Cells extends Float32Array | Int32Array | Uint8Array>(cells: Cells): Generator<void, Cells> {
  const copy = new (cells.constructor as new (length: number) => Cells)(cells.length);
  yield* inSlices(cells.length, 2, (first, end) => copy.set(cells.subarray(first, end), first));
  return copy;
}
