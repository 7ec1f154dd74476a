import { spend } from './effort';
import { costOfLine, type RingedGrid } from './grid-line';
import { inSlices, NO_CELL, searchGrid, type CostGrid, type GridSearch } from './grid-search';
import { evenRings, nearestOpenCells } from './grid-sweeps';

/** A grid, with what every field over it shares. */
export interface FlowGrid extends RingedGrid {
  readonly nearestOpen: Int32Array;
}

interface FlowField extends GridSearch {
  /** For each cell, the cell to head straight for, or `NO_CELL`. That of a barred cell leads out of it. */
  readonly aims: Int32Array;
}

const SLICE = 256;
export const AIM_EFFORT = 40;
/** A line over uneven ground is followed cell by cell, so it is given up after this many. */
const MOST_STRIDES = 48;
const MOST_DOUBLINGS = 5;

export function* flowGridOf(grid: CostGrid, nearestOpen?: Int32Array): Generator<void, FlowGrid> {
  return { ...grid, nearestOpen: nearestOpen ?? (yield* nearestOpenCells(grid)), rings: yield* evenRings(grid) };
}

/**
 * Searches from a goal, and then pulls each cell's route straight: it aims at a far cell of that route, where the line
 * there is open and no dearer. So walkers go at any angle, and not only along the grid's eight.
 */
export function* flowTowards(grid: FlowGrid, goal: number): Generator<void, FlowField> {
  const search = yield* searchGrid(grid, goal);
  const aims = search.next.slice();
  for (let first = 1; first < search.order.length; first += SLICE) {
    for (const cell of search.order.subarray(first, first + SLICE)) aims[cell] = aimFrom(grid, search, aims, cell);
    spend(SLICE * AIM_EFFORT);
    yield;
  }
  yield* inSlices(aims.length, 3, (first, end) => {
    for (let cell = first; cell < end; cell++) {
      const open = grid.nearestOpen[cell]!;
      if (open !== cell && open !== NO_CELL) aims[cell] = search.next[open]!;
    }
  });
  return { ...search, aims };
}

/** The next cell must have its aim. `slack` is the share by which the totals may have been rounded. */
export function aimFrom(
  grid: FlowGrid,
  { totals, next }: { readonly totals: ArrayLike<number>; readonly next: Int32Array },
  aims: ArrayLike<number>,
  cell: number,
  slack = 0,
): number {
  const total = totals[cell]! * (1 + slack);
  const inherited = aims[next[cell]!]! | 0;
  if (isShortCut(grid, cell, inherited, total - totals[inherited]!)) return inherited;
  let aim = next[cell]!;
  for (let doubling = 0; doubling < MOST_DOUBLINGS; doubling++) {
    let further = aim;
    for (let step = 0; step < 1 << doubling; step++) further = next[further]!;
    if (further === aim || !isShortCut(grid, cell, further, total - totals[further]!)) break;
    aim = further;
  }
  return aim;
}

function isShortCut(grid: FlowGrid, from: number, to: number, budget: number): boolean {
  return costOfLine(grid, from, to, budget, MOST_STRIDES) < Infinity;
}
