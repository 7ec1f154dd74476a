// The table that a species' clips are played from. Its first row says whether the body only walks, and whether it has no
// clip to rest in. Each choice then has a row for each rung: the clip or −1, the speed from which it plays, the clip for
// coasting or −1, and 1 where that speed is in m/s and not in body lengths a second. Last, each clip has its rounds a
// second, its rounds a body length, and its footfall.

import type { Look } from '../../../src/sdk';

/** The most that are chosen among when nothing is named. */
export const USUAL_RUNGS = 6;

export interface ChoiceValues {
  readonly names: readonly string[];
  readonly speeds?: readonly number[];
  readonly strides?: readonly number[];
}

export type Performer = Pick<Look, 'body' | 'model'>;

export interface TableInput extends Performer {
  readonly size: number;
  readonly flies: boolean;
  readonly choices: readonly ChoiceValues[];
}

export function rungsOf({ names }: Pick<ChoiceValues, 'names'>): number {
  return names.length || USUAL_RUNGS;
}
