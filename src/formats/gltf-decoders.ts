// Each decoder is fetched only for a file that needs it.
import type { GLTF } from '@gltf-transform/core';
import { ByteReader } from '../document/bytes';
import { fromBase64 } from '../document/embedded';
import { formatBytes, formatCount } from '../document/limits';
import { fail } from '../document/problems';

export const DRACO = 'KHR_draco_mesh_compression';
export const MESHOPTS = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
const MOST_UNPACKED_BYTES = 256 * 2 ** 20;

interface MeshoptView {
  readonly buffer: number;
  readonly byteOffset?: number;
  readonly byteLength: number;
  readonly byteStride: number;
  readonly count: number;
  readonly mode: string;
  readonly filter?: string;
}

function meshoptOf({ extensions = {} }: GLTF.IBufferView): MeshoptView | undefined {
  return MESHOPTS.map((name) => extensions[name] as MeshoptView | undefined).find(Boolean);
}

/** The buffers that hold data. One that only stands in for meshopt's output may be missing. */
export function buffersInUse({ bufferViews = [] }: GLTF.IGLTF): Set<number> {
  return new Set(bufferViews.map((view) => (meshoptOf(view) ?? view).buffer));
}

/** Gives each compressed view a buffer of its own, added to `buffers`. */
export async function undoMeshopt({ bufferViews = [] }: GLTF.IGLTF, buffers: Uint8Array[]): Promise<void> {
  const packed = bufferViews.filter(meshoptOf);
  if (packed.length === 0) return;
  const sizes = packed.map((view) => Math.abs(meshoptOf(view)!.count * meshoptOf(view)!.byteStride));
  if (!(sizes.reduce((sum, size) => sum + size) <= MOST_UNPACKED_BYTES))
    fail('limit', `It unpacks to more than the limit of ${formatBytes(MOST_UNPACKED_BYTES)}.`);
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  for (const view of packed) {
    const { buffer, byteOffset = 0, byteLength, byteStride, count, mode, filter } = meshoptOf(view)!;
    const bytes = new Uint8Array(count * byteStride);
    const source = buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    Object.assign(view, { buffer: buffers.push(bytes) - 1, byteOffset: 0, byteLength: bytes.length, extensions: {} });
  }
}

/** The triangles that a Draco stream says it holds, or 0 where its metadata comes first. */
function trianglesInDraco(stream: Uint8Array): number {
  const reader = new ByteReader(stream, () => fail('format', 'Its Draco data is damaged. Export it again.'));
  const [method, , flags] = reader.raw(11).subarray(8);
  if (flags! & 128) return 0;
  // Edgebreaker first gives its kind, and its vertices.
  if (method === 1) reader.raw(1);
  const first = reader.whole(Infinity);
  return method === 1 ? reader.whole(Infinity) : first;
}

/** The decoder believes the stream and not the accessors, so a few bytes could ask it for any amount of memory. */
export function checkDraco(
  { meshes = [], bufferViews = [] }: GLTF.IGLTF,
  buffers: readonly Uint8Array[],
  most: number,
): void {
  let triangles = 0;
  for (const { extensions } of meshes.flatMap(({ primitives }) => primitives)) {
    const packed = extensions?.[DRACO] as { bufferView: number } | undefined;
    if (!packed) continue;
    const { buffer, byteOffset = 0, byteLength } = bufferViews[packed.bufferView]!;
    triangles += trianglesInDraco(buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength));
  }
  if (triangles > most)
    fail('limit', `It unpacks to more than the limit of ${formatCount(most)} triangles. Decimate it first.`);
}

/** A new one each time, since a damaged file can leave it broken and its memory never shrinks. */
export async function dracoDecoder(): Promise<unknown> {
  const [{ default: create }, { default: url }] = await Promise.all([
    import('draco3dgltf/draco_decoder_gltf_nodejs.js'),
    import('draco3dgltf/draco_decoder_gltf.wasm?url&inline'),
  ]);
  return create({ wasmBinary: fromBase64(url.slice(url.indexOf(',') + 1)), printErr: () => {} });
}
