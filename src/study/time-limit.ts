import { isRunGoal, type Goal } from '../document/goal';
import type { GraphDocument } from '../document/types';
import type { StudyPool } from './tasks';

/** A hand-in gets this many times as long as the lesson's own graph takes, and never less than the least. */
const TIME_FACTOR = 20;
const LEAST_SECONDS = 10;
/** The lecturer's machine may be so many times slower than the student's. */
const SLOWER = 3;

interface Task {
  readonly start: GraphDocument;
  readonly goals: readonly Goal[];
}

/** The seconds that marking gives each hand-in on this machine. */
export async function timeLimitOf({ start, goals }: Task, pool: StudyPool): Promise<number> {
  const began = performance.now();
  // The task may be to mend a graph that does not run.
  await pool.run((tasks) => tasks.tryGoals(start, goals.map(onOneSeed))).catch(() => {});
  return limitFor((performance.now() - began) / 1000, goals);
}

function onOneSeed(goal: Goal): Goal {
  return { ...goal, seeds: 1 };
}

/** A start misses its goals at once, where a solution goes on to every seed, and to runs with a node left out. */
export function limitFor(secondsOfStart: number, goals: readonly Goal[]): number {
  const seeds = Math.max(1, ...goals.map((goal) => goal.seeds ?? 1));
  const comparisons = goals.reduce((sum, goal) => sum + (isRunGoal(goal) ? 0 : (goal.seeds ?? 1)), 0);
  return Math.ceil(Math.max(LEAST_SECONDS, TIME_FACTOR * secondsOfStart) * (seeds + comparisons / 4));
}

/** Whether a graph whose goals took so long here might be stopped by marking on another machine. */
export async function isNearTimeLimit(seconds: number, task: Task, pool: StudyPool): Promise<boolean> {
  return seconds * SLOWER > limitFor(0, task.goals) && seconds * SLOWER > (await timeLimitOf(task, pool));
}
