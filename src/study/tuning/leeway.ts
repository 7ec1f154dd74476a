import type { Pair } from '../../document/types';
import { turnsFrom, type Judged, type Trials, type Values } from './trials';

const SEEDS = turnsFrom(0, 3);
const MORE_SEEDS = turnsFrom(0, 5);
/** How often the stretch to an end is halved, and how often at most while nothing on it has held. */
const HALVINGS = 4;
const MOST_HALVINGS = 7;
/** An input matters much if the wish holds on less than this share of its axis. */
const NARROW = 0.5;

/** What one input may do while the others keep their values. */
export interface Leeway {
  readonly matters: 'much' | 'some' | 'not';
  /** Where the wish still holds. There is none around values that do not meet it. */
  readonly holds?: Pair;
}

export function leewayAround(trials: Trials, answer: Judged): Promise<Leeway[]> {
  const measure = answer.verdict.isMet ? rangeOf : effectOf;
  return Promise.all(trials.axes.map((_, index) => measure(trials, answer.values, index)));
}

async function rangeOf(trials: Trials, values: Values, index: number): Promise<Leeway> {
  const axis = trials.axes[index]!;
  const [low, high] = (await Promise.all([0, 1].map((end) => edgeTowards(trials, values, index, end)))) as [
    number,
    number,
  ];
  if (low === axis.shape.low && high === axis.shape.high) return { matters: 'not', holds: [low, high] };
  return { matters: axis.shareOf(high) - axis.shareOf(low) < NARROW ? 'much' : 'some', holds: [low, high] };
}

/** The last value that holds on the way to one end. The middle is tried before the end, which may lie past a gap. */
async function edgeTowards(trials: Trials, values: Values, index: number, end: number): Promise<number> {
  const axis = trials.axes[index]!;
  const own = values[index]!;
  const valueAt = (way: number): number => (way === 0 ? own : axis.valueAt(axis.shareOf(own) * (1 - way) + end * way));
  const holdsAt = async (way: number): Promise<boolean> =>
    valueAt(way) === own || holds(trials, values.with(index, valueAt(way)));
  let good = 0;
  let bad = 1;
  for (let halving = 0; halving < (good > 0 ? HALVINGS : MOST_HALVINGS); halving++) {
    const way = (good + bad) / 2;
    if (await holdsAt(way)) good = way;
    else bad = way;
    if (halving === 0 && good > 0 && (await holdsAt(1))) return valueAt(1);
  }
  return valueAt(good);
}

/** A near miss gets more seeds. */
async function holds(trials: Trials, values: Values): Promise<boolean> {
  const { verdict } = await trials.judge(values, SEEDS);
  const isNear = verdict.held > 0 || verdict.loss < 2;
  return verdict.isMet || (isNear && (await trials.judge(values, MORE_SEEDS)).verdict.isMet);
}

/** Whether any wanted measure changes across the range, by more than its tolerance and the seeds can explain. */
async function effectOf(trials: Trials, values: Values, index: number): Promise<Leeway> {
  const across = [0, 0.5, 1].map((share) => values.with(index, trials.axes[index]!.valueAt(share)));
  const [here, ...others] = await trials.judgeAll([values, ...across], SEEDS);
  const changes = others.flatMap(({ verdict }) =>
    verdict.findings.map(({ aim, mean, spread }, want) => {
      const before = here!.verdict.findings[want]!;
      if (Number.isNaN(mean) || Number.isNaN(before.mean)) return Object.is(mean, before.mean) ? 0 : Infinity;
      // A target that is far off has a tolerance that dwarfs the measure.
      const small = Math.min(aim.within, 0.05 * Math.abs(before.mean) || aim.within);
      return Math.abs(mean - before.mean) / Math.max(small, 2 * Math.hypot(spread || 0, before.spread || 0));
    }),
  );
  const most = Math.max(...changes);
  return { matters: most <= 1 ? 'not' : most < 3 ? 'some' : 'much' };
}
