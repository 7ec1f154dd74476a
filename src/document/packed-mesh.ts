// The one form that a scene has inside a graph. It is Base64 of a header and three lists, in the terms of bytes.ts:
//   header     four little-endian 32-bit words: "FWS1", the length in bytes, the triangles with every copy counted, and
//              the pixels of the textures
//   pictures   each is its length and its file
//   materials  each is its colour and cutoff as 32-bit floats, and then its choices as whole numbers
//   parts      each is its material, twelve 64-bit floats for each copy, its 32-bit positions, the `EXTRAS` that it has,
//              and its triangles' corners, each as a step from the corner before
import { ByteReader, ByteWriter } from './bytes';
import { fromBase64, toBase64 } from './embedded';
import { LIMITS } from './limits';
import { MESH_HEADER_BYTES, MESH_TAG, meshHeader } from './mesh-header';
import { ALPHAS, COPY_NUMBERS, IN_PLACE, PLAIN_MATERIAL, trianglesIn, WRAPS } from './mesh-scene';
import type { MeshMaterial, MeshPart, MeshScene } from './mesh-scene';
import { pictureHeader } from './picture-header';
import { fail } from './problems';

/** A part's lists besides its positions, with the bytes that each takes for a vertex. */
const EXTRAS = [
  ['normals', 3, Int8Array],
  ['uvs', 8, Float32Array],
  ['colours', 4, Uint8Array],
] as const;
const POSITION_BYTES = 12;

export interface UnpackedPart extends MeshPart {
  /** Vertices that differ only in their looks share one place. */
  readonly places: Float32Array;
  readonly placeOfVertex: Uint32Array;
}

export interface UnpackedScene extends MeshScene {
  readonly parts: readonly UnpackedPart[];
}

/** Plain triangles, as Base64. */
export function packMesh(shape: Pick<MeshPart, 'positions' | 'indices'>): string {
  const part = { ...shape, material: 0, copies: Float64Array.from(IN_PLACE) };
  return packScene({ parts: shape.indices.length > 0 ? [part] : [], materials: [PLAIN_MATERIAL], pictures: [] });
}

export function packScene(scene: MeshScene): string {
  const writer = new ByteWriter();
  writer.raw(new Uint8Array(MESH_HEADER_BYTES));
  writer.list(scene.pictures, (picture) => {
    writer.whole(picture.length);
    writer.raw(picture);
  });
  writer.list(scene.materials, ({ colour, cutoff, picture = -1, wraps, isPixelated, alpha }) => {
    writer.raw(Float32Array.of(...colour, cutoff));
    const choices = [picture + 1, ...wraps.map((wrap) => WRAPS.indexOf(wrap)), +isPixelated, ALPHAS.indexOf(alpha)];
    for (const choice of choices) writer.whole(choice);
  });
  writer.list(scene.parts, (part) => writePart(writer, part));
  const bytes = writer.finish();
  new Uint32Array(bytes.buffer, 0, 4).set([MESH_TAG, bytes.length, trianglesIn(scene), pixelsIn(scene.pictures)]);
  return toBase64(bytes);
}

function writePart(writer: ByteWriter, part: MeshPart): void {
  writer.whole(part.material);
  writer.whole(part.copies.length / COPY_NUMBERS);
  writer.raw(part.copies);
  writer.whole(part.positions.length / 3);
  writer.rows(part.positions, POSITION_BYTES);
  for (const [name, width] of EXTRAS) {
    const list = part[name];
    writer.whole(list ? 1 : 0);
    if (list) writer.rows(list, width);
  }
  writer.whole(part.indices.length / 3);
  part.indices.forEach((vertex, at) => {
    const step = vertex - (part.indices[at - 1] ?? 0);
    writer.whole((step << 1) ^ (step >> 31));
  });
}

function pixelsIn(pictures: readonly Uint8Array[]): number {
  return pictures.reduce((sum, picture) => {
    const { width, height } = pictureHeader(picture) ?? damaged();
    return Math.max(width, height) > LIMITS.textureSide ? damaged() : sum + width * height;
  }, 0);
}

function damaged(): never {
  fail('bad-value', 'The mesh is cut off or damaged. Import its file again.', { input: 'file' });
}

const NO_SCENE: UnpackedScene = { parts: [], materials: [], pictures: [] };
const unpacked = new WeakMap<object, UnpackedScene>();

/** It is decoded once for each file, and must not be changed. */
export function unpackScene(file: { readonly data: string }): UnpackedScene {
  if (file.data === '') return NO_SCENE;
  if (!unpacked.has(file)) unpacked.set(file, sceneIn(file.data));
  return unpacked.get(file)!;
}

function sceneIn(data: string): UnpackedScene {
  const header = meshHeader(data) ?? damaged();
  const reader = new ByteReader(fromBase64(data), damaged);
  reader.raw(MESH_HEADER_BYTES);
  const pictures = reader.list(LIMITS.meshParts, () => reader.raw(reader.whole()));
  const materials = reader.list(LIMITS.meshParts, () => readMaterial(reader, pictures.length));
  const parts = reader.list(LIMITS.meshParts, () => readPart(reader, materials.length));
  const scene = { parts, materials, pictures };
  const isAsSaid = trianglesIn(scene) === header.triangles && pixelsIn(pictures) === header.pixels;
  return isAsSaid && reader.isAtEnd ? scene : damaged();
}

function readMaterial(reader: ByteReader, pictures: number): MeshMaterial {
  const [red = 0, green = 0, blue = 0, opacity = 0, cutoff = 0] = finite(new Float32Array(reader.raw(20).buffer));
  const picture = reader.whole(pictures) - 1;
  return {
    colour: [red, green, blue, opacity],
    cutoff,
    ...(picture >= 0 && { picture }),
    wraps: [WRAPS[reader.whole(2)]!, WRAPS[reader.whole(2)]!],
    isPixelated: reader.whole(1) === 1,
    alpha: ALPHAS[reader.whole(2)]!,
  };
}

function readPart(reader: ByteReader, materials: number): UnpackedPart {
  const material = reader.whole(materials - 1);
  const copies = finite(new Float64Array(reader.raw(reader.whole() * COPY_NUMBERS * 8).buffer));
  const vertices = reader.whole(3 * LIMITS.meshTriangles);
  const { all, distinct, choices } = reader.rows(vertices, POSITION_BYTES);
  const extras: Record<string, ArrayLike<number>> = {};
  for (const [name, width, List] of EXTRAS)
    if (reader.whole(1) === 1) extras[name] = finite(new List(reader.rows(vertices, width).all.buffer));
  const indices = new Uint32Array(reader.whole(Math.min(LIMITS.meshTriangles, reader.left / 3)) * 3);
  // Vertices that no triangle needs would get past the limit on triangles.
  if (copies.length === 0 || indices.length === 0 || vertices > indices.length) damaged();
  for (let at = 0, vertex = 0; at < indices.length; at++) {
    const step = reader.whole();
    vertex += (step >>> 1) ^ -(step & 1);
    indices[at] = vertex >= 0 && vertex < vertices ? vertex : damaged();
  }
  const places = finite(new Float32Array(distinct.buffer));
  const positions = new Float32Array(all.buffer);
  return { material, copies, positions, places, placeOfVertex: choices, indices, ...extras };
}

function finite<List extends ArrayLike<number>>(list: List): List {
  for (let at = 0; at < list.length; at++) if (!Number.isFinite(list[at])) damaged();
  return list;
}
