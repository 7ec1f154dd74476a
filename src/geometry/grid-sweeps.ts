import { spend } from './effort';
import { copyOf, inSlices, NO_CELL, type CellBox, type CostGrid } from './grid-search';

// What each cell of a grid knows of those round it, for a new grid and for one that has changed within some boxes.

const MOST_RINGS = 255;
/** In cells: how far round a change they are worked out again. Further off, they may then say less than they could. */
const AROUND = 24;
const ROWS_A_SLICE = 8;

/** For each cell, the nearest open one, which is itself unless it is barred. With none open it is `NO_CELL`. */
export function* nearestOpenCells(grid: CostGrid): Generator<void, Int32Array> {
  const nearest = new Int32Array(grid.costs.length).fill(NO_CELL);
  yield* inSlices(nearest.length, 3, (first, end) => void findOpen(grid, nearest, first, end));
  yield* sweepBothWays(grid, nearest, wholeOf(grid), learnNearest);
  return nearest;
}

export function* repairNearest(
  grid: CostGrid,
  before: Int32Array,
  boxes: readonly CellBox[],
): Generator<void, Int32Array> {
  const { across, down } = grid;
  const nearest = yield* copyOf(before);
  const all = boxes.map((box) => grown(grid, box, AROUND));
  // Deep in a lake, the nearest open cell may have been far off.
  const rows: number[] = [];
  yield* inSlices(down, across * 3, (first, end) => {
    for (let z = first; z < end; z++) if (findOpen(grid, nearest, z * across, (z + 1) * across)) rows.push(z);
  });
  for (const box of all) yield* sweepBothWays(grid, nearest, box, learnNearest);
  const left = rows.filter((z) => nearest.subarray(z * across, (z + 1) * across).includes(NO_CELL));
  if (left.length > 0)
    yield* sweepBothWays(grid, nearest, { ...wholeOf(grid), near: left[0]!, far: left.at(-1)! }, learnNearest);
  return nearest;
}

/** Open cells are their own nearest, and the others forget any that is barred. Returns whether some then have none. */
function findOpen({ costs }: CostGrid, nearest: Int32Array, first: number, end: number): boolean {
  let isLacking = false;
  for (let cell = first; cell < end; cell++) {
    if (costs[cell]! < Infinity) nearest[cell] = cell;
    else if (nearest[cell] === NO_CELL || costs[nearest[cell]!] === Infinity) {
      nearest[cell] = NO_CELL;
      isLacking = true;
    }
  }
  return isLacking;
}

function learnNearest(
  { across, down }: CostGrid,
  nearest: Int32Array,
  { left, right }: CellBox,
  z: number,
  way: number,
): void {
  spend((right - left + 1) * 3);
  for (let x = way > 0 ? left : right; x >= left && x <= right; x += way) {
    const cell = z * across + x;
    if (nearest[cell] === cell) continue;
    spend(40);
    if (x - way >= 0 && x - way < across) offerNearest(nearest, across, x, z, cell - way);
    if (z - way < 0 || z - way >= down) continue;
    for (let otherX = Math.max(x - 1, 0); otherX <= Math.min(x + 1, across - 1); otherX++)
      offerNearest(nearest, across, x, z, (z - way) * across + otherX);
  }
}

function offerNearest(nearest: Int32Array, across: number, x: number, z: number, other: number): void {
  const cell = z * across + x;
  if (squareTo(across, x, z, nearest[other]!) < squareTo(across, x, z, nearest[cell]!)) nearest[cell] = nearest[other]!;
}

function squareTo(across: number, x: number, z: number, cell: number): number {
  return cell === NO_CELL ? Infinity : ((cell % across) - x) ** 2 + (Math.floor(cell / across) - z) ** 2;
}

/** For each cell, how many rings of cells around it all cost the same as it does. */
export function* evenRings(grid: CostGrid): Generator<void, Uint8Array> {
  const rings = new Uint8Array(grid.costs.length).fill(MOST_RINGS);
  yield* sweepBothWays(grid, rings, wholeOf(grid), learnRings);
  return rings;
}

export function* repairRings(
  grid: CostGrid,
  before: Uint8Array,
  boxes: readonly CellBox[],
): Generator<void, Uint8Array> {
  const rings = yield* copyOf(before);
  for (const box of boxes) {
    fill(grid, rings, grown(grid, box, 1), 0);
    for (let ring = 1; shorten(grid, rings, box, ring); ring++) if (ring % 16 === 0) yield;
  }
  for (const box of boxes.map((each) => grown(grid, each, AROUND))) {
    fill(grid, rings, box, MOST_RINGS);
    yield* sweepBothWays(grid, rings, box, learnRings);
  }
  return rings;
}

/** Holds the cells so far from a box's rim to as many rings. If none had more, then none further out reaches the box. */
function shorten(grid: CostGrid, rings: Uint8Array, box: CellBox, ring: number): boolean {
  const { left, right, near, far } = grown(grid, box, ring + 1);
  let isAny = false;
  for (let z = near; z <= far; z++) {
    const isSide = z > box.near - ring - 1 && z < box.far + ring + 1;
    for (let x = left; x <= right; x += isSide && right > left ? right - left : 1) {
      const cell = z * grid.across + x;
      if (rings[cell]! <= ring) continue;
      rings[cell] = ring;
      isAny = true;
    }
  }
  spend((right - left + far - near + 2) * 10);
  return isAny;
}

function learnRings(
  { across, down, costs }: CostGrid,
  rings: Uint8Array,
  { left, right }: CellBox,
  z: number,
  way: number,
): void {
  spend((right - left + 1) * 15);
  const hasRow = z - way >= 0 && z - way < down;
  for (let x = way > 0 ? left : right; x >= left && x <= right; x += way) {
    const cell = z * across + x;
    const cost = costs[cell]!;
    let least = rings[cell]!;
    if (x - way >= 0 && x - way < across)
      least = costs[cell - way] === cost ? Math.min(least, rings[cell - way]! + 1) : 0;
    const last = cell - way * across + (x < across - 1 ? 1 : 0);
    for (let other = cell - way * across - (x > 0 ? 1 : 0); hasRow && other <= last; other++)
      least = costs[other] === cost ? Math.min(least, rings[other]! + 1) : 0;
    rings[cell] = least;
  }
}

/** Goes through the rows forwards and then backwards. Each cell learns from the four neighbours that came before it. */
function* sweepBothWays<Cells>(
  grid: CostGrid,
  cells: Cells,
  box: CellBox,
  learn: (grid: CostGrid, cells: Cells, box: CellBox, z: number, way: number) => void,
): Generator<void, void> {
  for (const way of [1, -1]) {
    for (let z = way > 0 ? box.near : box.far; z >= box.near && z <= box.far; z += way) {
      learn(grid, cells, box, z, way);
      if (z % ROWS_A_SLICE === 0) yield;
    }
  }
}

function fill({ across }: CostGrid, rings: Uint8Array, { left, right, near, far }: CellBox, value: number): void {
  for (let z = near; z <= far; z++) rings.fill(value, z * across + left, z * across + right + 1);
}

function wholeOf({ across, down }: CostGrid): CellBox {
  return { left: 0, right: across - 1, near: 0, far: down - 1 };
}

function grown({ across, down }: CostGrid, { left, right, near, far }: CellBox, by: number): CellBox {
  const { min, max } = Math;
  return {
    left: max(left - by, 0),
    right: min(right + by, across - 1),
    near: max(near - by, 0),
    far: min(far + by, down - 1),
  };
}
