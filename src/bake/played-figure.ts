// The figure of a species that plays clips: a few poses of each, which a bake blends between.

import { frameCountsOf, type Puppet } from '../document/rigs/puppet';
import type { Figure, PosedClip } from '../formats/animation/shot';
import type { Look } from '../ir/scene';
import { normalsOf, puppetOf } from '../viewport/puppets/puppets';

/** A clip is cut into the fewest of these pieces that keep every vertex within the tolerance, in body lengths. */
const PIECES = [1, 4, 8, 12, 16, 24, 32];
const TOLERANCE = 0.012;
/** The phases and the vertices at which that is checked. */
const CHECKS = { phases: 47, vertices: 400 } as const;

function straying(points: Float32Array, guess: (at: number) => number): number {
  const step = Math.ceil(points.length / 3 / CHECKS.vertices) * 3;
  let most = 0;
  for (let first = 0; first < points.length; first += step)
    for (let at = first; at < first + 3; at++) most = Math.max(most, Math.abs(points[at]! - guess(at)));
  return most;
}

function posesOfClip(puppet: Puppet, clip: number): Pick<PosedClip, 'poses' | 'loops'> {
  const phases = Array.from({ length: CHECKS.phases }, (_, check) => (check + 0.5) / CHECKS.phases);
  const truths = phases.map((phase) => puppet.pointsAt(clip, phase));
  let poses: Float32Array<ArrayBuffer>[] = [];
  for (const pieces of PIECES) {
    const tried = Array.from({ length: pieces + 1 }, (_, pose) => puppet.pointsAt(clip, pose / pieces));
    poses = tried;
    const isClose = phases.every((phase, check) => {
      const [from, to] = tried.slice(Math.floor(phase * pieces)) as [Float32Array, Float32Array];
      return straying(truths[check]!, (at) => from[at]! + (to[at]! - from[at]!) * ((phase * pieces) % 1)) < TOLERANCE;
    });
    if (isClose) break;
  }
  const loops = straying(poses[0]!, (at) => poses.at(-1)![at]!) < TOLERANCE / 10;
  return { loops, poses: loops ? poses.slice(0, -1) : poses };
}

const posed = new WeakMap<Puppet, Map<number, ReturnType<typeof posesOfClip>>>();

/** Nothing, for a species that has no clips to play. */
export function playedFigureOf(look: Look): Figure | undefined {
  const puppet = puppetOf(look);
  if (!puppet) return undefined;
  const known = posed.get(puppet) ?? posed.set(puppet, new Map()).get(puppet)!;
  // Rounding evens out the last bits of sines, which differ between JavaScript engines.
  const sized = (points: Float32Array): Float32Array<ArrayBuffer> =>
    Float32Array.from(points, (part) => (Math.round(part * 1e5) / 1e5 + 0) * look.size);
  const counts = frameCountsOf(puppet, look.clips ?? [], Infinity);
  const clips = puppet.clips.map(({ name }, clip): PosedClip => {
    // The one clip of a model that only has a texture is its rest pose.
    if (counts[clip] === 0 || puppet.isStill) return { name, poses: [], loops: true };
    const { poses, loops } = known.get(clip) ?? known.set(clip, posesOfClip(puppet, clip)).get(clip)!;
    return { name, poses: poses.map(sized), loops };
  });
  const { indices, uvs, parts, paint, flattened } = puppet;
  const shares = (bytes: Uint8Array): Float32Array => Float32Array.from(bytes, (part) => part / 255);
  return {
    triangles: Uint32Array.from(indices),
    rest: sized(puppet.rest),
    beat: [],
    paint: shares(paint.map((cover, at) => (at % 4 === 3 ? cover : flattened[(at >> 2) * 3 + (at % 4)]!))),
    size: look.size,
    played: { clips, parts, uvs, paint: shares(paint), normalsOf: (points) => normalsOf(puppet, points) },
  };
}
