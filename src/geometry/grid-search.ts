import FlatQueue from 'flatqueue';

/** Square cells, row by row. */
export interface CostGrid {
  readonly across: number;
  readonly down: number;
  /** What it costs to cross each cell. A barred one costs infinity. */
  readonly costs: Float32Array;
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
const SLICE = 4096;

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

/** For each cell, the nearest open one, which is itself unless it is barred. With none open it is `NO_CELL`. */
export function* nearestOpenCells({ across, down, costs }: CostGrid): Generator<void, Int32Array> {
  const nearest = new Int32Array(costs.length).map((_, cell) => (costs[cell]! < Infinity ? cell : NO_CELL));
  const squareTo = (x: number, z: number, cell: number): number =>
    cell === NO_CELL ? Infinity : ((cell % across) - x) ** 2 + (Math.floor(cell / across) - z) ** 2;
  yield* sweepBothWays(across, down, (cell, x, z, other) => {
    if (nearest[cell] === cell) return;
    if (squareTo(x, z, nearest[other]!) < squareTo(x, z, nearest[cell]!)) nearest[cell] = nearest[other]!;
  });
  return nearest;
}

/** For each cell, how many rings of cells around it all cost the same as it does. */
export function* evenRings({ across, down, costs }: CostGrid): Generator<void, Uint8Array> {
  const rings = new Uint8Array(costs.length).fill(255);
  yield* sweepBothWays(across, down, (cell, _x, _z, other) => {
    rings[cell] = costs[other] === costs[cell] ? Math.min(rings[cell]!, rings[other]! + 1) : 0;
  });
  return rings;
}

type Visit = (cell: number, x: number, z: number, other: number) => void;

/** Goes through the cells forwards and then backwards, and shows each the four neighbours that came before it. */
function* sweepBothWays(across: number, down: number, visit: Visit): Generator<void, void> {
  for (const way of [1, -1]) {
    for (let z = way > 0 ? 0 : down - 1; z >= 0 && z < down; z += way) {
      sweepRow(across, down, z, way, visit);
      if (z % 16 === 0) yield;
    }
  }
}

function sweepRow(across: number, down: number, z: number, way: number, visit: Visit): void {
  for (let x = way > 0 ? 0 : across - 1; x >= 0 && x < across; x += way) {
    const cell = z * across + x;
    if (x - way >= 0 && x - way < across) visit(cell, x, z, cell - way);
    if (z - way < 0 || z - way >= down) continue;
    for (let otherX = Math.max(x - 1, 0); otherX <= Math.min(x + 1, across - 1); otherX++)
      visit(cell, x, z, (z - way) * across + otherX);
  }
}
