// A scene as it is drawn: every copy written out, in one batch for each texture.
import { mat3 } from 'gl-matrix';
import {
  copiesOf,
  placeIndices,
  placeVertices,
  type MeshMaterial,
  type MeshPart,
  type MeshPlacement,
} from '../../document/mesh-scene';
import { unpackMesh } from '../../document/mesh-shape';
import { unpackScene } from '../../document/packed-mesh';
import type { Triple } from '../../document/types';
import { blend } from '../../geometry/vectors';
import type { ModelFile } from '../../ir/scene';

export interface MeshBatch {
  /** Its colour is already in `colours`. */
  readonly material: MeshMaterial;
  /** From the scene's middle, so that 32 bits are enough however far that is from the origin. */
  readonly positions: Float32Array;
  /** Four bytes for each vertex. All are 0 where it is shaded by facet. */
  readonly normals: Int8Array;
  readonly uvs: Float32Array;
  readonly colours: Uint8Array;
  readonly indices: Uint32Array;
}

export interface PreparedMesh {
  readonly middle: Triple;
  readonly batches: readonly MeshBatch[];
  readonly pictures: readonly (ImageBitmap | undefined)[];
}

/** A prepared mesh, where a node puts it. */
export interface ShownMesh {
  readonly mesh: PreparedMesh;
  readonly placement: MeshPlacement;
  readonly isSelected: boolean;
}

/** Near enough to sRGB, which the shaders take. */
const GAMMA = 2.2;

export function batchesOf(file: ModelFile): Omit<PreparedMesh, 'pictures'> {
  const { parts, materials } = unpackScene(file);
  const { low, high } = unpackMesh(file).bounds;
  const middle = blend(low, high, 0.5);
  const groups = new Map<string, MeshPart[]>();
  for (const part of parts) {
    const { picture, wraps, isPixelated, alpha, cutoff } = materials[part.material]!;
    const key = String([alpha, alpha === 'mask' && cutoff, picture !== undefined && [picture, wraps, isPixelated]]);
    if (!groups.get(key)?.push(part)) groups.set(key, [part]);
  }
  return { middle, batches: [...groups.values()].map((group) => batchOf(group, materials, middle)) };
}

function batchOf(parts: readonly MeshPart[], materials: readonly MeshMaterial[], middle: Triple): MeshBatch {
  const total = (list: 'positions' | 'indices'): number =>
    parts.reduce((sum, part) => sum + part[list].length * copiesOf(part).length, 0);
  const vertices = total('positions') / 3;
  const batch: MeshBatch = {
    material: materials[parts[0]!.material]!,
    positions: new Float32Array(vertices * 3),
    normals: new Int8Array(vertices * 4),
    uvs: new Float32Array(vertices * 2),
    colours: new Uint8Array(vertices * 4),
    indices: new Uint32Array(total('indices')),
  };
  let first = 0;
  let corners = 0;
  for (const part of parts) {
    const colours = coloursOf(part, materials[part.material]!);
    for (const own of copiesOf(part)) {
      const copy = own.map((value, at) => (at < 9 ? value : value - middle[at - 9]!));
      placeVertices(part.positions, copy, batch.positions, first * 3);
      placeIndices(part.indices, copy, first, batch.indices, corners);
      if (part.normals) placeNormals(part.normals, copy, batch.normals.subarray(first * 4));
      if (part.uvs) batch.uvs.set(part.uvs, first * 2);
      batch.colours.set(colours, first * 4);
      first += part.positions.length / 3;
      corners += part.indices.length;
    }
  }
  return batch;
}

function coloursOf({ positions, colours }: MeshPart, { colour }: MeshMaterial): Uint8ClampedArray {
  const factors = colour.map((part, channel) => (channel === 3 ? part : part ** (1 / GAMMA)));
  const painted = new Uint8ClampedArray((positions.length / 3) * 4);
  for (let at = 0; at < painted.length; at++) painted[at] = (colours ? colours[at]! : 255) * factors[at & 3]!;
  return painted;
}

function placeNormals(normals: Int8Array, copy: Float64Array, into: Int8Array): void {
  const inverse = mat3.invert([], [...copy.subarray(0, 9)]);
  if (!inverse) return;
  const turned = new Float64Array(normals.length);
  placeVertices(normals, [...mat3.transpose(inverse, inverse), 0, 0, 0], turned);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    const at = vertex * 3;
    const length = Math.sqrt(turned[at]! ** 2 + turned[at + 1]! ** 2 + turned[at + 2]! ** 2);
    for (let axis = 0; axis < 3; axis++) into[vertex * 4 + axis] = (turned[at + axis]! / length) * 127;
  }
}
