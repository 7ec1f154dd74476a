// The named poses of the built-in bodies.

import { kindOf } from '../../document/rigs/clip-names';
import { footingOf, standsIn, type Puppet } from '../../document/rigs/puppet';
import { BODY_CLIPS, type ClipFacts } from '../../document/rigs/repertoire';
import type { Triple } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { plus, scaled, tripleAt } from '../../geometry/vectors';
import type { Look } from '../../ir/scene';
import { BODY_SHAPES } from '../shapes/bodies';
import { CORNER_FLOATS } from '../shapes/mesh';

const FRAMES = 25;
const TAU = 2 * Math.PI;
/** The share of a stride for which a foot is down, and how high it is lifted in body lengths. */
const STEPS = { walk: { duty: 0.5, lift: 0.04 }, run: { duty: 0.32, lift: 0.11 } } as const;
/** A perched bird's feet are below this. */
const ANKLE = -0.47;

/** As a body's mesh has it, facing x. */
interface Corner {
  readonly place: Triple;
  readonly perched: Triple;
  readonly paint: readonly number[];
  readonly swing: Triple;
  readonly delay: number;
  readonly fold: Triple;
}

type Pose = (corner: Corner, phase: number) => Triple;

function swung({ place, swing, fold }: Corner, beat: number): Triple {
  return plus(place, plus(scaled(swing, beat), scaled(fold, beat * beat)));
}

/** Wings and tails beat, and legs hang still. */
function beating(effort: number, middle = 0): Pose {
  return (corner, phase) =>
    corner.swing[0] === 0 ? swung(corner, middle + Math.sin(phase * TAU - corner.delay) * effort) : corner.place;
}

/** Turns a point nose down, about a joint in the middle of the body. */
function bowed([x, y, z]: Triple, [jointX, jointY]: readonly [number, number], angle: number): Triple {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [jointX + (x - jointX) * cos + (y - jointY) * sin, jointY - (x - jointX) * sin + (y - jointY) * cos, z];
}

/** Moves what follows a foot by a `share` of it, which is negative for the other foot. One that is down keeps still on the ground. */
function stepped(point: Triple, share: number, phase: number, { name, stride }: ClipFacts): Triple {
  const { duty, lift } = STEPS[name as keyof typeof STEPS];
  const part = (phase + duty / 2 + (share < 0 ? 0.5 : 0)) % 1;
  const swing = Math.max(part - duty, 0) / (1 - duty);
  const ahead = part < duty ? duty / 2 - part : duty * (swing * swing * (3 - 2 * swing) - 0.5);
  return plus(point, scaled([ahead * stride, Math.sin(swing * Math.PI) * lift, 0], Math.abs(share)));
}

function poseOf(body: Look['body'], clip: ClipFacts, corners: readonly Corner[]): Pose {
  const kind = kindOf(clip.name);
  const breathing = ([x, y, z]: Triple, phase: number): Triple => [x, y + (y + 0.5) * 0.006 * Math.sin(phase * TAU), z];
  if (kind === 'flap') return beating(1);
  if (kind === 'glide') return beating(0.12, body === 'butterfly' ? 0.2 : 0);
  if (body === 'fish') return beating(0.3);
  if (body === 'butterfly') return beating(0.15, 0.95);
  if (body === 'bird') {
    const isFoot = ({ perched }: Corner): boolean => perched[1] < ANKLE;
    if (kind === 'perch') return ({ perched }, phase) => breathing(perched, phase);
    if (kind === 'walk')
      return (corner, phase) => stepped(corner.perched, +isFoot(corner) * Math.sign(corner.perched[2]), phase, clip);
    return (corner, phase) =>
      isFoot(corner) ? corner.perched : bowed(corner.perched, [0, -0.32], 0.35 + 0.5 * Math.sin(phase * Math.PI) ** 4);
  }
  if (kind === 'idle') return ({ place }, phase) => breathing(place, phase);
  if (kind === 'graze')
    return ({ place, swing }, phase) =>
      swing[1] === 0
        ? place
        : plus(bowed(place, [0.2, 0.1], 1.05 + 0.06 * Math.sin(phase * 2 * TAU)), [-0.035, -0.13, 0]);
  const widest = Math.max(...corners.map(({ swing }) => Math.abs(swing[0])));
  return ({ place, swing }, phase) => stepped(place, swing[0] / widest, phase, clip);
}

/** Nothing, for a body that has no poses. */
export function puppetOfBody(look: Look): Puppet | undefined {
  const clips = BODY_CLIPS[look.body];
  if (!clips) return undefined;
  const body = BODY_SHAPES[look.body];
  const { floats } = body.mesh();
  const perched = body.perched?.mesh().floats ?? floats;
  const known = new Map<string, number>();
  const corners: Corner[] = [];
  const indices = Uint16Array.from({ length: floats.length / CORNER_FLOATS }, (_, index) => {
    const at = index * CORNER_FLOATS;
    const corner = {
      place: tripleAt(floats, at),
      paint: floats.slice(at + 3, at + 7),
      swing: tripleAt(floats, at + 7),
      delay: floats[at + 10]!,
      fold: tripleAt(floats, at + 11),
      perched: tripleAt(perched, at),
    };
    const key = String(
      Object.values(corner)
        .flat()
        .map((part) => Math.round(part * 1e5)),
    );
    return known.get(key) ?? known.set(key, corners.push(corner) - 1).get(key)!;
  });
  const placed = (pose: Pose, phase: number, lift: number): Float32Array<ArrayBuffer> =>
    Float32Array.from(corners.map((corner) => pose(corner, phase)).flatMap(([x, y, z]) => [-z, y + lift, x]));
  const restingLift = look.grounded ? body.lift : 0;
  const poses = clips.map((clip) => {
    const pose = poseOf(look.body, clip, corners);
    const lowest = Math.min(...corners.map((corner) => pose(corner, 0)[1]));
    return { pose, lift: standsIn(clip, clips, look) ? -lowest - footingOf(look) : restingLift };
  });
  const paint = Uint8Array.from(
    corners.flatMap((corner) => corner.paint),
    (part) => Math.round(clamp(part, 0, 1) * 255),
  );
  return {
    indices,
    uvs: new Float32Array(corners.length * 2),
    paint,
    flattened: paint.filter((_, at) => at % 4 < 3),
    twins: Uint16Array.from(corners.keys()),
    groups: new Uint8Array(corners.length),
    parts: [
      { first: 0, count: indices.length, isFlat: true, alphaCutoff: 0, wraps: ['clamp', 'clamp'], isPixelated: false },
    ],
    rest: placed(({ place }) => place, 0, restingLift),
    clips: clips.map((clip) => ({ ...clip, frames: FRAMES })),
    pointsAt: (clip, phase) => placed(poses[clip]!.pose, phase, poses[clip]!.lift),
  };
}
