import { shapeOf } from '../../../src/geometry/solids';
import type { Solid, Triple } from '../../../src/sdk';

/** In an open world a planner looks no further out than this many times the world's size. */
const MOST_GROWTH = 2;

/** The size of a box that holds an open world, and leaves `room` to pass round any solids that reach out of it. */
export function roomAround(size: Triple, solids: readonly Solid[], room: number): Triple {
  let [width, height, depth] = size;
  for (const solid of solids) {
    const { low, high } = shapeOf(solid, true).bounds(room);
    width = Math.max(width, -low[0] * 2, high[0] * 2);
    height = Math.max(height, solid.centre[1] + solid.half[1] + room);
    depth = Math.max(depth, -low[1] * 2, high[1] * 2);
  }
  const capped = (wanted: number, axis: 0 | 1 | 2): number => Math.min(wanted, size[axis] * MOST_GROWTH);
  return [capped(width, 0), capped(height, 1), capped(depth, 2)];
}
