// What every animation writer is given. Metres and seconds, y up, and a body faces +z.
import type { ValueColumn } from '../value-columns';

import type { ModelPart } from '../../document/rigs/puppet';

/** The columns of one agent in one frame. `orientation` is a quaternion: x, y, z, w. `colour` is sRGB. */
export const ROW = {
  position: 0,
  velocity: 3,
  orientation: 6,
  phase: 10,
  effort: 11,
  tint: 12,
  colour: 13,
  scale: 16,
  presence: 17,
  stillness: 18,
  /** For a species that plays clips. `phase` is then that of its clip, and `effort` that clip's share of the blend. */
  clip: 19,
  previousClip: 20,
  previousPhase: 21,
} as const;
export const ROW_FLOATS = 22;

/** An agent `arrives` where it did not travel from the frame before: it was born, or it wrapped. */
export const PRESENCE = { absent: 0, arrives: 1, continues: 2 } as const;

/** A species' body at its true size, around the agent's position. */
export interface Figure {
  readonly triangles: Uint32Array<ArrayBuffer>;
  readonly rest: Float32Array<ArrayBuffer>;
  /** The vertices at even steps round one beat of the wings or legs. None, for a rigid body. */
  readonly beat: readonly Float32Array<ArrayBuffer>[];
  /** The vertices as it stands with folded wings, for a body that does. */
  readonly perched?: Float32Array<ArrayBuffer>;
  /** For each vertex: an sRGB colour, and how much of the agent's own colour it covers. */
  readonly paint: Float32Array;
  /** The body's length. */
  readonly size: number;
  /** For a species that plays clips, which then has no `beat`. */
  readonly played?: PlayedFigure;
}

export interface PosedClip {
  readonly name: string;
  /** At even steps from its start. None, for a clip that is never played. */
  readonly poses: readonly Float32Array<ArrayBuffer>[];
  /** Whether it ends in its first pose, which is then not listed again. */
  readonly loops: boolean;
}

export interface PlayedFigure {
  readonly clips: readonly PosedClip[];
  readonly parts: readonly ModelPart[];
  readonly uvs: Float32Array;
  /** As the figure's, but without the textures worked in. */
  readonly paint: Float32Array;
  readonly normalsOf: (points: Float32Array) => Float32Array;
}

/** A value that the agents of one species have. Each frame holds it after all the rows, for one agent after another. */
export interface CastValue {
  readonly column: ValueColumn;
  /** In floats, from the start of a frame. */
  readonly first: number;
  readonly width: number;
}

/** One species. Its agents keep their rows in every frame, alive or not. */
export interface Cast {
  readonly name: string;
  readonly ids: Uint32Array;
  readonly firstRow: number;
  /** Once all the frames have been read, it has lost the poses of any clip that was never played. */
  figure: Figure;
  /** Whether its agents can differ in tint, or in size. */
  readonly hasTints: boolean;
  readonly hasScales: boolean;
  readonly values?: readonly CastValue[];
}

export interface Shot {
  readonly title: string;
  readonly fps: number;
  readonly firstFrame: number;
  readonly frameCount: number;
  readonly species: readonly Cast[];
  /** The values that were asked for, of any species. */
  readonly columns?: readonly ValueColumn[];
  /** The rows of every species, frame by frame. It is simulated as it is read, so it can be read once. */
  readonly frames: AsyncIterable<Float32Array<ArrayBuffer>>;
}

/** Room outside memory, for a file that is not in the order of time. */
export interface Scratch {
  append(bytes: Uint8Array<ArrayBuffer>): Promise<void> | void;
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> | Uint8Array<ArrayBuffer>;
}

export type WriteBytes = (bytes: Uint8Array<ArrayBuffer>) => Promise<void> | void;

export interface Sink {
  /** For USD: keeps a picture beside the file, and gives the path from the file to it. */
  readonly saveTexture?: (name: string, bytes: Uint8Array) => Promise<string>;
  /** It may keep the bytes, so a writer does not change them afterwards. */
  readonly write: WriteBytes;
  /** An empty one, which lasts until the bake ends. */
  readonly openScratch: () => Promise<Scratch> | Scratch;
  /** Steps are counted while it simulates, and agents or arrays while it writes what it kept. */
  readonly progress: (unit: 'steps' | 'agents' | 'arrays', done: number, total: number) => Promise<void> | void;
}

export function agentCount({ species }: Pick<Shot, 'species'>): number {
  return species.reduce((sum, { ids }) => sum + ids.length, 0);
}

export function frameFloats({ species }: Pick<Shot, 'species'>): number {
  const widthOf = ({ values = [] }: Cast): number => values.reduce((sum, { width }) => sum + width, ROW_FLOATS);
  return species.reduce((sum, cast) => sum + cast.ids.length * widthOf(cast), 0);
}

export function rowsOf(frame: Float32Array, { firstRow, ids }: Cast): Float32Array {
  return frame.subarray(firstRow * ROW_FLOATS, (firstRow + ids.length) * ROW_FLOATS);
}

/** The poses that a body is blended towards from rest: those of its beat, and then any perched one; or those of its clips. */
export function posesOf({ beat, perched, played }: Figure): readonly Float32Array<ArrayBuffer>[] {
  if (played) return played.clips.flatMap(({ poses }) => poses);
  return perched ? [...beat, perched] : beat;
}

/** Weighs `posesOf` for the row at `at`. Its effort is shared by the two poses of the beat that its phase lies between. */
export function weighPoses(
  { beat, perched, played }: Figure,
  rows: Float32Array,
  at: number,
  weights: Float32Array,
): Float32Array {
  if (played) {
    const share = rows[at + ROW.effort]!;
    weighClip(played, rows[at + ROW.clip]!, rows[at + ROW.phase]!, share, weights.fill(0));
    weighClip(played, rows[at + ROW.previousClip]!, rows[at + ROW.previousPhase]!, 1 - share, weights);
    return weights;
  }
  const place = rows[at + ROW.phase]! * beat.length;
  const before = Math.floor(place);
  const effort = rows[at + ROW.effort]!;
  weights.fill(0);
  weights[before % beat.length] = (before + 1 - place) * effort;
  weights[(before + 1) % beat.length] = (place - before) * effort;
  if (perched) weights[beat.length] = rows[at + ROW.stillness]!;
  return weights;
}

function weighClip({ clips }: PlayedFigure, clip: number, phase: number, share: number, weights: Float32Array): void {
  const count = clips[clip]?.poses.length ?? 0;
  if (count === 0) return;
  let first = 0;
  for (let earlier = 0; earlier < clip; earlier++) first += clips[earlier]!.poses.length;
  const place = phase * (clips[clip]!.loops ? count : count - 1);
  const before = Math.floor(place);
  weights[first + (before % count)]! += (before + 1 - place) * share;
  weights[first + ((before + 1) % count)]! += (place - before) * share;
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
