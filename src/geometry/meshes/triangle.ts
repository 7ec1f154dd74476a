import type { Point3 } from '../vectors';

// One triangle, whose corners are nine numbers of a list, from `at` on.

export const TRIANGLE_FLOATS = 9;

/** Its normal, as long as twice its area. */
export function areaVector(corners: Float32Array, at: number): Point3 {
  const ux = corners[at + 3]! - corners[at]!;
  const uy = corners[at + 4]! - corners[at + 1]!;
  const uz = corners[at + 5]! - corners[at + 2]!;
  const vx = corners[at + 6]! - corners[at]!;
  const vy = corners[at + 7]! - corners[at + 1]!;
  const vz = corners[at + 8]! - corners[at + 2]!;
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

/** Of unit length. A triangle with no area faces up. */
export function normalOf(corners: Float32Array, at: number): Point3 {
  const [x, y, z] = areaVector(corners, at);
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 0 ? [x / length, y / length, z / length] : [0, 1, 0];
}

/** The squared distance to a point. It writes the offset from its own nearest point into `away`. */
export function gapToTriangle(
  corners: Float32Array,
  at: number,
  fromX: number,
  fromY: number,
  fromZ: number,
  away: Float64Array,
): number {
  const x = fromX - corners[at]!;
  const y = fromY - corners[at + 1]!;
  const z = fromZ - corners[at + 2]!;
  const ux = corners[at + 3]! - corners[at]!;
  const uy = corners[at + 4]! - corners[at + 1]!;
  const uz = corners[at + 5]! - corners[at + 2]!;
  const vx = corners[at + 6]! - corners[at]!;
  const vy = corners[at + 7]! - corners[at + 1]!;
  const vz = corners[at + 8]! - corners[at + 2]!;
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const area = nx * nx + ny * ny + nz * nz;
  const alongU = (y * vz - z * vy) * nx + (z * vx - x * vz) * ny + (x * vy - y * vx) * nz;
  const alongV = (uy * z - uz * y) * nx + (uz * x - ux * z) * ny + (ux * y - uy * x) * nz;
  if (alongU > 0 && alongV > 0 && alongU + alongV < area) {
    const height = (x * nx + y * ny + z * nz) / area;
    away[0] = nx * height;
    away[1] = ny * height;
    away[2] = nz * height;
    return height * height * area;
  }
  let least = Infinity;
  if (alongV <= 0) least = nearerSide(x, y, z, ux, uy, uz, least, away);
  if (alongU <= 0) least = nearerSide(x, y, z, vx, vy, vz, least, away);
  if (alongU + alongV >= area) least = nearerSide(x - ux, y - uy, z - uz, vx - ux, vy - uy, vz - uz, least, away);
  return least;
}

// prettier-ignore
function nearerSide(
  x: number, y: number, z: number, sideX: number, sideY: number, sideZ: number, least: number, away: Float64Array,
): number {
  const length = sideX * sideX + sideY * sideY + sideZ * sideZ;
  const ahead = x * sideX + y * sideY + z * sideZ;
  const along = ahead <= 0 ? 0 : ahead >= length ? 1 : ahead / length;
  const awayX = x - sideX * along;
  const awayY = y - sideY * along;
  const awayZ = z - sideZ * along;
  const squared = awayX * awayX + awayY * awayY + awayZ * awayZ;
  if (squared >= least) return least;
  away[0] = awayX;
  away[1] = awayY;
  away[2] = awayZ;
  return squared;
}

/**
 * How far along a ray it lies, from either side, or infinity. `spill` widens it by that share, so that a ray along a
 * shared side meets one of the two triangles.
 */
export function rayToTriangle(corners: Float32Array, at: number, from: Point3, way: Point3, spill: number): number {
  const ux = corners[at + 3]! - corners[at]!;
  const uy = corners[at + 4]! - corners[at + 1]!;
  const uz = corners[at + 5]! - corners[at + 2]!;
  const vx = corners[at + 6]! - corners[at]!;
  const vy = corners[at + 7]! - corners[at + 1]!;
  const vz = corners[at + 8]! - corners[at + 2]!;
  const px = way[1] * vz - way[2] * vy;
  const py = way[2] * vx - way[0] * vz;
  const pz = way[0] * vy - way[1] * vx;
  const scale = 1 / (ux * px + uy * py + uz * pz);
  const x = from[0] - corners[at]!;
  const y = from[1] - corners[at + 1]!;
  const z = from[2] - corners[at + 2]!;
  const alongU = (x * px + y * py + z * pz) * scale;
  if (!(alongU >= -spill && alongU <= 1 + spill)) return Infinity;
  const qx = y * uz - z * uy;
  const qy = z * ux - x * uz;
  const qz = x * uy - y * ux;
  const alongV = (way[0] * qx + way[1] * qy + way[2] * qz) * scale;
  const distance = (vx * qx + vy * qy + vz * qz) * scale;
  return alongV >= -spill && alongU + alongV <= 1 + spill && distance >= 0 ? distance : Infinity;
}
