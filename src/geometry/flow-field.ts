import { costOfLine, type RingedGrid } from './grid-line';
import { evenRings, nearestOpenCells, NO_CELL, searchGrid, type CostGrid, type GridSearch } from './grid-search';

/** A grid, with what every field over it shares. */
export interface FlowGrid extends RingedGrid {
  readonly nearestOpen: Int32Array;
}

interface FlowField extends GridSearch {
  /** For each cell, the cell to head straight for, or `NO_CELL`. That of a barred cell leads out of it. */
  readonly aims: Int32Array;
}

const SLICE = 1024;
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
    yield;
  }
  grid.nearestOpen.forEach((open, cell) => {
    if (open !== cell && open !== NO_CELL) aims[cell] = search.next[open]!;
  });
  return { ...search, aims };
}

function aimFrom(grid: FlowGrid, { totals, next }: GridSearch, aims: Int32Array, cell: number): number {
  const inherited = aims[next[cell]!]!;
  if (isShortCut(grid, cell, inherited, totals[cell]! - totals[inherited]!)) return inherited;
  let aim = next[cell]!;
  for (let doubling = 0; doubling < MOST_DOUBLINGS; doubling++) {
    let further = aim;
    for (let step = 0; step < 1 << doubling; step++) further = next[further]!;
    if (further === aim || !isShortCut(grid, cell, further, totals[cell]! - totals[further]!)) break;
    aim = further;
  }
  return aim;
}

function isShortCut(grid: FlowGrid, from: number, to: number, budget: number): boolean {
  return costOfLine(grid, from, to, budget, MOST_STRIDES) < Infinity;
}
