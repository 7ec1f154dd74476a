import type { Census } from '../../../src/sdk';
import { describeHindered, describeStranded } from '../routes/stranded';
import { NONE, type Floor } from './level';
import type { Found, Place } from './place';
import { metres } from './survey';

/** Why an agent has no way to its goal. */
export type Cause = 'offFloor' | 'narrow' | 'shut';

/** `within` is how far from the floor the goal may lie. */
export function causeOf(
  { surface, reaches, gait, narrowest }: Floor,
  here: Place,
  goal: Found,
  within: number,
): Cause | undefined {
  if (here.triangle === NONE || goal.triangle === NONE) return 'offFloor';
  if (goal.aside > within + narrowest / 2 || goal.below > Math.max(within, gait.headroom)) return 'offFloor';
  const from = surface.islands[here.triangle]!;
  const to = surface.islands[goal.triangle]!;
  if (from === to) return undefined;
  return reaches[from] === reaches[to] ? 'narrow' : 'shut';
}

export function levelWarning(floor: Floor, census: Census | undefined, causes: readonly Cause[]): string | undefined {
  const { headroom, step, steepest } = floor.gait;
  const sentences: Record<Cause, string> = {
    offFloor:
      'A goal is off the floor: inside a wall, under the floor, in water, over a drop or outside the world. Move it on to a floor, or widen its "within".',
    narrow: `A door or a passage on the way is too narrow: they need up to ${metres(floor.narrowest)}. Widen it, or lower the species' radius, or "cellSize" here.`,
    shut: `No stairs, ramp or door joins the floor that they stand on to the goal's. They climb steps of ${metres(step)} and slopes of ${steepest}°, and need ${metres(headroom)} of headroom. Check the heights of the goal and the spawn, or change "step", "steepest" or "headroom".`,
  };
  const all = [
    describeStranded(causes.length),
    ...[...new Set(causes)].map((cause) => sentences[cause]),
    ...describeHindered(census),
  ];
  return all.filter((sentence) => sentence !== undefined).join(' ') || undefined;
}
