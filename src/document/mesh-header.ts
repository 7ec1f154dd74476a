// The start of a packed mesh, which is all that the compiler reads of one. packed-mesh.ts has the rest.
import { fromBase64 } from './embedded';

/** "FWS1" */
export const MESH_TAG = 0x31535746;
export const MESH_HEADER_BYTES = 16;

export interface MeshHeader {
  /** Of the whole packing. */
  readonly bytes: number;
  /** With every copy counted. */
  readonly triangles: number;
  /** In all of its pictures. */
  readonly pixels: number;
}

/** Undefined for what is not a packed mesh. */
export function meshHeader(data: string): MeshHeader | undefined {
  const start = /^(\s*[A-Za-z\d+/]){24}/.exec(data)?.[0];
  if (!start) return undefined;
  const [tag, bytes, triangles, pixels] = new Uint32Array(fromBase64(start).buffer, 0, 4);
  return tag === MESH_TAG ? { bytes: bytes!, triangles: triangles!, pixels: pixels! } : undefined;
}
