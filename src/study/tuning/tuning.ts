import { fail, messageOf, nearestOrAll, quote } from '../../document/problems';
import { getOwn, settingsOf, type GraphDocument } from '../../document/types';
import { seededRandom } from '../../geometry/random';
import type { StudyPool } from '../tasks';
import { withoutIdleGhosts } from '../tracks/twins';
import type { Conditions } from '../with-run';
import { Axis } from './axis';
import type { Film } from './film';
import { freeValuesOf, startOf, withValues, type Free, type FreeValue } from './free-values';
import { guessesFor } from './guesses';
import { leewayAround, type Leeway } from './leeway';
import { wantsOfLook } from './looks';
import { Search, type Answer, type Stage } from './search';
import { sightsFor, withSights, type Sight } from './sight';
import { Trials, type Judged, type Values } from './trials';
import type { RunPlan, TriedRun } from './try-run';
import { whyImpossible, type Want } from './wish';

export interface TuningRequest extends RunPlan {
  readonly free: readonly Free[];
  readonly wants: readonly Want[];
  /** About how many runs the search may make before its checks. */
  readonly runs?: number;
}

/** Where the runs are made. */
export type RunPool = Pick<StudyPool, 'run' | 'size' | 'stop'>;

export interface TuningOptions {
  readonly conditions?: Conditions;
  /** After each run. */
  readonly onRun?: () => void;
}

export function usualRuns(freeCount: number): number {
  return 120 + 70 * freeCount;
}

/** About how many runs the checks and the ranges add to a search's own. */
export function runsToCheck(freeCount: number): number {
  return 40 + 30 * freeCount;
}

/** Throws a `GraphError` if a want names none of a sweep's columns. */
export function checkWants(wants: readonly Want[], columns: readonly string[]): void {
  for (const { measure } of wants) {
    if (!columns.includes(measure))
      fail('bad-value', `The graph has no measure ${quote(measure)}.${nearestOrAll(measure, columns)}`);
  }
}

/** One search for values that meet a wish. It gives the same answers on any number of threads. */
export class Tuning {
  readonly free: readonly FreeValue[];
  readonly trials: Trials;
  readonly runs: number;
  /** The Neighbours nodes that an answer may add, and the graph with all of them. */
  readonly sights: readonly Sight[];
  readonly sighted: GraphDocument;
  /** Why no values could meet the wish, where that is plain before any run. */
  readonly impossible: string | undefined;
  /** How many runs each stage has finished. */
  readonly doneIn: Record<Stage, number> = { sampling: 0, searching: 0, checking: 0, ranging: 0 };
  stage: Stage = 'sampling';
  /** How many runs have finished. */
  done = 0;
  private readonly waiting: (() => void)[] = [];
  private running = 0;
  private isStopped = false;

  /** Throws a `GraphError` if the request does not fit the graph. */
  constructor(
    readonly document: GraphDocument,
    readonly request: TuningRequest,
    private readonly pool: RunPool,
    private readonly options: TuningOptions = {},
  ) {
    const wants = [...(request.look ? wantsOfLook(request.look) : []), ...request.wants];
    if (wants.length === 0) fail('bad-value', 'Choose a look, or a measure to aim for.');
    this.sights = sightsFor(document, request.look);
    this.sighted = withSights(document, this.sights);
    this.free = freeValuesOf(this.sighted, request.free);
    this.impossible = request.wants.map(whyImpossible).find(Boolean);
    this.runs = request.runs ?? usualRuns(this.free.length);
    const axes = this.free.map((each) => new Axis(each));
    this.trials = new Trials(axes, wants, (values, turn) => this.perform(values, turn));
  }

  /** The best few answers, checked on fresh seeds. Throws a `GraphError` if no run could be made. */
  async search(answers = 1): Promise<Answer[]> {
    const search = new Search(this.trials, {
      start: startOf(this.free),
      guesses: guessesFor(this.sighted, this.free, this.request.look),
      runs: this.runs,
      answers,
      random: seededRandom(settingsOf(this.document).seed | 0),
      onStage: (stage) => (this.stage = stage),
    });
    const found = await (this.impossible ? search.glance() : search.perform());
    const faults = this.trials.finished().map(({ run }) => run.fault);
    if (faults.every(Boolean)) fail('bad-value', `Every run failed. ${faults[0]}`);
    return found.map((answer) => ({ ...answer, values: withSpeedsInOrder(this.free, answer.values) }));
  }

  leewayOf(answer: Judged): Promise<Leeway[]> {
    this.stage = 'ranging';
    return leewayAround(this.trials, answer);
  }

  /** The Neighbours nodes that these values need. A copy keeps its own values when those of its source move. */
  sightsWith(values: Values): Sight[] {
    const moved = this.free.filter(({ own }, index) => own !== values[index]);
    return this.sights.filter(
      ({ id, kind, source }) =>
        kind === 'everyone' ||
        moved.some(({ place }) => place.node === id || (source !== undefined && place.node === source)),
    );
  }

  /** `document` may be a later version of the graph. Throws a `GraphError` if that has lost a free value. */
  documentWith(values: Values, document = this.document): GraphDocument {
    const sighted = withSights(document, this.sightsWith(values));
    const isThere = (_: unknown, index: number): boolean => {
      const { node } = this.free[index]!.place;
      return getOwn(sighted.nodes, node) !== undefined || this.sights.every(({ id }) => id !== node);
    };
    return withValues(sighted, this.free.filter(isThere), values.filter(isThere));
  }

  /** Of the graph's own seed, which is the run that the viewport will play. It goes ahead of the runs that wait. */
  async filmOf(values: Values): Promise<Film | undefined> {
    return (await this.perform(values, 0, true)).film;
  }

  /** Whatever is under way, or is asked for later, then rejects. */
  stop(): void {
    this.isStopped = true;
    this.pool.stop();
  }

  private async perform(values: Values, turn: number, isFilmed = false): Promise<TriedRun> {
    const { pool, request, options, waiting } = this;
    if (this.running < pool.size) this.running++;
    else await new Promise<void>((resolve) => (isFilmed ? waiting.unshift(resolve) : waiting.push(resolve)));
    try {
      if (this.isStopped) throw new Error('The search was stopped.');
      const whole = { ...this.documentWith(values), seed: settingsOf(this.document).seed + turn };
      const document = isFilmed ? whole : withoutIdleGhosts(whole, request.wants);
      const plan = { steps: request.steps, average: request.average, look: request.look };
      return await pool.run((tasks) => tasks.tryRun(document, plan, options.conditions, isFilmed));
    } catch (error) {
      if (this.isStopped) throw error;
      return { values: new Map(), fault: messageOf(error) };
    } finally {
      const next = waiting.shift();
      if (next) next();
      else this.running--;
      if (!isFilmed && !this.isStopped) {
        this.done++;
        this.doneIn[this.stage]++;
      }
      options.onRun?.();
    }
  }
}

/** A min speed above the max speed runs as one that equals it, but gets a warning. */
function withSpeedsInOrder(free: readonly FreeValue[], values: Values): Values {
  return values.map((value, index) => {
    const { node, input } = free[index]!.place;
    const top = free.findIndex(
      ({ place }) => input === 'minSpeed' && place.node === node && place.input === 'maxSpeed',
    );
    return top < 0 ? value : Math.max(free[index]!.low, Math.min(value, values[top]!));
  });
}
