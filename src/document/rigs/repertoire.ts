// The clips that a species can play, whether they are its model's or its built-in body's.

import { isRigged } from '../packed-model';
import { getOwn } from '../types';
import { clipOfKind, GAITS, isSpecial, kindOf, type ClipKind } from './clip-names';
import { unpackRig } from './packed-rig';
import { unitOf } from './rig';

export interface ClipFacts {
  readonly name: string;
  readonly seconds: number;
  /** In body lengths, or 0 for a clip that goes by time. */
  readonly stride: number;
  readonly footfall: number;
}

const timed = (name: string, seconds: number): ClipFacts => ({ name, seconds, stride: 0, footfall: 0 });
const paced = (name: string, seconds: number, stride: number): ClipFacts => ({ name, seconds, stride, footfall: 0 });

/** viewport/puppets/body-poses.ts gives each its shape. */
export const BODY_CLIPS: Readonly<Record<string, readonly ClipFacts[]>> = {
  bird: [timed('fly', 0.3), timed('glide', 2), timed('perch', 3), paced('walk', 0.5, 0.3), timed('graze', 1.2)],
  fish: [timed('swim', 0.5), timed('glide', 2), timed('idle', 2)],
  walker: [timed('idle', 4), paced('walk', 1.05, 0.8), paced('run', 0.7, 1.4)],
  butterfly: [timed('fly', 0.25), timed('glide', 2), timed('perch', 3)],
  sheep: [timed('idle', 4), paced('walk', 1, 0.6), paced('run', 0.45, 1.1), timed('graze', 2)],
  insect: [timed('fly', 0.12), timed('idle', 2), paced('walk', 0.3, 0.3)],
};

/** It fails for a model whose rig is damaged. */
export function repertoireOf({
  body,
  model,
}: {
  body: string;
  model?: { readonly data: string };
}): readonly ClipFacts[] {
  if (!model?.data) return getOwn(BODY_CLIPS, body) ?? [];
  if (!isRigged(model)) return [];
  const rig = unpackRig(model);
  return rig.clips.map(({ name, seconds, stride, footfall }) => ({
    name,
    seconds,
    stride: stride / unitOf(rig),
    footfall,
  }));
}

const MOST_RUNGS = 6;

/** A clip in a choice by speed. */
export interface Rung {
  readonly clip: number;
  /** Stands in for it while the agent coasts, or is −1. */
  readonly coasting: number;
}

/** The clips that are played when nothing says which, from the slowest. A flier's are those for the air, if it has any. */
export function usualRungs(clips: readonly ClipFacts[], flies: boolean): Rung[] {
  const names = clips.map(({ name }) => name);
  const firstOf = (...kinds: ClipKind[]): number[] =>
    kinds
      .map((kind) => clipOfKind(names, kind))
      .filter((clip) => clip >= 0)
      .slice(0, 1);
  const nameless = [...names.keys()].filter((clip) => !kindOf(names[clip]!) && !isSpecial(names[clip]!));
  const pace = (clip: number): number => clips[clip]!.stride / clips[clip]!.seconds;
  const named = GAITS.flatMap((gait) => firstOf(gait));
  const measured = nameless.filter((clip) => pace(clip) > 0).sort((a, b) => pace(a) - pace(b));
  // Of several that are much alike, one will do.
  const distinct = measured.filter((clip, at) => at === 0 || pace(clip) > pace(measured[at - 1]!) * 1.3);
  const gaits = named.length > 0 ? named : distinct.slice(0, MOST_RUNGS - 1);
  const [beat] = firstOf('flap', 'glide');
  const plain = (clip: number): Rung => ({ clip, coasting: -1 });
  if (beat !== undefined && (flies || gaits.length === 0))
    return [...firstOf('perch', 'idle').map(plain), { clip: beat, coasting: firstOf('glide')[0] ?? -1 }];
  const resting = firstOf('idle', 'perch', 'graze');
  // Among several, such as a dance and a wave, only the name could tell which is for getting about.
  const moving =
    resting.length > 0 && nameless.length > 1 ? nameless.filter((clip) => /mov|motion/i.test(names[clip]!)) : nameless;
  const found = [...resting, ...(gaits.length > 0 ? gaits : moving.slice(0, 1))];
  return (found.length > 0 ? found : [...names.keys()].slice(0, 1)).map(plain);
}
