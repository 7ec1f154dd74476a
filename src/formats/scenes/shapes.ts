import { Primitive, type Accessor, type Node } from '@gltf-transform/core';
import { mat4, vec2, vec3 } from 'gl-matrix';
import type { MeshPart } from '../../document/mesh-scene';
import { fail } from '../../document/problems';
import { srgbFromLinear } from '../colour';
import type { Mapping } from './materials';

type Shape = Omit<MeshPart, 'material' | 'copies'>;

/** The cosine of the widest angle between a normal and its face at which the face counts as flat. */
const FLAT = 0.999;
const MOST_MORPHS = 64;

export function trianglesOf(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const count = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === Primitive.Mode.TRIANGLES) return Math.floor(count / 3);
  return mode === Primitive.Mode.TRIANGLE_STRIP || mode === Primitive.Mode.TRIANGLE_FAN ? Math.max(count - 2, 0) : 0;
}

/** Whether a node bends its mesh in a way of its own, so that it cannot share it. */
export function isPosed(node: Node): boolean {
  return node.getSkin() !== null || node.getWeights().length > 0;
}

/** A primitive's triangles, in its node's pose, with only the vertices that they use. */
export function shapeOf(primitive: Primitive, node: Node, mapping: Mapping | undefined): Shape {
  const { indices, used } = renumbered(cornersOf(primitive));
  const read = (name: string, size: number): Float32Array | undefined => {
    const accessor = primitive.getAttribute(name);
    return accessor ? gather(accessor, used, size) : undefined;
  };
  const positions = read('POSITION', 3)!;
  const normals = read('NORMAL', 3);
  morph(primitive, node, used, { POSITION: positions, NORMAL: normals });
  const isMirrored = bend(primitive, node, used, positions, normals);
  if (isMirrored) indices.reverse();
  if (!positions.every(Number.isFinite)) fail('format', 'Some of its vertices are missing or are not numbers.');
  const uvs = mapping && read(mapping.attribute, 2);
  if (uvs) mapOnto(uvs, mapping);
  const colours = read('COLOR_0', 4);
  return {
    positions,
    indices,
    normals: normals && !isFlat(positions, indices, normals) ? unitBytes(normals) : undefined,
    uvs,
    colours: colours && new Uint8Array(colours.length).map((_, at) => colourByte(colours[at]!, at % 4 === 3)),
  };
}

function colourByte(linear: number, isOpacity: boolean): number {
  const share = Math.min(Math.max(linear, 0), 1);
  return Math.round(255 * (isOpacity ? share : srgbFromLinear(share)));
}

/** Strips and fans become loose triangles. Those that name a vertex twice only join strips, and are dropped. */
function cornersOf(primitive: Primitive): Uint32Array {
  const mode = primitive.getMode();
  const listed = primitive.getIndices()?.getArray();
  const vertices = primitive.getAttribute('POSITION')!.getCount();
  const corners = new Uint32Array(trianglesOf(primitive) * 3);
  const vertexAt = (at: number): number => {
    const vertex = listed ? listed[at]! : at;
    return vertex >= 0 && vertex < vertices
      ? vertex
      : fail('format', 'A triangle names a vertex that it does not have.');
  };
  let end = 0;
  for (let triangle = 0; triangle < corners.length / 3; triangle++) {
    const first = mode === Primitive.Mode.TRIANGLES ? triangle * 3 : triangle;
    const swap = mode === Primitive.Mode.TRIANGLE_STRIP ? triangle % 2 : 0;
    const a = vertexAt(mode === Primitive.Mode.TRIANGLE_FAN ? 0 : first);
    const b = vertexAt(first + 1 + swap);
    const c = vertexAt(first + 2 - swap);
    if (a === b || b === c || a === c) continue;
    corners[end++] = a;
    corners[end++] = b;
    corners[end++] = c;
  }
  return corners.subarray(0, end);
}

/** Numbers the vertices in the order of their first use. Primitives may share one vast list of them. */
function renumbered(corners: Uint32Array): { indices: Uint32Array; used: number[] } {
  const numbers = new Map<number, number>();
  const indices = corners.map((vertex) => {
    const known = numbers.get(vertex);
    return known ?? numbers.set(vertex, numbers.size).size - 1;
  });
  return { indices, used: [...numbers.keys()] };
}

/** `size` numbers for each vertex. A colour with no opacity gets 1. */
function gather(accessor: Accessor, used: readonly number[], size: number): Float32Array {
  const list = new Float32Array(used.length * size);
  const source = accessor.getArray()!;
  const width = accessor.getElementSize();
  const isSigned = source instanceof Int8Array || source instanceof Int16Array;
  const full = accessor.getNormalized() ? 2 ** (8 * source.BYTES_PER_ELEMENT - +isSigned) - 1 : 1;
  const least = accessor.getNormalized() ? -1 : -Infinity;
  used.forEach((vertex, at) => {
    for (let part = 0; part < size; part++)
      list[at * size + part] = part < width ? Math.max(source[vertex * width + part]! / full, least) : 1;
  });
  return list;
}

function morph(
  primitive: Primitive,
  node: Node,
  used: readonly number[],
  lists: Readonly<Record<string, Float32Array | undefined>>,
): void {
  const weights = node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();
  if (weights.filter(Boolean).length > MOST_MORPHS)
    fail('limit', `A mesh blends more than the limit of ${MOST_MORPHS} morph targets at once.`);
  primitive.listTargets().forEach((target, index) => {
    const weight = weights[index];
    for (const [name, list] of Object.entries(lists)) {
      const moves = target.getAttribute(name);
      if (weight && list && moves) gather(moves, used, 3).forEach((move, at) => (list[at]! += move * weight));
    }
  });
}

/** Moves skinned vertices with their joints. It tells whether those mirror them. */
function bend(
  primitive: Primitive,
  node: Node,
  used: readonly number[],
  positions: Float32Array,
  normals: Float32Array | undefined,
): boolean {
  const skin = node.getSkin();
  if (!skin || !primitive.getAttribute('JOINTS_0')) return false;
  const sets = [0, 1].flatMap((set) => {
    const [joints, weights] = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((name) => primitive.getAttribute(name));
    return joints && weights ? [{ joints: gather(joints, used, 4), weights: gather(weights, used, 4) }] : [];
  });
  const bones = skin.listJoints();
  const poses: mat4[] = [];
  const poseOf = (joint: number): mat4 => {
    const unbind = (): mat4 => skin.getInverseBindMatrices()?.getElement(joint, [] as number[]) ?? mat4.create();
    return (poses[joint] ??= mat4.multiply([], bones[joint]!.getWorldMatrix(), unbind()));
  };
  const blend = mat4.identity([]);
  let handedness = 0;
  for (let vertex = 0; vertex < used.length; vertex++) {
    mat4.multiplyScalar(blend, blend, 0);
    for (const { joints, weights } of sets)
      for (let at = vertex * 4; at < vertex * 4 + 4; at++)
        if (weights[at]! > 0) mat4.multiplyScalarAndAdd(blend, blend, poseOf(joints[at]!), weights[at]!);
    if (blend[15] === 0) mat4.copy(blend, node.getWorldMatrix());
    handedness += Math.sign(mat4.determinant(blend));
    const place = positions.subarray(vertex * 3, vertex * 3 + 3);
    vec3.transformMat4(place, place, blend);
    const normal = normals?.subarray(vertex * 3, vertex * 3 + 3);
    if (normal) vec3.transformMat4(normal, normal, [...blend].fill(0, 12, 15));
  }
  return handedness < 0;
}

function mapOnto(uvs: Float32Array, { transform }: Mapping): void {
  const uv: [number, number] = [0, 0];
  for (let at = 0; at < uvs.length; at += 2) {
    vec2.transformMat2d(uv, vec2.set(uv, uvs[at]!, uvs[at + 1]!), transform);
    uvs.set(uv, at);
    if (!Number.isFinite(uvs[at]! + uvs[at + 1]!)) uvs.fill(0, at, at + 2);
  }
}

/** Normals that only repeat their faces' need not be kept. */
function isFlat(positions: Float32Array, indices: Uint32Array, normals: Float32Array): boolean {
  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  const read = (into: vec3, list: Float32Array, corner: number): vec3 => {
    const at = indices[corner]! * 3;
    return vec3.set(into, list[at]!, list[at + 1]!, list[at + 2]!);
  };
  for (let first = 0; first < indices.length; first += 3) {
    read(a, positions, first);
    vec3.sub(b, read(b, positions, first + 1), a);
    vec3.sub(c, read(c, positions, first + 2), a);
    const area = vec3.length(vec3.cross(a, b, c));
    for (let corner = first; corner < first + 3; corner++)
      if (Math.abs(vec3.dot(a, read(b, normals, corner))) < FLAT * area * vec3.length(b)) return false;
  }
  return true;
}

function unitBytes(normals: Float32Array): Int8Array {
  const bytes = new Int8Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at]!, normals[at + 1]!, normals[at + 2]!);
    for (let axis = 0; axis < 3; axis++) bytes[at + axis] = Math.round((normals[at + axis]! / length) * 127);
  }
  return bytes;
}
