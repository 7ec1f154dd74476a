// Geometry of triangles by brute force, written apart from the product's.
import { boxTriangles, quad, type Corner, type Triangle } from './meshes';

const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const mix = (a, b, part) => a.map((value, axis) => value + (b[axis] - value) * part);
const volume = (a, b, c, d) => dot(sub(b, a), cross(sub(c, a), sub(d, a)));

/** The share of the way from `p` to `q` at which the segment first passes through a triangle, or infinity. */
export function firstCrossing(triangles: readonly Triangle[], p, q): number {
  let first = Infinity;
  for (const [a, b, c] of triangles) {
    const before = volume(a, b, c, p);
    const after = volume(a, b, c, q);
    if (before * after >= 0) continue;
    const turns = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
    if (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0))
      first = Math.min(first, before / (before - after));
  }
  return first;
}

export function gapTo(triangles: readonly Triangle[], p): number {
  let least = Infinity;
  for (const corners of triangles) {
    const normal = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
    const sides = corners.map((corner, at) => [corner, corners[(at + 1) % 3]]);
    if (sides.every(([a, b]) => dot(cross(sub(b, a), sub(p, a)), normal) > 0))
      least = Math.min(least, Math.abs(dot(sub(p, corners[0]), normal)) / Math.hypot(...normal));
    for (const [a, b] of sides) {
      const part = dot(sub(p, a), sub(b, a)) / (dot(sub(b, a), sub(b, a)) || 1);
      least = Math.min(least, Math.hypot(...sub(p, mix(a, b, Math.min(Math.max(part, 0), 1)))));
    }
  }
  return least;
}

export const isInBox = (p, [low, high]) => p.every((at, axis) => at > low[axis] && at < high[axis]);
export const flipped = (triangles) => triangles.map(([a, b, c]) => [a, c, b]);

/** Each triangle as four, so many times over. */
export function divided(triangles, times = 1) {
  if (times === 0) return triangles;
  const four = triangles.flatMap(([a, b, c]) => {
    const [ab, bc, ca] = [mix(a, b, 0.5), mix(b, c, 0.5), mix(c, a, 0.5)];
    return [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]; // prettier-ignore
  });
  return divided(four, times - 1);
}

/** Loose triangles in a world of 20 m: large and small, slivers, repeats, and some with no area. */
export function soup(random: () => number, count: number): Triangle[] {
  const near = (p, reach) => p.map((at) => Math.fround(at + (random() * 2 - 1) * reach));
  return Array.from({ length: count }, (_, index) => {
    const a = near([0, 10, 0], 10);
    const b = near(a, index % 3 === 0 ? 2 : 9);
    const c = [near(a, 9), near(a, 4), near(a, 9), near(b, 1e-4), near(mix(a, b, 0.5), 1e-3), b][index % 6];
    const triangle = [a, b, c];
    return index % 7 === 0 ? [triangle, triangle, [a, c, b]] : [triangle];
  }).flat();
}

export const CHURCH: [Corner, Corner][] = [
  [[-8, 0, -4], [6, 8, 4]],
  [[3, 0, -2], [8, 17, 2]],
  [[-3, 0, -7], [1, 6, 7]],
]; // prettier-ignore
export const church = () => CHURCH.flatMap(([low, high]) => boxTriangles(low, high));

/** Walls with no thickness round ±6 m, 5 m high, with a floor and a roof. The door is in the wall at x = 6. */
export function hall(doorWidth = 0, doorHeight = 2.2): Triangle[] {
  const piece = (z0, z1, y0) => quad([6, y0, z0], [6, 5, z0], [6, 5, z1], [6, y0, z1]);
  const half = doorWidth / 2;
  const rest = boxTriangles([-6, 0, -6], [6, 5, 6]).filter((corners) => corners.some(([x]) => x < 6));
  return [...rest, ...piece(-6, 2 - half, 0), ...piece(2 + half, 6, 0), ...piece(2 - half, 2 + half, doorHeight)];
}
