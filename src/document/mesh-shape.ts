// The bare triangles of a packed mesh.
import { copiesOf, copyFor, placeIndices, placeVertices, trianglesIn, type MeshPlacement } from './mesh-scene';
import { unpackScene } from './packed-mesh';
import { fail } from './problems';
import type { Triple } from './types';

type MeshFile = { readonly data: string };

export interface MeshBounds {
  readonly low: Triple;
  readonly high: Triple;
}

export interface MeshShape {
  /** In the file's own space. Vertices at one place in a part are one. */
  readonly positions: Float64Array;
  /** Anticlockwise from outside, also in a mirrored copy. */
  readonly indices: Uint32Array;
  readonly bounds: MeshBounds;
}

/** In metres, as the largest world does. */
const FARTHEST = 1e9;

const shapes = new WeakMap<MeshFile, MeshShape>();

/** Every copy of every part. It is made once for each file, and must not be changed. */
export function unpackMesh(file: MeshFile): MeshShape {
  if (!shapes.has(file)) shapes.set(file, shapeOf(file));
  return shapes.get(file)!;
}

function shapeOf(file: MeshFile): MeshShape {
  const scene = unpackScene(file);
  const numbers = scene.parts.reduce((sum, part) => sum + part.places.length * copiesOf(part).length, 0);
  const positions = new Float64Array(numbers);
  const indices = new Uint32Array(trianglesIn(scene) * 3);
  let vertices = 0;
  let corners = 0;
  for (const part of scene.parts) {
    const joined = part.indices.map((vertex) => part.placeOfVertex[vertex]!);
    for (const copy of copiesOf(part)) {
      placeVertices(part.places, copy, positions, vertices * 3);
      placeIndices(joined, copy, vertices, indices, corners);
      vertices += part.places.length / 3;
      corners += joined.length;
    }
  }
  return { positions, indices, bounds: boundsOf(positions) };
}

/** The triangles in the world. They are rounded to 32 bits only once they are there. */
export function placeMesh(file: MeshFile, placement: MeshPlacement): { positions: Float32Array; indices: Uint32Array } {
  const { positions: own, indices } = unpackMesh(file);
  const positions = new Float32Array(own.length);
  placeVertices(own, copyFor(placement), positions);
  if (!positions.every((metres) => Math.abs(metres) <= FARTHEST))
    fail('limit', 'It reaches farther than the limit of a million km. Check its scale and its position.');
  return { positions, indices };
}

export function boundsOf(positions: ArrayLike<number>): MeshBounds {
  const low: [number, number, number] = [positions[0] ?? 0, positions[1] ?? 0, positions[2] ?? 0];
  const high: [number, number, number] = [...low];
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis]!, positions[at + axis]!);
      high[axis] = Math.max(high[axis]!, positions[at + axis]!);
    }
  }
  return { low, high };
}
