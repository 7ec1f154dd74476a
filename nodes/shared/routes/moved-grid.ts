import { spend } from '../../../src/geometry/effort';
import type { GridChange } from '../../../src/geometry/flow-repair';
import { copyOf, type CellBox } from '../../../src/geometry/grid-search';
import { repairNearest, repairRings } from '../../../src/geometry/grid-sweeps';
import { middleOf } from '../../../src/geometry/lattice';
import type { FreeSpace } from '../../../src/geometry/free-space';
import { widened } from '../../../src/geometry/polygon';
import type { Solids, Work } from '../../../src/sdk';
import { changedSolids, solidsOf } from '../solids/changed-solids';
import { CHANGED_MAP } from './pacing';
import { barAround, cellsAround, readyGrid, type WalkingGrid } from './walking-grid';

/** Past this many, the boxes round the changes are joined. */
const MOST_BOXES = 48;

/** The grid with other obstacles, and the cells that differ, if any do. It is the same grid if no solid has changed. */
export function* movedGrid(
  grid: WalkingGrid,
  obstacles: readonly Solids[],
): Work<{ grid: WalkingGrid; change?: GridChange }> {
  const solids = changedSolids(grid.obstacles, obstacles);
  if (!solids) return { grid };
  const space = grid.space.changedTo(solidsOf(obstacles), solids);
  const changed = new Map<number, number>();
  const found: CellBox[] = [];
  for (const solid of [...solids.removed, ...solids.added]) {
    const box = cellsAround(grid, solid, grid.margin);
    found.push(...findChanges(grid, yield* rowsAmong(grid, space, box), box, changed));
    yield;
  }
  if (changed.size === 0) return { grid: yield* readyGrid({ ...grid.map, obstacles }, { ...grid, space }) };

  const { across, down } = grid;
  const boxes = found.length > MOST_BOXES ? [found.reduce(around)] : found;
  const costs = yield* copyOf(grid.costs);
  for (const [cell, cost] of changed) costs[cell] = cost;
  const rings = yield* repairRings({ across, down, costs }, grid.rings, boxes);
  const nearestOpen = yield* repairNearest({ across, down, costs }, grid.nearestOpen, boxes);
  const map = { ...grid.map, costs, rings, nearestOpen, obstacles, checksum: CHANGED_MAP };
  return { grid: yield* readyGrid(map, { space }), change: { cells: [...changed.keys()], boxes } };
}

/** The costs of a box's rows. Only those within the box are right. */
function* rowsAmong(grid: WalkingGrid, space: FreeSpace, box: CellBox): Work<Float32Array> {
  const { across, margin } = grid;
  const first = box.near * across;
  const costs = grid.land.slice(first, (box.far + 1) * across);
  spend(costs.length + 10_000);
  const corners = { low: middleOf(grid, first + box.left), high: middleOf(grid, box.far * across + box.right) };
  for (const solid of space.solidsOver(widened(corners, margin)))
    yield* barAround(grid, costs, solid, margin, within(box, cellsAround(grid, solid, margin)), first);
  return costs;
}

/** Adds the new costs of a box's cells to those that have `changed`, and gives the box round any that it adds. */
function findChanges(grid: WalkingGrid, rows: Float32Array, box: CellBox, changed: Map<number, number>): CellBox[] {
  const first = box.near * grid.across;
  let found: CellBox | undefined;
  for (let row = box.near; row <= box.far; row++) {
    spend((box.right - box.left + 1) * 3);
    for (let column = box.left; column <= box.right; column++) {
      const cell = row * grid.across + column;
      if (rows[cell - first] === grid.costs[cell] || changed.has(cell)) continue;
      spend(100);
      changed.set(cell, rows[cell - first]!);
      const own = { left: column, right: column, near: row, far: row };
      found = around(found ?? own, own);
    }
  }
  return found ? [found] : [];
}

function around(a: CellBox, b: CellBox): CellBox {
  const { min, max } = Math;
  return { left: min(a.left, b.left), right: max(a.right, b.right), near: min(a.near, b.near), far: max(a.far, b.far) };
}

function within(a: CellBox, b: CellBox): CellBox {
  const { min, max } = Math;
  return { left: max(a.left, b.left), right: min(a.right, b.right), near: max(a.near, b.near), far: min(a.far, b.far) };
}
