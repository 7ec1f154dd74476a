import { CORNER_FLOATS, isRigged, unpackModel } from '../document/packed-model';
import { frameCountsOf, puppetOfModel, type ModelPart } from '../document/rigs/puppet';
import { boxRound } from '../geometry/triangles';
import type { Look, ModelFile } from '../ir/scene';

/** Vertices times frames, which is about 100 MB. */
const MOST_POINTS = 8_000_000;

export interface ModelClip {
  readonly name: string;
  readonly seconds: number;
  /** The metres that one round covers, or 0 for a clip that goes by time. */
  readonly stride: number;
  /** The positions of all the vertices, evenly from phase 0 to phase 1, both included. */
  readonly frames: readonly Float32Array[];
}

/** A species' own model, in metres at the species' size, round the agent's position and facing +z. */
export interface AgentModel {
  readonly indices: Uint32Array;
  /** At rest. */
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  /** For each vertex: sRGB that multiplies the texture, and 1 where that is the model's own or 0 where it takes the agent's. */
  readonly colours: Float32Array;
  readonly parts: readonly ModelPart[];
  /** `playing.clips` counts these. A model with no texture and no animation has none. */
  readonly clips: readonly ModelClip[];
}

export function agentModelOf(look: Look, model: ModelFile): AgentModel {
  if (!isRigged(model)) return rigidModel(unpackModel(model), look);
  const puppet = puppetOfModel(model, look);
  const sized = (points: Float32Array): Float32Array => points.map((part) => part * look.size);
  const most = MOST_POINTS / puppet.twins.length;
  const allFit = puppet.clips.reduce((sum, { frames }) => sum + frames + 1, 0) <= most;
  const asked = allFit ? puppet.clips.map(({ name }) => name) : (look.clips ?? []);
  // One that the graph never plays keeps only its ends, where not all fit.
  const counts = frameCountsOf(puppet, asked, most).map((count) => Math.max(count, 2));
  return {
    indices: Uint32Array.from(puppet.indices),
    positions: sized(puppet.rest),
    uvs: puppet.uvs.slice(),
    colours: Float32Array.from(puppet.paint, (part) => part / 255),
    parts: structuredClone(puppet.parts),
    clips: puppet.clips.map(({ name, seconds, stride }, clip) => ({
      name,
      seconds,
      stride: stride * look.size,
      frames: Array.from({ length: counts[clip]! }, (_, frame) =>
        sized(puppet.pointsAt(clip, frame / (counts[clip]! - 1))),
      ),
    })),
  };
}

/** Its corners face x. */
function rigidModel(corners: Float32Array, { size, grounded }: Look): AgentModel {
  const box = boxRound(corners, CORNER_FLOATS);
  const scale = size / (Math.max(box.size[0], box.size[1], Math.max(...box.size) / 8) || 1);
  const count = corners.length / CORNER_FLOATS;
  const positions = new Float32Array(count * 3);
  const colours = new Float32Array(count * 4);
  for (let corner = 0, at = 0; corner < count; corner++, at += CORNER_FLOATS) {
    const along = (axis: number): number => (corners[at + axis]! - box.middle[axis]!) * scale;
    positions.set([-along(2), along(1) + (grounded ? (box.size[1] * scale) / 2 : 0), along(0)], corner * 3);
    colours.set(corners.subarray(at + 3, at + CORNER_FLOATS), corner * 4);
  }
  return {
    indices: new Uint32Array(count).map((_, corner) => corner),
    positions,
    uvs: new Float32Array(count * 2),
    colours,
    parts: [{ first: 0, count, isFlat: true, alphaCutoff: 0, wraps: ['repeat', 'repeat'], isPixelated: false }],
    clips: [],
  };
}
