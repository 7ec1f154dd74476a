// The vertices and triangles of a model that moves or has a texture.

import { vec2, vec3 } from 'gl-matrix';
import { formatCount } from '../../document/limits';
import { MOST_MODEL_TRIANGLES } from '../../document/packed-model';
import { fail } from '../../document/problems';
import { keptCorners, standInsFor } from '../../document/rigs/coarsen';
import { INFLUENCES, MATRIX_FLOATS, RIG_LIMITS, type Rig } from '../../document/rigs/rig';
import { mainBonesOf, skinnedAt } from '../../document/rigs/skinning';
import { srgbFromLinear } from '../colour';
import { trianglesIn, verticesOf } from '../gltf-model';
import type { Materials } from '../scenes/materials';
import type { Piece, Skeleton, VertexReader } from './skeleton';
import { REST } from './tracks';

/** A normal within about 2° of its face's is that face's. */
const ALIGNED = 0.999;

export type Surface = Pick<
  Rig,
  'parts' | 'indices' | 'positions' | 'uvs' | 'paint' | 'twins' | 'joints' | 'weights' | 'offsets'
>;

interface Vertex {
  readonly reader: VertexReader;
  readonly index: number;
  readonly uv: readonly number[];
  readonly paint: readonly number[];
  /** Equal for vertices that are shaded as one. */
  readonly shading: string;
}

interface Batch {
  readonly style: Omit<Rig['parts'][number], 'first' | 'count'>;
  corners: number[];
}

function isFaceted({ primitive }: Piece): boolean {
  const normals = primitive.getAttribute('NORMAL');
  const isLevel = (triangle: number): boolean => {
    const [first, ...others] = verticesOf(primitive, triangle).map((at) =>
      vec3.normalize([], normals!.getElement(at, [])),
    );
    return others.every((other) => vec3.dot(first!, other) > ALIGNED);
  };
  for (let triangle = 0, end = normals ? trianglesIn(primitive) : 0; triangle < end; triangle++)
    if (!isLevel(triangle)) return false;
  return true;
}

export function surfaceOf(
  pieces: readonly Piece[],
  skeleton: Skeleton,
  materials: Materials,
  remarks: string[],
): Surface {
  const vertices: Vertex[] = [];
  const batches = new Map<string, Batch>();
  for (const [number, piece] of pieces.entries()) {
    const { primitive } = piece;
    const { material, mapping } = materials.add(primitive);
    const { colour, picture = -1, wraps, isPixelated, alpha, cutoff } = materials.list[material]!;
    const isFlat = isFaceted(piece);
    const alphaCutoff = alpha === 'opaque' || picture < 0 ? 0 : alpha === 'mask' ? cutoff : 0.5;
    const style = { isFlat, alphaCutoff, wraps, isPixelated, texture: picture };
    const key = JSON.stringify(picture < 0 ? isFlat : style);
    const batch = batches.get(key) ?? batches.set(key, { style, corners: [] }).get(key)!;

    const reader = skeleton.readerOf(piece);
    const [colours, normals, uvs] = ['COLOR_0', 'NORMAL', mapping?.attribute ?? ''].map((name) =>
      primitive.getAttribute(name),
    );
    const isOwn = primitive.getMaterial() !== null || colours !== null;
    const alike = new Map<string, number>();
    const known = new Map<number, number>();
    const add = (index: number): number => {
      const uv =
        uvs && mapping ? (vec2.transformMat2d([], uvs.getElement(index, []), mapping.transform) as number[]) : [0, 0];
      const own = colours?.getElement(index, [] as number[]);
      const linear = [0, 1, 2].map((channel) => Math.min(Math.max(colour[channel]! * (own?.[channel] ?? 1), 0), 1));
      const paint = [...linear.map(srgbFromLinear), +isOwn].map((part) => Math.round(part * 255));
      const shading = `${number} ${String(reader.position(index))} ${isFlat ? '' : String(normals!.getElement(index, []))}`;
      // Facets need no normals, so their corners can share a vertex.
      const whole = isFlat ? [shading, uv, paint, reader.pulls(index), reader.offsets(index)].join(' ') : String(index);
      if (!alike.has(whole)) alike.set(whole, vertices.push({ reader, index, uv, paint, shading }) - 1);
      return known.set(index, alike.get(whole)!).get(index)!;
    };
    for (let triangle = 0, end = trianglesIn(primitive); triangle < end; triangle++)
      for (const index of verticesOf(primitive, triangle)) batch.corners.push(known.get(index) ?? add(index));
  }
  if (batches.size > RIG_LIMITS.parts) fail('limit', `It has more than the limit of ${RIG_LIMITS.parts} textures.`);
  if (materials.list.some(({ alpha }) => alpha === 'blend'))
    remarks.push('See-through parts are drawn solid, with holes where a texture is over half clear.');
  simplify([...batches.values()], vertices, skeleton, remarks);
  return gathered(
    [...batches.values()].filter(({ corners }) => corners.length > 0),
    vertices,
    skeleton.targets.length,
  );
}

function skinOf(vertices: readonly Vertex[]): Pick<Rig, 'positions' | 'joints' | 'weights'> {
  const positions = new Float32Array(vertices.length * 3);
  const joints = new Uint16Array(vertices.length * INFLUENCES);
  const weights = new Float32Array(joints.length);
  vertices.forEach(({ reader, index }, vertex) => {
    positions.set(reader.position(index), vertex * 3);
    reader.pulls(index).forEach(([bone, weight], pull) => {
      joints[vertex * INFLUENCES + pull] = bone;
      weights[vertex * INFLUENCES + pull] = weight;
    });
  });
  return { positions, joints, weights };
}

/** A corner that is merged keeps its own place on the texture. */
function simplify(batches: readonly Batch[], vertices: Vertex[], skeleton: Skeleton, remarks: string[]): void {
  const corners = batches.flatMap((batch) => batch.corners);
  if (corners.length <= MOST_MODEL_TRIANGLES * 3) return;
  const skin = skinOf(vertices);
  const bones = skeleton.bones.length;
  const frame = {
    matrices: new Float32Array(bones * MATRIX_FLOATS),
    morphs: new Float32Array(skeleton.targets.length),
  };
  skeleton.pose(REST, 0, 0, frame);
  const rest = skinnedAt({ ...skin, ...frame, bones, targets: 0, offsets: new Float32Array() }, 0);
  const standIns = standInsFor(rest, mainBonesOf(skin), corners, MOST_MODEL_TRIANGLES);
  const moved = new Map<string, number>();
  const before = [...vertices];
  for (const batch of batches)
    batch.corners = keptCorners(batch.corners, standIns).map((vertex) => {
      const { uv, paint } = before[vertex]!;
      const standIn = before[standIns[vertex]!]!;
      const isNear = vec2.distance(uv, standIn.uv) < 0.03 && vec3.distance(paint, standIn.paint) < 24;
      const key = `${standIns[vertex]} ${isNear ? '' : vertex}`;
      if (!moved.has(key)) moved.set(key, vertices.push(isNear ? standIn : { ...standIn, uv, paint }) - 1);
      return moved.get(key)!;
    });
  const left = batches.reduce((sum, batch) => sum + batch.corners.length / 3, 0);
  if (left === 0 || left > MOST_MODEL_TRIANGLES)
    fail('limit', `It cannot be simplified to ${formatCount(MOST_MODEL_TRIANGLES)} triangles.`);
  remarks.push(`It was simplified from ${formatCount(corners.length / 3)} triangles to ${formatCount(left)}.`);
}

function gathered(batches: readonly Batch[], all: readonly Vertex[], targets: number): Surface {
  const corners = batches.flatMap((batch) => batch.corners);
  const placeOf = new Map([...new Set(corners)].map((vertex, place) => [vertex, place]));
  const vertices = [...placeOf.keys()].map((vertex) => all[vertex]!);
  if (targets * vertices.length > RIG_LIMITS.offsets)
    fail('limit', `Its morph targets times its vertices are over the limit of ${formatCount(RIG_LIMITS.offsets)}.`);
  const offsets = new Float32Array(targets * vertices.length * 3);
  const firstShaded = new Map<string, number>();
  vertices.forEach(({ reader, index, shading }, vertex) => {
    if (!firstShaded.has(shading)) firstShaded.set(shading, vertex);
    for (const [shape, offset] of reader.offsets(index).entries())
      offsets.set(offset, ((reader.firstTarget + shape) * vertices.length + vertex) * 3);
  });
  let end = 0;
  return {
    ...skinOf(vertices),
    parts: batches.map(({ style, corners: { length } }) => ({
      ...style,
      first: (end += length) - length,
      count: length,
    })),
    indices: Uint16Array.from(corners, (vertex) => placeOf.get(vertex)!),
    uvs: Float32Array.from(vertices.flatMap(({ uv }) => uv)),
    paint: Uint8Array.from(vertices.flatMap(({ paint }) => paint)),
    twins: Uint16Array.from(vertices, ({ shading }) => firstShaded.get(shading)!),
    offsets,
  };
}
