import type { Shape } from './solids';
import { dot, type Point3 } from './vectors';

/** In metres: the least gap that counts as one. */
export const TOUCHING = 1e-3;
const MOST_STRIDES = 24;

/**
 * How far along a ray the gap to a convex solid first falls below `clearance`, or infinity if it does not within `length`.
 * The solid lies wholly behind the plane that touches it nearest a point, so each stride can go as far as that plane.
 */
export function contact(solid: Shape, from: Point3, direction: Point3, length: number, clearance: number): number {
  const aim = clearance * 0.999;
  let along = 0;
  for (let stride = 0; stride < MOST_STRIDES; stride++) {
    const gap = solid.distance(
      from[0] + direction[0] * along,
      from[1] + direction[1] * along,
      from[2] + direction[2] * along,
    );
    if (gap < clearance) break;
    const closing = -dot(solid.normal, direction);
    if (gap - aim >= closing * (length - along)) return Infinity;
    along += (gap - aim) / closing;
  }
  return along;
}
