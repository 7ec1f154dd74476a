import { signal } from '@preact/signals';
import { sameMeaning } from '../../document/meaning';
import { messageOf } from '../../document/problems';
import type { GraphDocument, Json } from '../../document/types';
import type { Cell } from '../../formats/csv';
import { isMeasureName, MEASURES } from '../../simulation/measures/names';
import type { RunValues } from '../../study/measure-run';
import { documentOfRun, headerOf, keyOf, performRuns, rowOf, runsOf, summarise } from '../../study/sweep';
import type { Run, MeanAndSpread, Sweep } from '../../study/sweep';
import { studyPool } from '../../app/workers';
import type { FeatureProps } from '../../app/feature';

const REDRAW_MS = 200;

/** One set of values, with a run for each seed. */
export interface Combination {
  readonly values: readonly Json[];
  readonly runs: readonly Run[];
}

/** One performance of a sweep, and what it has found so far. */
export class Experiment {
  readonly runs: readonly Run[];
  readonly combinations: readonly Combination[];
  /** How many runs have finished. */
  readonly done = signal(0);
  readonly isRunning = signal(true);
  readonly fault = signal<string | undefined>(undefined);
  readonly played = signal<Run | undefined>(undefined);
  private readonly found = new Map<Run, RunValues>();
  private readonly job = new AbortController();
  /** The graph that was swept, and each version of it that has been played. */
  private readonly versions: GraphDocument[];

  /** Throws a `GraphError` if the sweep does not fit the graph. */
  constructor(
    document: GraphDocument,
    readonly sweep: Sweep,
    /** Which opening of a document it belongs to. */
    readonly load: number,
  ) {
    const { seeds } = sweep;
    const runs = (this.runs = runsOf(document, sweep));
    this.versions = [document];
    this.combinations = Array.from({ length: runs.length / seeds }, (_, row) => ({
      values: runs[row * seeds]!.values,
      runs: runs.slice(row * seeds, (row + 1) * seeds),
    }));
    const show = (): void => void (this.done.value = this.found.size);
    const timer = setInterval(show, REDRAW_MS);
    void performRuns(document, sweep, runs, studyPool(), (run, values) => this.found.set(run, values), this.job.signal)
      .catch((error: unknown) => (this.fault.value = messageOf(error)))
      .finally(() => {
        clearInterval(timer);
        show();
        this.isRunning.value = false;
      });
  }

  get columns(): string[] {
    const [first] = this.found.values();
    return [...(first?.keys() ?? [])];
  }

  cancel(): void {
    this.job.abort();
  }

  valueOf(run: Run, column: string): number {
    return this.found.get(run)?.get(column) ?? NaN;
  }

  summaryOf({ runs }: Combination, column: string): MeanAndSpread {
    return summarise(runs.map((run) => this.valueOf(run, column)));
  }

  describes(document: GraphDocument): boolean {
    return this.versions.some((version) => sameMeaning(version, document));
  }

  /** Puts the run's values and seed in the graph, as one step of undo. Only the CPU repeats it exactly. */
  play(run: Run, { store, engine }: FeatureProps): void {
    const wasCurrent = this.describes(store.document.peek());
    try {
      store.edit((document) => ({
        ...documentOfRun(document, this.sweep, run),
        // The seed that is played must not become the next sweep's first.
        sweep: { firstSeed: this.runs[0]!.seed, ...(document.sweep as Sweep) },
      }));
    } catch (error) {
      this.fault.value = messageOf(error);
      return;
    }
    if (wasCurrent) this.versions.push(store.document.peek());
    this.played.value = run;
    engine.setBackend('cpu');
    engine.restart();
    engine.play();
  }

  /** What `flockwright sweep` writes. */
  runTable(): Cell[][] {
    const finished = this.runs.filter((run) => this.found.has(run));
    return [
      headerOf(this.sweep, this.found.get(finished[0]!)!),
      ...finished.map((run) => rowOf(run, this.found.get(run)!)),
    ];
  }

  summaryTable(): Cell[][] {
    const { columns } = this;
    const header = [
      ...this.sweep.vary.map(({ input }) => input),
      'seeds',
      ...columns.flatMap((name) => [`${name} mean`, `${name} sd`]),
    ];
    const rows = this.combinations.map((combination) => [
      ...keyOf(combination.runs[0]!).slice(0, -1),
      combination.runs.filter((run) => this.found.has(run)).length,
      ...columns.flatMap((column) => {
        const { mean, spread } = this.summaryOf(combination, column);
        return [mean, spread];
      }),
    ]);
    return [header, ...rows];
  }
}

/** It outlasts the panel, which can be closed while a sweep runs. */
export class SweepState {
  readonly experiment = signal<Experiment | undefined>(undefined);
}

/** "Nearest neighbour (m), Blue" for `blue.nearestNeighbour`. */
export function columnTitle(column: string, speciesTitle: (species: string) => string): string {
  const dot = column.lastIndexOf('.');
  const name = column.slice(dot + 1);
  if (!isMeasureName(name)) return column;
  const { title, unit } = MEASURES[name];
  return `${title}${unit && ` (${unit})`}${dot > 0 ? `, ${speciesTitle(column.slice(0, dot))}` : ''}`;
}
