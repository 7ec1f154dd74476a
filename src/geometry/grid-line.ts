import { spend } from './effort';
import type { CostGrid } from './grid-search';

/** A grid with its `evenRings`, by which a line strides over even ground. */
export interface RingedGrid extends CostGrid {
  readonly rings: Uint8Array;
}

const ROUNDING = 1e-6;
const STRIDE_EFFORT = 22;

/**
 * The cost of the straight line between two cells' middles. It is infinity if the line touches a barred cell, costs more
 * than a budget, or takes more than so many strides to follow.
 */
export function costOfLine(
  { across, costs, rings }: RingedGrid,
  from: number,
  to: number,
  budget = Number.MAX_VALUE / 2,
  mostStrides = Infinity,
): number {
  if (from === to) return 0;
  const startX = from % across;
  const startZ = (from - startX) / across;
  const runX = (to % across) - startX;
  const runZ = Math.floor(to / across) - startZ;
  const wayX = runX < 0 ? -1 : 1;
  const wayZ = runZ < 0 ? -1 : 1;
  const spanX = runX * wayX;
  const spanZ = runZ * wayZ;
  const length = Math.sqrt(spanX * spanX + spanZ * spanZ);
  const dearest = (budget * (1 + ROUNDING)) / length;
  let mean = 0;
  // `x` and `z` count the cells gone along each axis. A stride crosses the whole square of even cost around one.
  for (let stride = 0, x = 0, z = 0, done = 0; stride < mostStrides; stride++) {
    const cell = from + z * wayZ * across + x * wayX;
    spend(STRIDE_EFFORT);
    const ring = rings[cell]!;
    const leavesX = (x + ring + 0.5) / spanX;
    const leavesZ = (z + ring + 0.5) / spanZ;
    const leaves = Math.min(leavesX, leavesZ, 1);
    mean += (leaves - done) * costs[cell]!;
    if (!(mean <= dearest)) return Infinity;
    if (leaves === 1) return mean * length;
    done = leaves;
    x = Math.floor(done * spanX + 0.5 + ROUNDING);
    z = Math.floor(done * spanZ + 0.5 + ROUNDING);
    const isCorner = done * spanX + 0.5 - x < ROUNDING && done * spanZ + 0.5 - z < ROUNDING;
    const entered = from + z * wayZ * across + x * wayX;
    if (isCorner && costs[entered - wayX]! + costs[entered - wayZ * across]! === Infinity) return Infinity;
  }
  return Infinity;
}
