// What a save holds. Later releases read it, so add keys, and change none without raising the version and migrating.
import { fromBase64, toBase64 } from '../../document/embedded';
import { fail } from '../../document/problems';
import { isRecord } from '../../document/types';
import type { IdRange } from '../identity';
import type { ObstacleHistory } from '../obstacles';
import type { Outline } from './kinship';

export const SAVE_VERSION = 1;

/** Little-endian 32-bit floats in Base64. */
export type PackedFloats = string;

export interface SavedSpecies {
  /** As its node gave it. */
  readonly count: number;
  readonly ids: IdRange;
  /** By their keys, which come from the ids of nodes. The rows are in the order of the run, which decides the bits of sums. */
  readonly columns: Readonly<Record<string, PackedFloats>>;
  /** The key of each named value's column, and the names of its modes. */
  readonly values: Readonly<Record<string, { readonly column: string; readonly modes?: readonly string[] }>>;
}

export interface SavedField {
  readonly columns: number;
  readonly rows: number;
  /** A cell that is as it started holds NaN. */
  readonly planes: PackedFloats;
}

export interface SavedRun {
  readonly graph: Outline;
  readonly steps: number;
  readonly time: number;
  readonly actions: Readonly<Record<string, number>>;
  /** These two by the ids of their nodes. */
  readonly species: Readonly<Record<string, SavedSpecies>>;
  readonly fields: Readonly<Record<string, SavedField>>;
  readonly obstacles: ObstacleHistory;
  readonly ownSolids: ObstacleHistory;
  /** Only the release that wrote it reads it. In any other they plan afresh. */
  readonly planners?: { readonly release: string; readonly state: string; readonly repairs?: string };
}

/** Plain JSON. Its fields are not for reading, but a game may keep its own beside them. */
export interface FlockSave {
  readonly flockwrightSave: number;
  readonly checksum: number;
  readonly run: object;
}

export function sealed(run: SavedRun): FlockSave {
  return { flockwrightSave: SAVE_VERSION, checksum: checksumOf(run), run };
}

/** Refuses all but a whole save, which needs no other check. */
export function unsealed(save: FlockSave): SavedRun {
  if (!isRecord(save) || typeof save.flockwrightSave !== 'number') {
    const isSnapshot = isRecord(save) && 'document' in save;
    const remedy =
      typeof save === 'string' ? ' Parse its JSON first.' : isSnapshot ? ' Give a snapshot to restore.' : '';
    fail('format', `This is not what save() gives.${remedy}`);
  }
  if (save.flockwrightSave > SAVE_VERSION)
    fail('newer-version', `This save has version ${save.flockwrightSave}, and needs a later release of Flockwright.`);
  if (save.flockwrightSave !== SAVE_VERSION || save.checksum !== checksumOf(save.run))
    fail('format', 'This save is damaged: it is not as it was written.');
  return save.run as SavedRun;
}

export function packFloats({ buffer, byteOffset, byteLength }: Float32Array): PackedFloats {
  return toBase64(new Uint8Array(buffer, byteOffset, byteLength));
}

export function unpackFloats(packed: PackedFloats): Float32Array {
  return new Float32Array(fromBase64(packed).buffer);
}

/** No save nests deeper. */
const DEEPEST = 12;

/** FNV-1a. It leaves out the order of keys, which some databases do not keep. */
function checksumOf(value: unknown, depth = 0): number {
  const isWhole = typeof value === 'object' && value !== null && depth < DEEPEST;
  const parts = isWhole && Object.entries(value).map(([key, part]) => `${key}:${checksumOf(part, depth + 1)}`);
  const text = parts ? `${Array.isArray(value)}${parts.sort().join()}` : `${typeof value}${String(value)}`;
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
