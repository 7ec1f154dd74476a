import type { Census } from '../../../src/sdk';
import { HELD_SECONDS } from './course';

/** What an agent that has a way reports as keeping it from its goal. */
export const HINDRANCE = { none: 0, wind: 1, held: 2 } as const;

/** Says which of a planner's agents are not getting to their goal, and why. */
export function strandedWarning(census: Census | undefined): string | undefined {
  const countOf = (report: string, wanted: number): number =>
    census?.species.reduce(
      (all, { reports }) => reports[report]!.reduce((sum, value) => sum + +(value === wanted), all),
      0,
    ) ?? 0;
  const sentences = [
    describeStranded(countOf('isStranded', 1)),
    describeSwept(countOf('hindrance', HINDRANCE.wind)),
    describeHeld(countOf('hindrance', HINDRANCE.held)),
  ];
  return sentences.filter((sentence) => sentence !== undefined).join(' ') || undefined;
}

export function describeStranded(count: number): string | undefined {
  if (count === 0) return undefined;
  return count === 1
    ? 'One agent has no way to its goal, and waits.'
    : `${count.toLocaleString('en')} agents have no way to their goal, and wait.`;
}

function describeSwept(count: number): string | undefined {
  if (count === 0) return undefined;
  const whom = count === 1 ? 'one agent from its' : `${count.toLocaleString('en')} agents from their`;
  return `A wind that is faster than the species keeps ${whom} goal. Weaken the Wind, or raise the species' speed.`;
}

function describeHeld(count: number): string | undefined {
  if (count === 0) return undefined;
  const who = count === 1 ? 'One agent has' : `${count.toLocaleString('en')} agents have`;
  return `${who} a way, but got no further along it in ${HELD_SECONDS} s. Look for a crowd, a force or a motion node that holds them back, or widen the goal's "within".`;
}
