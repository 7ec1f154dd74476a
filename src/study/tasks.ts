import type { WorkerPool } from '../threads/worker-pool';
import { runGoals, tryGoals } from './goals';
import { readHandIn } from './hand-in';
import { measureRun } from './measure-run';
import { startingWarnings } from './starting-warnings';

/** What a study's workers can be asked to do. */
export default class StudyTasks {
  readonly tryGoals = tryGoals;
  readonly runGoals = runGoals;
  readonly readHandIn = readHandIn;
  readonly measureRun = measureRun;
  readonly startingWarnings = startingWarnings;
}

export type StudyPool = WorkerPool<StudyTasks>;
