import type { Triple } from '../../document/types';

export type Quad = readonly [number, number, number, number];

/** A colour, and how much of it covers the colour of the instance. */
export type Paint = Quad;
export const PLAIN: Paint = [0, 0, 0, 0];

export interface Movement {
  /** Where a full beat takes a vertex, and how late in radians. */
  readonly swing: Quad;
  /** Where it goes at both ends of a beat. */
  readonly fold?: Triple;
}

const STILL: Movement = { swing: PLAIN };
const UNFOLDED: Triple = [0, 0, 0];

export interface FaceStyle {
  readonly paint?: Paint | ((point: Triple) => Paint);
  readonly move?: (point: Triple) => Movement;
}

/** A centre, and the radii along the two other axes. */
export type Ring = readonly [Triple, number, number?];

/** How many floats each attribute of a vertex takes, in order. */
export const MESH_LAYOUT = { position: 3, paint: 4, swing: 4, fold: 3 } as const;
export const CORNER_FLOATS = Object.values(MESH_LAYOUT).reduce<number>((sum, floats) => sum + floats, 0);

/** Points at even angles, which end where they began. */
export function ring(sides: number, pointAt: (cos: number, sin: number) => Triple): Triple[] {
  const angles = Array.from({ length: sides + 1 }, (_, side) => (side / sides) * Math.PI * 2);
  return angles.map((angle) => pointAt(Math.cos(angle), Math.sin(angle)));
}

/** The closed lines round the bottom and the top of a box. */
export function rimsOf([left, bottom, near]: Triple, [right, top, far]: Triple): Triple[][] {
  return [bottom, top].map((y) => [[right, y, far], [right, y, near], [left, y, near], [left, y, far], [right, y, far]]); // prettier-ignore
}

/** Collects loose triangles. They are shaded by facet, from both sides, so neither normals nor winding matter. */
export class Mesh {
  readonly floats: number[] = [];

  /** Every three make a triangle. */
  corner(point: Triple, paint: Paint, { swing, fold = UNFOLDED }: Movement = STILL): void {
    this.floats.push(point[0], point[1], point[2], paint[0], paint[1], paint[2], paint[3]);
    this.floats.push(swing[0], swing[1], swing[2], swing[3], fold[0], fold[1], fold[2]);
  }

  /** A convex polygon. */
  face(corners: readonly Triple[], style: FaceStyle = {}): this {
    for (let corner = 2; corner < corners.length; corner++) {
      for (const point of [corners[0]!, corners[corner - 1]!, corners[corner]!]) {
        const paint = typeof style.paint === 'function' ? style.paint(point) : (style.paint ?? PLAIN);
        this.corner(point, paint, style.move?.(point));
      }
    }
    return this;
  }

  /** Joins each row of points to the next. */
  sheet(rows: readonly (readonly Triple[])[], style?: FaceStyle): this {
    rows.slice(1).forEach((row, index) => {
      const before = rows[index]!;
      for (let at = 1; at < row.length; at++) this.face([before[at - 1]!, before[at]!, row[at]!, row[at - 1]!], style);
    });
    return this;
  }

  /** A box between two corners, open below. */
  block(low: Triple, high: Triple, style?: FaceStyle): this {
    const rims = rimsOf(low, high);
    return this.sheet(rims, style).face(rims[1]!.slice(1), style);
  }

  /** A skin over rings that are threaded along x or y. */
  loft(axis: 'x' | 'y', sides: number, rings: readonly Ring[], style?: FaceStyle): this {
    const rows = rings.map(([[x, y, z], radius, across = radius]) =>
      ring(sides, (cos, sin) =>
        axis === 'x' ? [x, y + cos * radius, z + sin * across] : [x + cos * radius, y, z + sin * across],
      ),
    );
    return this.sheet(rows, style);
  }

  ball([x, y, z]: Triple, [long, tall, wide]: Triple, sides: number, style?: FaceStyle): this {
    const bands = Math.ceil(sides * 0.6);
    const rings = Array.from({ length: bands + 1 }, (_, band): Ring => {
      const angle = (band / bands) * Math.PI;
      return [[x, y + Math.cos(angle) * tall, z], Math.sin(angle) * long, Math.sin(angle) * wide];
    });
    return this.loft('y', sides, rings, style);
  }

  /** Moves every corner that it has so far. */
  reshape(move: (point: Triple) => Triple): this {
    const { floats } = this;
    for (let at = 0; at < floats.length; at += CORNER_FLOATS)
      floats.splice(at, 3, ...move([floats[at]!, floats[at + 1]!, floats[at + 2]!]));
    return this;
  }

  /** Builds a part on the right, where `side` is 1, and again on the left. */
  pair(build: (side: number) => void): this {
    [1, -1].forEach(build);
    return this;
  }
}

/** A mesh that stands in a scene many times. */
export interface PropShape {
  readonly name: string;
  readonly mesh: () => Mesh;
  /** 1 along each axis on which it is round, and so is shaded smoothly. */
  readonly roundness?: Triple;
  readonly hasWindows?: boolean;
  /** Whether it is a user's, and so may have any number of triangles. */
  readonly isModel?: boolean;
}

/** A mesh is scaled, then turned about y as a solid is, and then moved. Its paint covers the colour. */
export interface Placement {
  readonly position: Triple;
  readonly yaw: number;
  readonly scale: Triple;
  readonly colour: Triple;
}

export interface Batch {
  readonly shape: PropShape;
  readonly placements: readonly Placement[];
}

/** Sorts placements by their shape. */
export class Batches {
  private readonly byShape = new Map<PropShape, Placement[]>();

  add(shape: PropShape, placement: Placement): void {
    if (!this.byShape.has(shape)) this.byShape.set(shape, []);
    this.byShape.get(shape)!.push(placement);
  }

  list(): Batch[] {
    return [...this.byShape].map(([shape, placements]) => ({ shape, placements }));
  }
}
