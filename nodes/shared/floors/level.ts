// What a walkable surface is built from, and what it comes to.
import type { Lattice } from '../../../src/geometry/lattice';
import type { Field, JobResult, Solids, Triple } from '../../../src/sdk';
import type { ShapedMesh } from '../solids/meshes';

/** What a walker needs of a floor, in metres and degrees. */
export interface Gait {
  readonly radius: number;
  readonly headroom: number;
  readonly step: number;
  readonly steepest: number;
}

export interface Level {
  readonly obstacles: readonly Solids[];
  /** The meshes among them, which know their insides. */
  readonly shaped: readonly ShapedMesh[];
  readonly terrain: Field | undefined;
  /** Whether the terrain, or else the world's flat floor, is walked on too. */
  readonly hasGround: boolean;
  readonly size: Triple;
  readonly isOpen: boolean;
  /** Of each species that walks on it. */
  readonly bodies: readonly { readonly radius: number; readonly size: number }[];
  /** Each is 0 where it is left to the bodies. */
  readonly asked: Gait & { readonly cellSize: number };
}

export const NONE = -1;

/**
 * Triangles over all the places where a walker's middle can be. Its unit is the grid's cell, counted from the grid's
 * corner, so that x and z are whole numbers and a test of three points in line is exact.
 */
export interface Surface {
  readonly grid: Lattice;
  /** x, y and z. A height is only near the floor's. */
  readonly points: Float64Array;
  /** Three points a triangle, with its inside to the left of each side. A side has the index of its first point here. */
  readonly corners: Int32Array;
  /** For each side, the same side as the next triangle has it, or `NONE` at an edge of the floor. */
  readonly twins: Int32Array;
  /** For each triangle, the piece of floor that it can be walked to from. */
  readonly islands: Int32Array;
}

export interface Floor extends JobResult {
  readonly gait: Gait;
  readonly surface: Surface;
  /** In metres. Any way that is this wide is open. */
  readonly narrowest: number;
  /** The island that walkers are put on where nothing says otherwise. */
  readonly home: number;
  /** For each island, the piece of floor that a walker of no width could reach from it. */
  readonly reaches: readonly number[];
  /** Tells one surface from another. */
  readonly checksum: number;
  /** The terrain, if it is walked on. */
  readonly terrain: Field | undefined;
  /** See `layout.ts` for each of these. */
  readonly table: Float32Array;
  readonly heights: Float32Array;
  readonly edges: Float32Array;
  readonly spots: Float32Array;
}

export function nextSide(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1;
}

export function triangleOf(side: number): number {
  return Math.floor(side / 3);
}

/** Positive where c lies to the left of the line from a to b. */
export function turn(ax: number, az: number, bx: number, bz: number, cx: number, cz: number): number {
  return (bx - ax) * (cz - az) - (bz - az) * (cx - ax);
}
