import { tryGoals } from './goals';
import { readHandIn } from './hand-in';
import { measureRun } from './measure-run';

/** What a study's threads can be asked to do. */
export const TASKS = { tryGoals, readHandIn, measureRun };

export type Tasks = typeof TASKS;
