import { EFFORT_A_STEP, Task } from '../geometry/effort';
import type { Census, JobResult } from '../sdk/resources';
import type { LiveState } from './resource-cache';
import type { GivenResults, Resources } from './resources';

/** A live job's work on one census, which is spread over the steps that follow. It is plain data. */
export interface Round {
  readonly census: Census;
  readonly before: JobResult;
  /** The inputs that lag, as they were at the census. */
  readonly inputs: object;
  /** The effort that it has been given so far. */
  readonly allowed: number;
}

/** Where the jobs of a run stand, once a game has changed it under way. */
export interface Pacing {
  /** By the keys of their jobs, as `results` is. */
  readonly rounds: ReadonlyMap<string, Round>;
  /** The last step before which the rounds were given effort. */
  readonly step: number;
  /** Only in a snapshot: those of the jobs that repair theirs. */
  readonly results?: ReadonlyMap<string, JobResult>;
}

/** A round that has come from a copy of a snapshot is done again, as far as it had got. */
const tasks = new WeakMap<Census, Task<JobResult>>();

/**
 * Does the rounds' work before a step. A job that has rounds is taken out of `due`, the live jobs' new states, and is put
 * back when its round ends, with its result among those `given`.
 */
export function keepPace(
  pacing: Pacing | undefined,
  step: number,
  due: Map<string, LiveState>,
  resources: Resources,
): { pacing: Pacing | undefined; given?: GivenResults } {
  if (!pacing || (pacing.rounds.size === 0 && due.size === 0)) return { pacing };
  // A job whose settings have changed has been run afresh since its round began.
  const rounds = new Map([...pacing.rounds].filter(([key, { before }]) => resources.isResult(key, before)));
  for (const [key, state] of due) {
    const inputs = resources.laggingInputs(key);
    if (!inputs) continue;
    due.delete(key);
    if (!rounds.has(key) && pacing.step !== step) rounds.set(key, { ...state, inputs, allowed: 0 });
  }
  if (pacing.step === step) return { pacing };
  const given = new Map<string, JobResult>();
  const share = Math.ceil(EFFORT_A_STEP / rounds.size);
  for (const [key, round] of rounds) {
    const { census, before, inputs } = round;
    if (!tasks.has(census)) tasks.set(census, new Task(resources.roundOf(key, inputs, census, before)));
    const allowed = round.allowed + share;
    const result = tasks.get(census)!.after(allowed);
    rounds.set(key, { ...round, allowed });
    if (!result) continue;
    rounds.delete(key);
    tasks.delete(census);
    given.set(key, result);
    due.set(key, { census, before: result });
  }
  return { pacing: { rounds, step }, given };
}
