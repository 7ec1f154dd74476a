import type { RunValues } from '../measure-run';
import type { Axis } from './axis';
import { distance, type Vector } from './matrix';
import type { TriedRun } from './try-run';
import { aimOf, verdictOn, type Aim, type Verdict } from './verdict';
import type { Want } from './wish';

/** Points that are nearer than this are the same answer. */
const APART = 0.1;

/** One number for each free input. */
export type Values = readonly number[];

/** Runs some values on the seed that lies `turn` after the graph's own. */
export type Runner = (values: Values, turn: number) => Promise<TriedRun>;

export interface Judged {
  readonly values: Values;
  readonly verdict: Verdict;
}

interface Trial {
  readonly values: Values;
  readonly asked: Map<number, Promise<TriedRun>>;
  readonly finished: Map<number, TriedRun>;
}

export function turnsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** Those that meet the wish come first, and then the nearest. */
export function byVerdict({ verdict: a }: Judged, { verdict: b }: Judged): number {
  return Number(b.isMet) - Number(a.isMet) || a.loss - b.loss;
}

/** Every run of a search. None is made twice, and they are kept in the order of asking, whichever ends first. */
export class Trials {
  /** How many runs have been asked for. */
  count = 0;
  aims: readonly Aim[];
  private readonly trials = new Map<string, Trial>();

  constructor(
    readonly axes: readonly Axis[],
    private readonly wants: readonly Want[],
    private readonly runner: Runner,
  ) {
    this.aims = wants.map((want) => aimOf(want, []));
  }

  valuesAt(point: Vector): Values {
    return this.axes.map((axis, index) => axis.valueAt(point[index]!));
  }

  pointOf(values: Values): Vector {
    return this.axes.map((axis, index) => axis.shareOf(values[index]!));
  }

  run(values: Values, turn: number): Promise<TriedRun> {
    const key = values.join();
    const trial = this.trials.get(key) ?? { values, asked: new Map(), finished: new Map() };
    this.trials.set(key, trial);
    if (!trial.asked.has(turn)) {
      this.count++;
      const finishing = this.runner(values, turn).then((run) => {
        trial.finished.set(turn, run);
        return run;
      });
      trial.asked.set(turn, finishing);
    }
    return trial.asked.get(turn)!;
  }

  async judge(values: Values, turns: readonly number[]): Promise<Judged> {
    const runs = await Promise.all(turns.map(async (turn) => (await this.run(values, turn)).values));
    return { values, verdict: verdictOn(this.aims, runs) };
  }

  judgeAll(all: readonly Values[], turns: readonly number[]): Promise<Judged[]> {
    return Promise.all(all.map((values) => this.judge(values, turns)));
  }

  /** Settles the tolerances that depend on how large the measures have turned out to be. */
  settleAims(): void {
    const sample = this.finished().map(({ run }) => run.values);
    this.aims = this.wants.map((want) => aimOf(want, sample));
  }

  finished(): { values: Values; run: TriedRun }[] {
    return [...this.trials.values()].flatMap((trial) => runsOf(trial).map((run) => ({ values: trial.values, run })));
  }

  /** The values that have had so many runs, each judged on all of its own, with the best first. */
  standings(leastRuns = 1): Judged[] {
    const measuredIn = (trial: Trial): RunValues[] => runsOf(trial).map(({ values }) => values);
    return [...this.trials.values()]
      .filter(({ finished }) => finished.size >= leastRuns)
      .map((trial) => ({ values: trial.values, verdict: verdictOn(this.aims, measuredIn(trial)) }))
      .sort(byVerdict);
  }

  /** The first few that are not the same answer as an earlier one. */
  distinct<Each extends Judged>(ranked: readonly Each[], most: number): Each[] {
    const kept: Each[] = [];
    for (const each of ranked)
      if (kept.length < most && kept.every(({ values }) => this.areApart(values, each.values))) kept.push(each);
    return kept;
  }

  areApart(a: Values, b: Values, times = 1): boolean {
    return distance(this.pointOf(a), this.pointOf(b)) > APART * times;
  }
}

function runsOf({ asked, finished }: Trial): TriedRun[] {
  return [...asked.keys()].flatMap((turn) => finished.get(turn) ?? []);
}
