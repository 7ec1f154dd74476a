import * as v from 'valibot';
import { fromBase64, toBase64 } from '../embedded';
import { rigStartIn, RIGGED_TAG } from '../packed-model';
import { fail } from '../problems';
import { firstFrameOf, IMAGE_TYPES, INFLUENCES, MATRIX_FLOATS, RIG_LIMITS, WRAPS, type Rig } from './rig';

// A rig follows its model's still copy (packed-model.ts), little-endian: the length of all that follows and of a header
// (32 bits each), the header as JSON, the arrays in the order of `packRig`, and the textures' files. A measured array is
// the least and the greatest of each lane as floats, and then each value in 16 bits between the two.

const FULL_SCALE = 65_535;
const FARTHEST = 1e12;

const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const within = (least: number, most = FARTHEST): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const listOf = <Item extends v.GenericSchema>(
  item: Item,
  most: number,
): v.GenericSchema<unknown, v.InferOutput<Item>[]> => v.pipe(v.array(item), v.maxLength(most));

const MOST_CORNERS = RIG_LIMITS.vertices;
const HEADER = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    size: v.tuple([within(0), within(0), within(0)]),
    turns: whole(0, 3),
    vertices: whole(1, RIG_LIMITS.vertices),
    corners: whole(3, MOST_CORNERS),
    bones: whole(1, RIG_LIMITS.bones),
    targets: whole(0, RIG_LIMITS.targets),
    parts: listOf(
      v.object({
        first: whole(0, MOST_CORNERS),
        count: whole(3, MOST_CORNERS),
        isFlat: v.boolean(),
        alphaCutoff: within(0, 1),
        wraps: v.tuple([v.picklist(WRAPS), v.picklist(WRAPS)]),
        isPixelated: v.boolean(),
        texture: whole(-1, RIG_LIMITS.parts),
      }),
      RIG_LIMITS.parts,
    ),
    clips: listOf(
      v.object({
        name: v.pipe(v.string(), v.maxLength(2 * RIG_LIMITS.name)),
        seconds: within(1e-3),
        frames: whole(2, RIG_LIMITS.frames),
        stride: within(0),
        footfall: within(0, 1),
        lowest: within(-FARTHEST),
      }),
      RIG_LIMITS.clips,
    ),
    images: listOf(v.object({ mimeType: v.picklist(IMAGE_TYPES), length: whole(1, 2 ** 30) }), RIG_LIMITS.parts),
  }),
);

const damaged = (): never =>
  fail('bad-value', 'The clips and textures of the model are damaged. Choose its file again.');

function bytesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function measured(values: Float32Array, lanes: number): Uint8Array[] {
  const ends = new Float32Array(lanes * 2).map((_, at) => values[at >> 1] ?? 0);
  values.forEach((value, at) => {
    const lane = (at % lanes) * 2;
    ends[lane] = Math.min(ends[lane]!, value);
    ends[lane + 1] = Math.max(ends[lane + 1]!, value);
  });
  const levels = new Uint16Array(values.length).map((_, at) => {
    const lane = (at % lanes) * 2;
    return Math.round(((values[at]! - ends[lane]!) / (ends[lane + 1]! - ends[lane]! || 1)) * FULL_SCALE);
  });
  return [bytesIn(ends), bytesIn(levels)];
}

/** The data of a model that has this rig. `still` is the data of a model, whose own rig is dropped. */
export function packRig(still: string, rig: Rig): string {
  const { size, turns, bones, targets, parts, clips, textures } = rig;
  const images = textures.map(({ mimeType, bytes }) => ({ mimeType, length: bytes.length }));
  const counts = { vertices: rig.twins.length, corners: rig.indices.length, bones, targets };
  const header = new TextEncoder().encode(JSON.stringify({ size, turns, ...counts, parts, clips, images }));
  const pieces = [
    header,
    ...[rig.indices, rig.twins, rig.joints, rig.paint, rig.flattened].map(bytesIn),
    ...measured(rig.positions, 3),
    ...measured(rig.uvs, 2),
    ...measured(rig.weights, 1),
    ...measured(rig.offsets, 1),
    ...measured(rig.matrices, bones * MATRIX_FLOATS),
    ...measured(rig.morphs, targets),
    ...textures.map(({ bytes }) => bytes),
  ];
  const length = pieces.reduce((sum, piece) => sum + piece.length, 4);
  const before = fromBase64(still);
  let at = rigStartIn(before);
  const bytes = new Uint8Array(at + 4 + length);
  bytes.set(before.subarray(0, at));
  bytes.set(new TextEncoder().encode(RIGGED_TAG));
  for (const piece of [bytesIn(Uint32Array.of(length, header.length)), ...pieces]) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return toBase64(bytes);
}

const unpacked = new WeakMap<object, Rig>();

/** The rig of a model that `isRigged`. It fails if that is damaged. */
export function unpackRig(file: { readonly data: string }): Rig {
  if (!unpacked.has(file)) unpacked.set(file, rigIn(fromBase64(file.data)));
  return unpacked.get(file)!;
}

function rigIn(bytes: Uint8Array<ArrayBuffer>): Rig {
  let at = rigStartIn(bytes) + 4;
  const take = (length: number): ArrayBuffer =>
    at + length > bytes.length ? damaged() : bytes.buffer.slice(at, (at += length));
  const indicesBelow = (count: number, end: number): Uint16Array => {
    const indices = new Uint16Array(take(count * 2));
    return indices.every((index) => index < end) ? indices : damaged();
  };
  const measures = (count: number, lanes: number): Float32Array => {
    const ends = new Float32Array(take(lanes * 8));
    const levels = new Uint16Array(take(count * 2));
    if (!ends.every((end) => Math.abs(end) <= FARTHEST)) damaged();
    return new Float32Array(count).map((_, index) => {
      const lane = (index % lanes) * 2;
      return ends[lane]! + ((ends[lane + 1]! - ends[lane]!) * levels[index]!) / FULL_SCALE;
    });
  };
  const text = new TextDecoder().decode(take(new Uint32Array(take(4))[0]!));
  const { success, output } = v.safeParse(HEADER, text);
  const { vertices, corners, images, ...outline } = success ? output : damaged();
  const { bones, targets, parts, clips } = outline;
  const frames = firstFrameOf(outline, clips.length);
  const isSound = parts.every(({ first, count, texture }, part) => {
    const next = parts[part + 1]?.first ?? corners;
    return first + count === next && count % 3 === 0 && texture < images.length;
  });
  if (!isSound || parts[0]?.first !== 0 || Math.max(...outline.size) < 1 / FARTHEST) damaged();
  if (frames * bones > RIG_LIMITS.matrices || targets * vertices > RIG_LIMITS.offsets) damaged();
  const rig = {
    ...outline,
    indices: indicesBelow(corners, vertices),
    twins: indicesBelow(vertices, vertices),
    joints: indicesBelow(vertices * INFLUENCES, bones),
    paint: new Uint8Array(take(vertices * 4)),
    flattened: new Uint8Array(take(vertices * 3)),
    positions: measures(vertices * 3, 3),
    uvs: measures(vertices * 2, 2),
    weights: measures(vertices * INFLUENCES, 1),
    offsets: measures(targets * vertices * 3, 1),
    matrices: measures(frames * bones * MATRIX_FLOATS, bones * MATRIX_FLOATS),
    morphs: measures(frames * targets, targets),
    textures: images.map(({ mimeType, length }) => ({ mimeType, bytes: new Uint8Array(take(length)) })),
  };
  return at === bytes.length ? rig : damaged();
}
