import { areaVector, rayToTriangle, TRIANGLE_FLOATS } from '../meshes/triangle';
import { buildTree, type Triangles, type TriangleTree } from '../meshes/triangle-tree';
import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { areaOf } from '../segments';
import type { SolidSpec } from '../solids';
import { plus, tripleAt, yawed, type Point3 } from '../vectors';

/** As a job is given an obstacle. */
export interface BodySpec {
  readonly solids: readonly SolidSpec[];
  readonly outlines?: readonly (readonly Point[])[];
  readonly filled?: {
    readonly bottom: number;
    readonly top: number;
    readonly triangles: readonly (readonly Point[])[];
  };
  readonly mesh?: Triangles;
}

/** Where an upright line goes through a face. Going down, it `enters` 1 or −1 parts there. */
export interface Crossing {
  readonly y: number;
  readonly enters: number;
}

/** A round solid has at most so many sides, and fewer where there are many solids. */
const MOST_SIDES = 96;
const ROUND_TRIANGLES = 200_000;
const DOWN: Point3 = [0, -1, 0];

/** Meshes and solids as one set of triangles. */
export class Bodies {
  /** The length of the diagonal of the box round them. */
  readonly size: number;

  private constructor(readonly tree: TriangleTree) {
    const { low, high } = tree;
    this.size = Math.sqrt(high.reduce((sum, end, axis) => sum + (end - low[axis]!) * (end - low[axis]!), 0));
  }

  static *of(specs: readonly BodySpec[]): Generator<void, Bodies> {
    const solids = specs.flatMap((spec) => (spec.filled ? [] : spec.solids));
    const rounds = solids.filter(({ shape }) => shape !== 'box').length;
    const sides = 4 * Math.round(Math.min(MOST_SIDES, Math.max(8, Math.sqrt(ROUND_TRIANGLES / rounds))) / 4);
    const loose = Float32Array.from(
      [...solids.flatMap((solid) => cornersOf(solid, sides)), ...specs.flatMap(prismsOf)].flat(),
    );
    const meshes = specs.flatMap(({ mesh }) => mesh ?? []);
    const positions = new Float32Array(meshes.reduce((sum, { indices }) => sum + indices.length * 3, loose.length));
    positions.set(loose);
    let at = loose.length;
    for (const mesh of meshes)
      for (const vertex of mesh.indices)
        for (let axis = 0; axis < 3; axis++) positions[at++] = mesh.positions[vertex * 3 + axis]!;
    const indices = new Uint32Array(positions.length / 3).map((_, index) => index);
    return new Bodies(yield* buildTree({ positions, indices }));
  }

  get count(): number {
    return this.tree.numbers.length;
  }

  /** A triangle's normal, as long as twice its area. */
  areaVector(triangle: number): Point3 {
    return areaVector(this.tree.corners, triangle * TRIANGLE_FLOATS);
  }

  corner(triangle: number, corner: number): Point3 {
    return tripleAt(this.tree.corners, triangle * TRIANGLE_FLOATS + corner * 3);
  }

  pointOn(triangle: number, random: () => number): Point3 {
    const { corners } = this.tree;
    const at = triangle * TRIANGLE_FLOATS;
    const root = Math.sqrt(random());
    const third = root * random();
    const part = (axis: number): number =>
      corners[at + axis]! * (1 - root) + corners[at + 3 + axis]! * (root - third) + corners[at + 6 + axis]! * third;
    return [part(0), part(1), part(2)];
  }

  /** Whether a ray meets nothing. */
  isClear(from: Point3, direction: Point3): boolean {
    let isClear = true;
    this.tree.along(from, direction, Infinity, 0, (slot) => {
      isClear &&= rayToTriangle(this.tree.corners, slot * TRIANGLE_FLOATS, from, direction, 1e-9) === Infinity;
      return isClear ? Infinity : -1;
    });
    return isClear;
  }

  /** From the top down. */
  crossings(x: number, z: number): Crossing[] {
    const from: Point3 = [x, this.tree.high[1] + 1, z];
    const found: Crossing[] = [];
    this.tree.along(from, DOWN, Infinity, 0, (slot) => {
      const distance = rayToTriangle(this.tree.corners, slot * TRIANGLE_FLOATS, from, DOWN, 0);
      if (distance < Infinity) found.push({ y: from[1] - distance, enters: Math.sign(this.areaVector(slot)[1]) });
      return Infinity;
    });
    return found.sort((a, b) => b.y - a.y);
  }
}

/** How many edges border a hole. Vertices at the same place count as one. */
export function* openEdgesOf({ positions, indices }: Triangles): Generator<void, number> {
  const byPlace = new Map<string, number>();
  const welded = new Float64Array(positions.length / 3);
  const perMetre = 1e6 / (positions.reduce((most, part) => Math.max(most, Math.abs(part)), 0) || 1);
  for (let vertex = 0; vertex < welded.length; vertex++) {
    const place = String(tripleAt(positions, vertex * 3).map((part) => Math.round(part * perMetre)));
    welded[vertex] = byPlace.get(place) ?? byPlace.set(place, byPlace.size).size - 1;
    if (vertex % 20_000 === 0) yield;
  }
  const edges = new Float64Array(indices.length).map((_, at) => {
    const ends = [welded[indices[at]!]!, welded[indices[at % 3 === 2 ? at - 2 : at + 1]!]!];
    return ends[0] === ends[1] ? -1 : Math.min(...ends) * welded.length + Math.max(...ends);
  });
  edges.sort();
  let open = 0;
  for (let at = edges.lastIndexOf(-1) + 1; at < edges.length; at++) {
    if (edges[at] === edges[at + 1]) at++;
    else open++;
  }
  return open;
}

/** Rings of points, from the lowest up, each of which runs anticlockwise seen from above. */
function skinOver(rings: readonly (readonly Point3[])[]): Point3[] {
  return rings.slice(1).flatMap((upper, level) =>
    upper.flatMap((point, side) => {
      const lower = rings[level]!;
      const next = (side + 1) % upper.length;
      return [lower[side]!, lower[next]!, upper[next]!, lower[side]!, upper[next]!, point];
    }),
  );
}

function cornersOf({ shape, centre, half, yaw }: SolidSpec, roundSides: number): Point3[] {
  const sides = shape === 'box' ? 4 : roundSides;
  const around = Array.from({ length: sides }, (_, side) => {
    const [x, , z] = yawed([1, 0, 0], ((side + 0.5) / sides) * 2 * Math.PI);
    return shape === 'box' ? [Math.sign(x), Math.sign(z)] : [x, z];
  });
  const profile =
    shape === 'sphere'
      ? Array.from({ length: sides / 2 + 1 }, (_, level) => (level / sides) * 2 * Math.PI).map((angle) => [
          portable.sin(angle),
          -portable.cos(angle),
        ])
      : [
          [0, -1],
          [1, -1],
          [1, 1],
          [0, 1],
        ];
  return skinOver(
    profile.map(([width, y]) =>
      around.map(([x, z]) => plus(centre, yawed([x! * width! * half[0], y! * half[1], z! * width! * half[2]], yaw))),
    ),
  );
}

function prismsOf({ outlines = [], filled }: BodySpec): Point3[] {
  if (!filled) return [];
  const facingUp = (corners: readonly Point[]): readonly Point[] =>
    areaOf(corners) > 0 ? corners.toReversed() : corners;
  const atHeight = (corners: readonly Point[], y: number): Point3[] => corners.map(([x, z]) => [x, y, z]);
  const ends = filled.triangles
    .map(facingUp)
    .flatMap((triangle) => [...atHeight(triangle, filled.top), ...atHeight(triangle, filled.bottom).reverse()]);
  const sides = outlines
    .map(facingUp)
    .flatMap((outline) => skinOver([atHeight(outline, filled.bottom), atHeight(outline, filled.top)]));
  return [...ends, ...sides];
}
