// How much of a job some obstacles are, for its `demand`.
import * as portable from '../../../src/geometry/portable-maths';
import type { Solids, Triple } from '../../../src/sdk';

export function countSolids(obstacles: readonly Solids[]): number {
  return obstacles.reduce((sum, { solids }) => sum + solids.length, 0);
}

/** How many solids lie over a point of the map, on average, if each is its box with a margin round it. */
export function overlapOf(obstacles: readonly Solids[], [width, , depth]: Triple, margin = 0): number {
  let area = 0;
  for (const { solids } of obstacles)
    for (const { centre, half, yaw = 0 } of solids) {
      const cosine = Math.abs(portable.cos(yaw));
      const sine = Math.abs(portable.sin(yaw));
      const alongX = Math.abs(half[0] * cosine) + Math.abs(half[2] * sine) + margin;
      const alongZ = Math.abs(half[0] * sine) + Math.abs(half[2] * cosine) + margin;
      area += lengthWithin(centre[0], alongX, width) * lengthWithin(centre[2], alongZ, depth);
    }
  return area / (width * depth);
}

function lengthWithin(middle: number, half: number, side: number): number {
  return Math.max(Math.min(middle + half, side / 2) - Math.max(middle - half, -side / 2), 0);
}
