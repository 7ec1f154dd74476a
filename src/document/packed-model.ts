import { fromBase64, toBase64 } from './embedded';
import { formatCount } from './limits';
import { fail, type ProblemPlace } from './problems';

// A model as it travels inside a graph, little-endian: the tag, the numbers of vertices and of triangles (16 bits each),
// x, y and z of each vertex (16 bits, signed), and for each corner of each triangle its vertex (16 bits) and its paint (4 bytes).
// A coordinate of 32,767 is 1. Paint is red, green and blue, and then 255 for that colour or 0 for the node's.
// One that moves or has a texture has another tag. That is then its still copy, and its rig follows (rigs/packed-rig.ts).

const TAG = 'FWM1';
export const RIGGED_TAG = 'FWM2';
const HEADER_BYTES = 8;
const VERTEX_BYTES = 6;
const CORNER_BYTES = 6;
const FULL_SCALE = 32_767;

export const MOST_MODEL_TRIANGLES = 20_000;
/** x, y and z; red, green and blue as sRGB; and 1 where that colour is the model's own, or 0 where it takes its node's. */
export const CORNER_FLOATS = 7;

/** Takes loose triangles that face along x with y up, and lie between −1 and 1. */
export function packModel(corners: ArrayLike<number>): string {
  const count = corners.length / CORNER_FLOATS;
  const vertices = new Map<string, { index: number; place: number[] }>();
  const used = Array.from({ length: count }, (_, corner) => {
    const place = [0, 1, 2].map((axis) => Math.round(corners[corner * CORNER_FLOATS + axis]! * FULL_SCALE));
    const key = String(place);
    if (!vertices.has(key)) vertices.set(key, { index: vertices.size, place });
    return vertices.get(key)!.index;
  });
  const first = HEADER_BYTES + vertices.size * VERTEX_BYTES;
  const bytes = new Uint8Array(first + count * CORNER_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(TAG));
  view.setUint16(4, vertices.size, true);
  view.setUint16(6, count / 3, true);
  for (const { index, place } of vertices.values())
    place.forEach((part, axis) => view.setInt16(HEADER_BYTES + index * VERTEX_BYTES + axis * 2, part, true));
  used.forEach((vertex, corner) => {
    const at = first + corner * CORNER_BYTES;
    view.setUint16(at, vertex, true);
    for (let part = 0; part < 4; part++)
      bytes[at + 2 + part] = Math.round(corners[corner * CORNER_FLOATS + 3 + part]! * 255);
  });
  return toBase64(bytes);
}

/** Whether a model has clips or a texture. The data may be anything. */
export function isRigged({ data }: { readonly data: string }): boolean {
  // The tag in Base64, whose sixth letter also holds half of the next byte.
  return /^RldNM[g-v]/.test(data.slice(0, 40).replace(/\s/g, ''));
}

/** Where the still copy ends. */
export function rigStartIn(bytes: Uint8Array): number {
  const count = (at: number): number => bytes[at]! + bytes[at + 1]! * 256;
  return HEADER_BYTES + count(4) * VERTEX_BYTES + count(6) * 3 * CORNER_BYTES;
}

const unpacked = new WeakMap<object, Float32Array>();

/** The corners of the model's triangles, `CORNER_FLOATS` for each. It fails at `place` if they cannot be read. */
export function unpackModel(file: { readonly data: string }, place: ProblemPlace = {}): Float32Array {
  if (!unpacked.has(file)) unpacked.set(file, cornersIn(fromBase64(file.data), place));
  return unpacked.get(file)!;
}

function cornersIn(bytes: Uint8Array, place: ProblemPlace): Float32Array {
  const view = new DataView(bytes.buffer);
  const tag = String.fromCharCode(...bytes.subarray(0, 4));
  if (bytes.length < HEADER_BYTES || (tag !== TAG && tag !== RIGGED_TAG))
    fail('bad-value', 'This is not an imported model. Choose the glTF file in the editor, which converts it.', place);
  const vertices = view.getUint16(4, true);
  const triangles = view.getUint16(6, true);
  const first = HEADER_BYTES + vertices * VERTEX_BYTES;
  const damaged = (): never => fail('bad-value', 'The model is cut off or damaged. Choose its file again.', place);
  if (triangles > MOST_MODEL_TRIANGLES)
    fail('limit', `The model has more than the limit of ${formatCount(MOST_MODEL_TRIANGLES)} triangles.`, place);
  if (triangles === 0) damaged();
  const end = rigStartIn(bytes);
  const rigBytes = tag === TAG ? 0 : 4 + (end + 4 <= bytes.length ? view.getUint32(end, true) : 0);
  if (bytes.length !== end + rigBytes) damaged();
  const corners = new Float32Array(triangles * 3 * CORNER_FLOATS);
  for (let corner = 0; corner < triangles * 3; corner++) {
    const at = first + corner * CORNER_BYTES;
    const to = corner * CORNER_FLOATS;
    const vertex = view.getUint16(at, true);
    if (vertex >= vertices) damaged();
    for (let axis = 0; axis < 3; axis++)
      corners[to + axis] = view.getInt16(HEADER_BYTES + vertex * VERTEX_BYTES + axis * 2, true) / FULL_SCALE;
    for (let part = 0; part < 4; part++) corners[to + 3 + part] = bytes[at + 2 + part]! / 255;
  }
  return corners;
}
