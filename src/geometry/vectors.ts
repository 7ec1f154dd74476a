import * as portable from './portable-maths';

export type Point3 = readonly [number, number, number];

export function plus(a: Point3, b: Point3): Point3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Point3, b: Point3): Point3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scaled(vector: Point3, factor: number): Point3 {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

export function dot(a: Point3, b: Point3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Point3, b: Point3): Point3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Part of the way from one place, or colour, to another. */
export function blend(from: Point3, to: Point3, part: number): Point3 {
  return movedAlong(from, minus(to, from), part);
}

/** Turns a vector about y, as a solid's `yaw` does. */
export function yawed([x, y, z]: Point3, yaw = 0): Point3 {
  const cos = portable.cos(yaw);
  const sin = portable.sin(yaw);
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export function lengthOf(vector: Point3): number {
  return Math.hypot(...vector);
}

export function tripleAt(values: ArrayLike<number>, at: number): Point3 {
  return [values[at]!, values[at + 1]!, values[at + 2]!];
}

export function distanceBetween(a: Point3, b: Point3): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function movedAlong(from: Point3, direction: Point3, distance: number): Point3 {
  return [from[0] + direction[0] * distance, from[1] + direction[1] * distance, from[2] + direction[2] * distance];
}

/** Of unit length, or zero between equal points. */
export function directionBetween(from: Point3, to: Point3): Point3 {
  const length = distanceBetween(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length, (to[2] - from[2]) / length];
}
