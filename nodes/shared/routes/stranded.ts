import { TOUCHING } from '../../../src/geometry/sight';
import type { FreeSpace } from '../../../src/geometry/free-space';
import { tripleAt } from '../../../src/geometry/vectors';
import type { Census, Triple } from '../../../src/sdk';
import { HELD_SECONDS } from './course';

/** What an agent reports as keeping it from its goal, where the planner's job could not tell. */
export const HINDRANCE = { none: 0, wind: 1, held: 2, outside: 3 } as const;
/** The cause is looked for among so many of each species' agents that have no way. */
const MOST_ASKED = 32;

/** How a planner accounts for a goal that it has no way to. */
export interface Causes {
  readonly space: FreeSpace;
  /** For a goal that is inside the world and outside every obstacle: the cause, and the remedy. */
  readonly of: (goal: Triple) => string;
  /** A further cause of being held, that this planner's agents may have. */
  readonly ifHeld?: string | undefined;
}

/** Says which of a planner's agents are not getting to their goal, and why. */
export function strandedWarning(census: Census | undefined, causes: Causes): string | undefined {
  const [swept, held] = describeHindered(census);
  const stranded = describeStranded(countIn(census, 'isStranded', 1));
  const sentences = [stranded, ...causesIn(census, causes), swept, held, held && causes.ifHeld];
  return sentences.filter((sentence) => sentence !== undefined).join(' ') || undefined;
}

/** Of those that have a way: whom a wind keeps from it, and who are held. */
export function describeHindered(census: Census | undefined): [string | undefined, string | undefined] {
  return [
    describeSwept(countIn(census, 'hindrance', HINDRANCE.wind)),
    describeHeld(countIn(census, 'hindrance', HINDRANCE.held)),
  ];
}

function countIn(census: Census | undefined, report: string, wanted: number): number {
  return (census?.species ?? []).reduce(
    (all, { reports }) => reports[report]!.reduce((sum, value) => sum + +(value === wanted), all),
    0,
  );
}

function causesIn(census: Census | undefined, { space, of }: Causes): Set<string> {
  const found = new Set<string>();
  for (const { ids, reports } of census?.species ?? []) {
    for (let agent = 0, asked = 0; agent < ids.length && asked < MOST_ASKED; agent++) {
      if (reports.isStranded![agent] !== 1) continue;
      asked++;
      const goal = tripleAt(reports.goal!, agent * 3);
      if (reports.hindrance![agent] === HINDRANCE.outside) found.add('A goal is outside the world: move it inside.');
      else if (space.gapAt(goal) < TOUCHING) found.add('A goal is inside an obstacle: move it, or widen its "within".');
      else found.add(of(goal));
    }
  }
  return found;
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
  return `${who} a way, but got no further along it in ${HELD_SECONDS} s. Look for an obstacle that is not wired in here, or a crowd, a force or a motion node that holds them back, or widen the goal's "within".`;
}
