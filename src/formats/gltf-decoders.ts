// Each decoder is fetched only for a file that needs it.
import type { GLTF } from '@gltf-transform/core';
import { fromBase64 } from '../document/embedded';
import { formatBytes } from '../document/limits';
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

/** A new one each time, since a damaged file can leave it broken and its memory never shrinks. */
export async function dracoDecoder(): Promise<unknown> {
  const [{ default: create }, { default: url }] = await Promise.all([
    import('draco3dgltf/draco_decoder_gltf_nodejs.js'),
    import('draco3dgltf/draco_decoder_gltf.wasm?url&inline'),
  ]);
  return create({ wasmBinary: fromBase64(url.slice(url.indexOf(',') + 1)), printErr: () => {} });
}
