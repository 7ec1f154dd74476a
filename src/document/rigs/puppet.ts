// A model or a body that can be asked for its shape at any phase of any clip.

import { AT_REST, clipNamed, GAITS, IN_THE_AIR, kindOf } from './clip-names';
import { unpackRig } from './packed-rig';
import { repertoireOf, usualRungs, type ClipFacts } from './repertoire';
import { firstFrameOf, unitOf, type ModelTexture, type PartStyle, type Rig } from './rig';
import { mainBonesOf, skinnedAt } from './skinning';

export interface ModelPart extends PartStyle {
  readonly texture?: ModelTexture;
}

/** It is one unit long or tall, lies round the agent's position, and faces +z with +y up. */
export interface Puppet extends Pick<Rig, 'indices' | 'uvs' | 'paint' | 'flattened' | 'twins'> {
  readonly parts: readonly ModelPart[];
  /** Vertices of one group keep together. */
  readonly groups: ArrayLike<number>;
  readonly rest: Float32Array<ArrayBuffer>;
  /** Whether it has no clips of its own, but only one that holds its rest pose. */
  readonly isStill?: boolean;
  /** At least one. `frames` is how many poses hold all of it, the two ends included. */
  readonly clips: readonly (ClipFacts & { readonly frames: number })[];
  pointsAt(clip: number, phase: number): Float32Array<ArrayBuffer>;
}

/** What a species' look says of where its feet go. */
export interface Stance {
  readonly grounded: boolean;
  readonly overTerrain?: boolean;
  readonly footing?: number;
}

/** In body lengths, how far below its position a standing agent's feet are. */
export function footingOf({ grounded, overTerrain, footing }: Stance): number {
  return grounded ? 0 : (footing ?? (overTerrain ? 0.5 : 0));
}

/** Whether a clip's feet belong on the ground. A fish that idles does not stand. */
export function standsIn(clip: ClipFacts, all: readonly ClipFacts[], { grounded }: Stance): boolean {
  const isOnFoot = clip.stride > 0 || [...AT_REST, ...GAITS].includes(kindOf(clip.name)!);
  const alights =
    all.some(({ name }) => IN_THE_AIR.includes(kindOf(name)!)) && !all.some(({ name }) => /swim/i.test(name));
  return isOnFoot && (grounded || alights);
}

const RESTING = { name: 'rest', seconds: 1, stride: 0, footfall: 0, frames: 2 };

/** Of a model that `isRigged`. It fails if that is damaged. */
export function puppetOfModel(model: { readonly data: string }, stance: Stance): Puppet {
  const rig = unpackRig(model);
  const unit = unitOf(rig);
  const facts = repertoireOf({ body: '', model });
  const restingLift = stance.grounded ? rig.size[1] / 2 / unit : 0;
  const [cos, sin] = [[1, 0], [0, 1], [-1, 0], [0, -1]][rig.turns] as [number, number]; // prettier-ignore
  const placed = (frame: number, lift: number): Float32Array<ArrayBuffer> => {
    const points = skinnedAt(rig, frame);
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at]! / unit;
      const z = points[at + 2]! / unit;
      points[at] = x * cos + z * sin;
      points[at + 1] = points[at + 1]! / unit + lift;
      points[at + 2] = z * cos - x * sin;
    }
    return points;
  };
  const lifts = facts.map((clip, index) =>
    standsIn(clip, facts, stance) ? -rig.clips[index]!.lowest / unit - footingOf(stance) : restingLift,
  );
  const { indices, uvs, paint, flattened, twins } = rig;
  return {
    indices,
    uvs,
    paint,
    flattened,
    twins,
    groups: mainBonesOf(rig),
    parts: rig.parts.map((part) => ({ ...part, texture: rig.textures[part.texture] })),
    rest: placed(0, restingLift),
    isStill: facts.length === 0,
    clips: facts.length > 0 ? facts.map((clip, index) => ({ ...clip, frames: rig.clips[index]!.frames })) : [RESTING],
    pointsAt(clip, phase) {
      const own = rig.clips[clip];
      return own ? placed(firstFrameOf(rig, clip) + phase * (own.frames - 1), lifts[clip]!) : placed(0, restingLift);
    },
  };
}

/**
 * How many frames to keep of each clip, so that they come to no more than `most`. A clip that is neither asked for by name
 * nor played unasked gets none.
 */
export function frameCountsOf({ clips }: Puppet, asked: readonly string[], most: number): number[] {
  const names = clips.map(({ name }) => name);
  const usual = [true, false]
    .flatMap((flies) => usualRungs(clips, flies))
    .flatMap(({ clip, coasting }) => [clip, coasting]);
  const played = new Set([...usual, ...asked.map((name) => clipNamed(names, name))]);
  const intervals = clips.map(({ frames }, clip) => (played.has(clip) ? frames - 1 : 0));
  const share = Math.min((most - 2 * played.size) / intervals.reduce((sum, each) => sum + each), 1);
  return intervals.map((each) => (each === 0 ? 0 : Math.max(Math.floor(each * share), 1) + 1));
}
