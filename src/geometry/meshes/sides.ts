import { TRIANGLE_FLOATS } from './triangle';

// How loose triangles join up. Side 3t + k of triangle t runs from its corner 3t + k to the next.

export const NO_SIDE = -1;
const SLICE = 2 ** 16;

export interface Sides {
  /** For each corner. Corners at the very same place share a vertex. */
  readonly vertices: Int32Array;
  /** The sides along one edge form a ring, of which this gives the next. It is `NO_SIDE` for a triangle that is left out. */
  readonly beside: Int32Array;
  /** For each triangle, whether the mesh also has it the other way round. */
  readonly isTwoSided: Uint8Array;
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

export function triangleOf(side: number): number {
  return Math.floor(side / 3);
}

/** Repeats of a triangle are left out, and so are those with two corners at one place. */
export function* sidesOf(corners: Float32Array): Generator<void, Sides> {
  const count = corners.length / TRIANGLE_FLOATS;
  // Adding 0 turns −0 into 0.
  const bits = new Int32Array(corners.map((at) => at + 0).buffer);
  const places = new FirstSeen(count * 3);
  const vertices = new Int32Array(count * 3);
  for (let corner = 0; corner < count * 3; corner++) {
    vertices[corner] = places.of(corner, bits[corner * 3]!, bits[corner * 3 + 1]!, bits[corner * 3 + 2]!);
    if (corner % SLICE === 0) yield;
  }
  const triangles = new FirstSeen(count);
  const edges = new FirstSeen(count * 3);
  const beside = new Int32Array(count * 3).fill(NO_SIDE);
  const isTwoSided = new Uint8Array(count);
  for (let triangle = 0; triangle < count; triangle++) {
    if (triangle % SLICE === 0) yield;
    const a = vertices[triangle * 3]!;
    const b = vertices[triangle * 3 + 1]!;
    const c = vertices[triangle * 3 + 2]!;
    if (a === b || b === c || a === c) continue;
    const low = Math.min(a, b, c);
    const high = Math.max(a, b, c);
    const original = triangles.of(triangle, low, a + b + c - low - high, high);
    if (original !== triangle) {
      if (risesIn(vertices, original) !== risesIn(vertices, triangle)) isTwoSided[original] = 1;
      continue;
    }
    for (let side = triangle * 3; side < triangle * 3 + 3; side++) {
      const from = vertices[side]!;
      const to = vertices[nextCorner(side)]!;
      const first = edges.of(side, Math.min(from, to), Math.max(from, to), 0);
      beside[side] = beside[first]!;
      beside[first] = side;
    }
  }
  return { vertices, beside, isTwoSided };
}

/** How many of its sides run to a higher vertex, which tells the two ways round apart. */
function risesIn(vertices: Int32Array, triangle: number): number {
  let rises = 0;
  for (let side = triangle * 3; side < triangle * 3 + 3; side++)
    rises += +(vertices[side]! < vertices[nextCorner(side)]!);
  return rises;
}

/** Gives the first item that came with the same three whole numbers. A Map takes ten times as long. */
class FirstSeen {
  private readonly keys: Int32Array;
  private readonly items: Int32Array;

  constructor(count: number) {
    this.keys = new Int32Array(count * 3);
    this.items = new Int32Array(2 ** (32 - Math.clz32(count * 1.5))).fill(-1);
  }

  of(item: number, a: number, b: number, c: number): number {
    const { keys, items } = this;
    const mask = items.length - 1;
    for (let at = mixed(mixed(mixed(a) + b) + c) & mask; ; at = (at + 1) & mask) {
      const known = items[at]!;
      if (known < 0) {
        keys[item * 3] = a;
        keys[item * 3 + 1] = b;
        keys[item * 3 + 2] = c;
        return (items[at] = item);
      }
      if (keys[known * 3] === a && keys[known * 3 + 1] === b && keys[known * 3 + 2] === c) return known;
    }
  }
}

function mixed(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0x9e3779b1);
  return spread ^ (spread >>> 15);
}
