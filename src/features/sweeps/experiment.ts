import { signal } from '@preact/signals';
import { keepResults, keptResults } from '../../app/kept-sweeps';
import { studyPool } from '../../app/workers';
import type { Workspace } from '../../app/workspace';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { performRuns } from '../../study/sweep';
import type { SweepResults } from '../../study/sweep-results';

const REDRAW_MS = 200;
/** A sweep that a reload cuts short loses no more than this. */
const KEEP_MS = 3000;

/** One performance of a sweep, or its results from before a reload. */
export class Experiment {
  /** How many runs have finished. */
  readonly done = signal(0);
  readonly isRunning = signal(false);
  readonly fault = signal<string | undefined>(undefined);
  readonly isUnkept = signal(false);
  /** Which opening of a document it belongs to. */
  readonly load: number;
  private readonly draft: string | undefined;
  private readonly job = new AbortController();

  constructor(
    readonly results: SweepResults,
    { store, autosave }: Workspace,
  ) {
    this.load = store.loads.peek();
    this.draft = autosave.peek()?.draftId;
    this.done.value = results.done;
  }

  async perform(document: GraphDocument): Promise<void> {
    const { results, job } = this;
    const show = (): void => void (this.done.value = results.done);
    const timers = [setInterval(show, REDRAW_MS), setInterval(() => void this.keep(), KEEP_MS)];
    this.isRunning.value = true;
    try {
      const add = results.add.bind(results);
      await performRuns(document, results.sweep, results.runs, studyPool(), add, job.signal);
    } catch (error) {
      this.fault.value = messageOf(error);
    }
    timers.forEach(clearInterval);
    // Some browsers' storage never answers.
    await Promise.race([this.keep(), new Promise((resolve) => setTimeout(resolve, REDRAW_MS))]);
    show();
    this.isRunning.value = false;
  }

  cancel(): void {
    this.job.abort();
  }

  async keep(): Promise<void> {
    if (this.draft === undefined || this.results.done === 0) return;
    this.isUnkept.value = await keepResults(this.draft, this.results).then(
      () => false,
      () => true,
    );
  }
}

/** It outlasts the panel, which can be closed while a sweep runs. */
export class SweepState {
  readonly experiment = signal<Experiment | undefined>(undefined);

  /** Brings back the open graph's results, unless a sweep is under way or has been run since it was opened. */
  async restore(workspace: Workspace): Promise<void> {
    const load = workspace.store.loads.peek();
    const results = await keptResults(workspace);
    const before = this.experiment.peek();
    if (!results || load !== workspace.store.loads.peek() || before?.load === load || before?.isRunning.peek()) return;
    const restored = new Experiment(results, workspace);
    this.experiment.value = restored;
    await restored.keep();
  }
}
