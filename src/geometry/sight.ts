import { clamp } from './clamp';
import type { Shape } from './solids';
import { distanceBetween, dot, type Point3 } from './vectors';

// Lines of sight, as a planner tests them. Agents test them on each step in a kernel, nodes/shared/routes/sight.ts, which
// takes its leeway from here. An agent has to see every stretch of a route that its planner saw.

/** In metres: the least gap that counts as one. */
export const TOUCHING = 1e-3;
/** In metres: a thinner agent still asks for this much room. */
export const LEAST_RADIUS = TOUCHING * 10;
/** A planner asks for the whole radius or altitude. From an end that is short of room, it asks this share of what that has. */
export const PLANNER_LEEWAY = 0.95;
/**
 * An agent asks only this share of either. It must be under the planner's: a kernel works in 32 bits and takes fewer
 * strides, and its rounding must never hide a stretch of a route.
 */
export const AGENT_LEEWAY = 0.9;
/** Its share of the altitude is smaller still, since it samples the land at other places than the planner did. */
export const AGENT_ALTITUDE_LEEWAY = AGENT_LEEWAY ** 2;

const MOST_STRIDES = 24;
const MOST_LAND_SAMPLES = 4096;

export interface LandSurface {
  /** The distance between its samples. */
  readonly spacing: number;
  /** The top of the ground, or of the water on it. */
  readonly surfaceAt: (x: number, z: number) => number;
  readonly isWet: (x: number, z: number) => boolean;
  /** Whether a way out from a place that `isWet` may pass over another. Left out, it may pass over any. */
  readonly mayPass?: (from: Point3, x: number, z: number) => boolean;
}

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

/** Whether a solid that a line comes within a radius of bars it. A line may leave a solid, but not end in one. */
export function bars(solid: Shape, from: Point3, to: Point3, direction: Point3, radius: number): boolean {
  const first = solid.distance(...from);
  const last = solid.distance(...to);
  if (last < TOUCHING || first < TOUCHING) return last < TOUCHING;
  const tightest = Math.min(first, last);
  if (tightest >= radius) return true;
  return contact(solid, from, direction, distanceBetween(from, to), tightest * PLANNER_LEEWAY) < Infinity;
}

export function isNearWater({ isWet, spacing }: LandSurface, x: number, z: number): boolean {
  const by = spacing / 2;
  return isWet(x - by, z - by) || isWet(x + by, z - by) || isWet(x - by, z + by) || isWet(x + by, z + by);
}

/** A line may leave the water, but not enter it. */
export function staysDry(land: LandSurface, from: Point3, to: Point3): boolean {
  const isOnShore = isNearWater(land, from[0], from[2]) || isNearWater(land, to[0], to[2]);
  let isWadingOut = !land.isWet(to[0], to[2]);
  return everyAlong(land, from, to, (x, _, z) => {
    const isInWater = isOnShore ? land.isWet(x, z) : isNearWater(land, x, z);
    isWadingOut &&= isInWater && (land.mayPass?.(from, x, z) ?? true);
    return !isInWater || isWadingOut;
  });
}

export function staysAloft(land: LandSurface, from: Point3, to: Point3, altitude: number): boolean {
  const heightAt = (x: number, y: number, z: number): number => y - land.surfaceAt(x, z);
  const lowest = Math.min(heightAt(...from), heightAt(...to));
  const needed = Math.max(lowest >= altitude ? altitude : lowest * PLANNER_LEEWAY, 0) - TOUCHING;
  return everyAlong(land, from, to, (x, y, z) => heightAt(x, y, z) >= needed);
}

function everyAlong(land: LandSurface, from: Point3, to: Point3, test: (...point: Point3) => boolean): boolean {
  const count = clamp(Math.ceil(distanceBetween(from, to) / land.spacing), 1, MOST_LAND_SAMPLES);
  const at = (axis: 0 | 1 | 2, index: number): number => from[axis] + ((to[axis] - from[axis]) * index) / count;
  for (let index = 0; index <= count; index++) if (!test(at(0, index), at(1, index), at(2, index))) return false;
  return true;
}
