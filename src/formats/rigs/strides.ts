// How far a clip carries its model, from its root motion or from its planted feet.

import { AT_REST, GAITS, IN_THE_AIR, kindOf } from '../../document/rigs/clip-names';
import { MATRIX_FLOATS, type RigClip } from '../../document/rigs/rig';
import { skinnedAt, type Skinned } from '../../document/rigs/skinning';
import type { Pair, Triple } from '../../document/types';

/** So many of the lowest vertices are watched, and as many of the rest. */
const WATCHED = 250;
/** These four are shares of the model's size. A foot within the first of the clip's lowest point is on the ground. */
const TOUCHING = 0.02;
const LEAST_TRAVEL = 0.05;
const LEAST_UNNAMED_STRIDE = 0.15;
const ASTRAY = 0.3;

export interface Measured extends Pick<RigClip, 'stride' | 'footfall' | 'lowest'> {
  /** The way that it goes, in x and z, where that is clear. */
  readonly way?: Pair;
}

export function watchedVertices(rest: Float32Array): number[] {
  const all = Array.from({ length: rest.length / 3 }, (_, vertex) => vertex);
  const everyNth = Math.ceil(all.length / WATCHED);
  return all.sort((a, b) => rest[a * 3 + 1]! - rest[b * 3 + 1]!).filter((_, at) => at < WATCHED || at % everyNth === 0);
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Along each axis, for each vertex. */
function movesBetween(first: Float32Array, last: Float32Array): number[][] {
  const moves = last.map((part, at) => part - first[at]!);
  return [0, 1, 2].map((axis) => Array.from(moves.filter((_, at) => at % 3 === axis)));
}

/** How far the whole model ends from where it began, if it ends in much the same pose. */
function travelBetween(first: Float32Array, last: Float32Array, size: number): Triple | undefined {
  const moves = movesBetween(first, last);
  const travel = moves.map(mean) as [number, number, number];
  const scatter = Math.hypot(...moves.map((along, axis) => mean(along.map((move) => Math.abs(move - travel[axis]!)))));
  return Math.hypot(...travel) > Math.max(size * LEAST_TRAVEL, scatter * 4) ? travel : undefined;
}

interface Touch {
  readonly phase: number;
  readonly place: Pair;
  /** How far the body would go in a whole round, to keep this vertex still. */
  readonly way: Pair;
}

/** For each pair of frames, the lowest vertex, if it is on the ground in both. */
function touchesIn(poses: readonly Float32Array[], lowest: number, size: number): Touch[] {
  return poses.slice(1).flatMap((after, frame) => {
    const before = poses[frame]!;
    const heightAt = (at: number): number => Math.max(before[at + 1]!, after[at + 1]!);
    let foot = 0;
    for (let at = 3; at < after.length; at += 3) if (heightAt(at) < heightAt(foot)) foot = at;
    const rounds = poses.length - 1;
    const way: Pair = [(before[foot]! - after[foot]!) * rounds, (before[foot + 2]! - after[foot + 2]!) * rounds];
    const place: Pair = [before[foot]!, before[foot + 2]!];
    return heightAt(foot) < lowest + size * TOUCHING ? [{ phase: (frame + 0.5) / rounds, place, way }] : [];
  });
}

/** Measures the clip whose frames start at `first`, and takes its root motion out of the rig's matrices. */
export function measureClip(
  rig: Skinned,
  { name, frames }: Pick<RigClip, 'name' | 'frames'>,
  first: number,
  watched: readonly number[],
  size: number,
): Measured {
  const poseAt = (frame: number): Float32Array => skinnedAt(rig, first + frame, watched);
  const kind = kindOf(name);
  const flies = IN_THE_AIR.includes(kind!);
  const travel = travelBetween(poseAt(0), poseAt(frames - 1), size);
  const shift = (by: readonly number[], shareAt: (frame: number) => number): void => {
    for (let frame = 0; frame < frames; frame++)
      for (let bone = 0; bone < rig.bones; bone++)
        for (const axis of flies ? [0, 1, 2] : [0, 2])
          rig.matrices[((first + frame) * rig.bones + bone) * MATRIX_FLOATS + axis * 4 + 3]! -=
            by[axis]! * shareAt(frame);
  };
  if (travel) shift(travel, (frame) => frame / (frames - 1));
  // A clip may be acted away from where the model rests, as a flight is above it.
  const away = movesBetween(skinnedAt(rig, 0, watched), poseAt(0)).map(mean);
  if (Math.hypot(away[0]!, flies ? away[1]! : 0, away[2]!) > size * ASTRAY) shift(away, () => 1);
  const poses = Array.from({ length: frames }, (_, frame) => poseAt(frame));
  const lowest = Math.min(...poses.map((points) => Math.min(...points.filter((_, at) => at % 3 === 1))));
  const byTime = { stride: 0, footfall: 0, lowest };
  if (flies || AT_REST.includes(kind!)) return byTime;

  const touches = touchesIn(poses, lowest, size);
  const speedOf = ({ way }: Touch): number => Math.hypot(...way);
  const usual = touches.map(speedOf).sort((a, b) => a - b)[touches.length >> 1] ?? 0;
  // A foot that is landing or leaving does not move with the ground.
  const planted = touches.filter((touch) => Math.abs(speedOf(touch) - usual) <= usual / 2);
  const pace = planted.length > 0 ? mean(planted.map(speedOf)) : 0;
  const byFeet: Pair = [mean(planted.map(({ way }) => way[0])), mean(planted.map(({ way }) => way[1]))];
  const isOneWay = Math.hypot(...byFeet) > pace * 0.8;
  const byRoot =
    travel && Math.hypot(travel[0], travel[2]) > size * LEAST_TRAVEL ? ([travel[0], travel[2]] as Pair) : undefined;
  const way = byRoot ?? (isOneWay ? byFeet : undefined);
  const stride = way ? Math.hypot(...way) : pace;
  const gap = Math.hypot(...movesBetween(poses[0]!, poses.at(-1)!).map((along) => mean(along.map(Math.abs))));
  const goesRound = gap < size * LEAST_TRAVEL;
  const isSure =
    byRoot !== undefined ||
    (isOneWay && goesRound && planted.length > frames * 0.4 && stride > size * LEAST_UNNAMED_STRIDE);
  if (GAITS.includes(kind!) ? stride < size * LEAST_TRAVEL : !isSure) return byTime;
  return { ...byTime, stride, way, footfall: footfallOf(planted, way ?? [0, 1]) };
}

/** The middle of the time that the feet on one side are down. */
function footfallOf(touches: readonly Touch[], [x, z]: Pair): number {
  const angles = touches.filter(({ place }) => place[0] * z - place[1] * x > 0).map(({ phase }) => phase * 2 * Math.PI);
  const angle = Math.atan2(mean(angles.map(Math.sin)), mean(angles.map(Math.cos)));
  return angles.length > 0 ? (angle / (2 * Math.PI) + 1) % 1 : 0;
}
