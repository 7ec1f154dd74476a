// How many poses to keep of each clip.

import { formatCount } from '../../document/limits';
import { fail } from '../../document/problems';
import { MATRIX_FLOATS, RIG_LIMITS, type Rig } from '../../document/rigs/rig';
import { rowAt } from '../../document/rigs/skinning';
import type { Skeleton } from './skeleton';
import { someOf, type Take } from './tracks';

const FRAMES_A_SECOND = 30;
/** Between its first frame and its last. A quick wingbeat needs more than its time would give it. */
const FEWEST_INTERVALS = 24;
const FEWEST_WHEN_CROWDED = 8;
/** How far fewer poses may stray from a clip: as a share of the model's size, and in the weight of a morph target. */
const TOLERANCE = { matrices: 0.002, morphs: 0.01 } as const;

export type Moves = Pick<Rig, 'matrices' | 'morphs'> & { readonly frames: number };

export function sampled(skeleton: Skeleton, take: Take, frames: number): Moves {
  const matrices = new Float32Array(frames * skeleton.bones.length * MATRIX_FLOATS);
  const moves = { frames, matrices, morphs: new Float32Array(frames * skeleton.targets.length) };
  for (let frame = 0; frame < frames; frame++)
    skeleton.pose(take, take.start + ((take.end - take.start) * frame) / Math.max(frames - 1, 1), frame, moves);
  return moves;
}

function standsFor(fewer: Moves, full: Moves, size: number): boolean {
  return (['matrices', 'morphs'] as const).every((table) => {
    const width = full[table].length / full.frames;
    const tolerance = TOLERANCE[table] * (table === 'matrices' ? size : 1);
    for (let frame = 0; frame < full.frames; frame++) {
      const guess = rowAt(fewer[table], width, (frame * (fewer.frames - 1)) / (full.frames - 1));
      if (guess.some((value, at) => Math.abs(value - full[table][frame * width + at]!) > tolerance)) return false;
    }
    return true;
  });
}

/** The poses of each take. A slow, smooth one keeps few. */
export function movesOf(skeleton: Skeleton, takes: readonly Take[], size: number, remarks: string[]): Moves[] {
  const natural = takes.map(({ start, end }) => Math.round((end - start) * FRAMES_A_SECOND));
  const wanted = takes.map(({ start, end }, take) =>
    end > start ? Math.min(Math.max(natural[take]!, FEWEST_INTERVALS), RIG_LIMITS.frames - 1) : 1,
  );
  const room = RIG_LIMITS.matrices / skeleton.bones.length - 1 - 2 * takes.length;
  const share = Math.min(room / wanted.reduce((sum, intervals) => sum + intervals, 0), 1);
  if (share * FEWEST_INTERVALS < FEWEST_WHEN_CROWDED)
    fail(
      'limit',
      `Its bones times its frames are over the limit of ${formatCount(RIG_LIMITS.matrices)}. Export fewer clips.`,
    );
  const coarse: string[] = [];
  const all = takes.map((take, at) => {
    const intervals = Math.ceil(wanted[at]! * share);
    const full = sampled(skeleton, take, intervals + 1);
    for (let fewer = FEWEST_INTERVALS; fewer * 1.5 <= intervals; fewer *= 2) {
      const moves = sampled(skeleton, take, fewer + 1);
      if (standsFor(moves, full, size)) return moves;
    }
    if (intervals < natural[at]! * 0.75) coarse.push(take.name);
    return full;
  });
  if (coarse.length > 0)
    remarks.push(`Long clips keep fewer than ${FRAMES_A_SECOND} poses a second: ${someOf(coarse)}.`);
  return all;
}

export function joinMoves(all: readonly Moves[]): Pick<Rig, 'matrices' | 'morphs'> {
  const joined = (table: 'matrices' | 'morphs'): Float32Array => {
    const whole = new Float32Array(all.reduce((sum, moves) => sum + moves[table].length, 0));
    let at = 0;
    for (const moves of all) {
      whole.set(moves[table], at);
      at += moves[table].length;
    }
    return whole;
  };
  return { matrices: joined('matrices'), morphs: joined('morphs') };
}
