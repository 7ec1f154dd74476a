// An imported scene, as a Mesh node holds it.

export interface MeshMaterial {
  /** Red, green, blue and opacity, in linear light. */
  readonly colour: readonly [number, number, number, number];
  /** Which of the scene's pictures is its base texture. */
  readonly picture?: number;
  /** Across the picture, and down it. */
  readonly wraps: readonly [Wrap, Wrap];
  /** Whether the picture's pixels stay square when it is enlarged. */
  readonly isPixelated: boolean;
  /** A `mask` is cut away where its opacity is below `cutoff`. */
  readonly alpha: (typeof ALPHAS)[number];
  readonly cutoff: number;
}

export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export const ALPHAS = ['opaque', 'mask', 'blend'] as const;
export type Wrap = (typeof WRAPS)[number];

export const PLAIN_MATERIAL: MeshMaterial = {
  colour: [0.6, 0.6, 0.6, 1],
  wraps: ['repeat', 'repeat'],
  isPixelated: false,
  alpha: 'opaque',
  cutoff: 0.5,
};

/** The numbers of one copy: where the part's own x, y and z axes point, and where its origin lies. */
export const COPY_NUMBERS = 12;
export const IN_PLACE: readonly number[] = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** Triangles of one material, kept once however often they are placed. */
export interface MeshPart {
  readonly material: number;
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** Three vertices for each triangle. */
  readonly indices: Uint32Array;
  /** x, y and z from −127 to 127. Left out where it is shaded by facet. */
  readonly normals?: Int8Array;
  /** Across the picture and down it, from 0 to 1. */
  readonly uvs?: Float32Array;
  /** Red, green and blue in sRGB, and opacity. */
  readonly colours?: Uint8Array;
  /** `COPY_NUMBERS` for each. They have 64 bits, so that a level far from the origin keeps its detail. */
  readonly copies: Float64Array;
}

export interface MeshScene {
  readonly parts: readonly MeshPart[];
  readonly materials: readonly MeshMaterial[];
  /** PNG, JPEG or WebP files. */
  readonly pictures: readonly Uint8Array[];
}

export function trianglesIn({ parts }: MeshScene): number {
  return parts.reduce((sum, { indices, copies }) => sum + (indices.length / 3) * (copies.length / COPY_NUMBERS), 0);
}

export function copiesOf({ copies }: MeshPart): Float64Array[] {
  return Array.from({ length: copies.length / COPY_NUMBERS }, (_, copy) =>
    copies.subarray(copy * COPY_NUMBERS, (copy + 1) * COPY_NUMBERS),
  );
}

export function isMirrored(copy: ArrayLike<number>): boolean {
  const minor = (a: number, b: number): number => copy[3 + a]! * copy[6 + b]! - copy[3 + b]! * copy[6 + a]!;
  return copy[0]! * minor(1, 2) + copy[1]! * minor(2, 0) + copy[2]! * minor(0, 1) < 0;
}

/** Writes where a copy puts these vertices. */
export function placeVertices(
  positions: ArrayLike<number>,
  copy: ArrayLike<number>,
  into: Float32Array | Float64Array,
  start = 0,
): void {
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at]!;
    const y = positions[at + 1]!;
    const z = positions[at + 2]!;
    for (let axis = 0; axis < 3; axis++)
      into[start + at + axis] = copy[axis]! * x + copy[3 + axis]! * y + copy[6 + axis]! * z + copy[9 + axis]!;
  }
}

/** Writes a copy's triangles, whose vertices are counted from `first`. A mirror would turn them inside out. */
export function placeIndices(
  indices: Uint32Array,
  copy: ArrayLike<number>,
  first: number,
  into: Uint32Array,
  start: number,
): void {
  const swap = +isMirrored(copy);
  for (let at = 0; at < indices.length; at += 3) {
    into[start + at] = first + indices[at]!;
    into[start + at + 1] = first + indices[at + 1 + swap]!;
    into[start + at + 2] = first + indices[at + 2 - swap]!;
  }
}

/** How a Mesh node places its file: scaled and turned about the file's origin, and then moved. */
export interface MeshPlacement {
  readonly position: readonly [number, number, number];
  /** About y, in radians, right-handed. */
  readonly yaw: number;
  readonly scale: number;
}

/** The placement as the numbers of a copy. */
export function copyFor({ position, yaw, scale }: MeshPlacement): number[] {
  const cos = Math.cos(yaw) * scale;
  const sin = Math.sin(yaw) * scale;
  return [cos, 0, -sin, 0, scale, 0, sin, 0, cos, ...position];
}
