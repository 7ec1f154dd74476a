// A model that moves or has a texture, in glTF's axes, with the middle of its box at rest on the origin.

import type { Triple } from '../types';

export const RIG_LIMITS = {
  clips: 64,
  bones: 1024,
  targets: 256,
  parts: 64,
  vertices: 60_000,
  /** Of one clip. */
  frames: 241,
  /** Bones times frames, and morph targets times vertices. */
  matrices: 500_000,
  offsets: 2_000_000,
  textureSide: 2048,
  name: 100,
} as const;

/** The bones that one vertex follows. */
export const INFLUENCES = 4;
/** A bone's matrix is three rows of four. */
export const MATRIX_FLOATS = 12;

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp'] as const;
export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;

export interface ModelTexture {
  readonly mimeType: (typeof IMAGE_TYPES)[number];
  /** A whole image file. The first row of its pixels is at v = 0, as in glTF. */
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** The triangles of one material. */
export interface PartStyle {
  /** Its place among the indices, and how many of them it has. */
  readonly first: number;
  readonly count: number;
  /** Whether it is shaded by facet, and not smoothly. */
  readonly isFlat: boolean;
  /** Where the texture's alpha is below this, it has a hole. */
  readonly alphaCutoff: number;
  /** How the texture goes on beyond 0 and 1, in u and in v. */
  readonly wraps: readonly [(typeof WRAPS)[number], (typeof WRAPS)[number]];
  /** Whether the texture's pixels are shown as squares. */
  readonly isPixelated: boolean;
}

export interface RigClip {
  readonly name: string;
  readonly seconds: number;
  /** They run evenly from its start to its end, both included. */
  readonly frames: number;
  /** How far the model travels in one round, or 0 for a clip that goes by time. */
  readonly stride: number;
  /** The phase at which the leftmost foot is halfway through its step. */
  readonly footfall: number;
  /** The least height that any vertex reaches. */
  readonly lowest: number;
}

/** What is known of a rig without its arrays. */
export interface RigOutline {
  /** Of its box at rest, before it is turned. */
  readonly size: Triple;
  /** Quarter turns anticlockwise, as seen from above, that bring its front to +z. */
  readonly turns: number;
  readonly bones: number;
  readonly targets: number;
  /** Each names a texture by its index, or −1. */
  readonly parts: readonly (PartStyle & { readonly texture: number })[];
  readonly clips: readonly RigClip[];
}

export interface Rig extends RigOutline {
  readonly indices: Uint16Array;
  /** For each vertex, before its bones move it. */
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  /** sRGB that multiplies the texture, and 255 where it is the model's own or 0 where it takes the agent's. */
  readonly paint: Uint8Array;
  /** Red, green and blue with the texture worked in, for whatever cannot show one. */
  readonly flattened: Uint8Array;
  /** The first vertex that shares this one's place and normal, across a seam of the texture. */
  readonly twins: Uint16Array;
  readonly joints: Uint16Array;
  readonly weights: Float32Array;
  /** For each morph target, how far it moves each vertex. */
  readonly offsets: Float32Array;
  /** For each frame, a matrix a bone and a weight a target. The rest pose comes first, and then each clip's frames. */
  readonly matrices: Float32Array;
  readonly morphs: Float32Array;
  readonly textures: readonly ModelTexture[];
}

export function firstFrameOf({ clips }: { clips: readonly { frames: number }[] }, clip: number): number {
  return clips.slice(0, clip).reduce((sum, { frames }) => sum + frames, 1);
}

/** The length in the rig's units that becomes the species' size: its length or its height, whichever is greater. */
export function unitOf({ size, turns }: RigOutline): number {
  return Math.max(size[turns % 2 === 0 ? 2 : 0], size[1], Math.max(...size) / 8);
}
