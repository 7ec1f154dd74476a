import type { WorkerPool } from '../threads/worker-pool';
import { examine } from './examine';
import { runGoals, showGoals, tryGoals } from './goals';
import { readHandIn } from './hand-in';
import { planCheck, tryAttempt } from './lesson-check/attempts';
import { reviewWork } from './marking/taught';
import { measureRun } from './measure-run';
import { recordRun } from './record-run';
import { tryRun } from './tuning/try-run';

/** What a study's workers can be asked to do. */
export default class StudyTasks {
  readonly tryGoals = tryGoals;
  readonly showGoals = showGoals;
  readonly runGoals = runGoals;
  readonly readHandIn = readHandIn;
  readonly reviewWork = reviewWork;
  readonly measureRun = measureRun;
  readonly recordRun = recordRun;
  readonly tryRun = tryRun;
  readonly planCheck = planCheck;
  readonly tryAttempt = tryAttempt;
  readonly examine = examine;
}

export type StudyPool = WorkerPool<StudyTasks>;
