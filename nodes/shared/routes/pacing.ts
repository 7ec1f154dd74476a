import { EFFORT_A_STEP, spend, spentSoFar, Task } from '../../../src/geometry/effort';
import type { Work } from '../../../src/sdk';

// How a planner shares out the effort of one round, which is a census's worth of steps.

/** Once a round has spent this much on agents' routes, the rest wait for the next. */
const SEARCHING = EFFORT_A_STEP * 6;
/** A side task has what is left of this much, and at least the other. */
const ROUND = EFFORT_A_STEP * 9;
const LEAST_ASIDE = EFFORT_A_STEP * 2;
const PIECE = 100_000;

/** A checksum that no map has. */
export const CHANGED_MAP = 0.5;

/** Says whether there is effort left for one more search. */
export function searchAllowance(): () => boolean {
  let end: number | undefined;
  return () => spentSoFar() < (end ??= spentSoFar() + SEARCHING);
}

/** Another order at each census, so that those who always need a route cannot keep the rest from one. */
export function inTurn<Item>(items: readonly Item[], step: number): Item[] {
  const first = Math.floor(((step * 0.0618034) % 1) * items.length);
  return [...items.slice(first), ...items.slice(0, first)];
}

/** Long work that goes on over many rounds, while they plan without it. It is plain data. */
export interface SideTask<From extends object> {
  readonly from: From;
  readonly allowed: number;
}

const tasks = new WeakMap<object, Task<unknown>>();

/** Gives the task as it then stands, or else its result. */
export function* workAside<From extends object, Result>(
  { from, allowed: before }: SideTask<From>,
  begin: (from: From) => Work<Result>,
): Work<{ task?: SideTask<From>; result?: Result }> {
  if (!tasks.has(from)) tasks.set(from, new Task(begin(from)));
  const end = Math.max(ROUND, spentSoFar() + LEAST_ASIDE);
  let allowed = before;
  while (spentSoFar() < end) {
    allowed += PIECE;
    spend(PIECE);
    const result = tasks.get(from)!.after(allowed) as Result | undefined;
    if (result) return { result };
    yield;
  }
  return { task: { from, allowed } };
}
