import { shuffle } from '../../geometry/places/matching';
import { Evolution } from './evolution';
import { byVerdict, turnsFrom, type Trials, type Values } from './trials';
import { isBound, isWhollyMet } from './verdict';

const FIRST_STEP = 0.15;
const NARROWEST = 0.004;
const SEEDS_A_GENERATION = 2;
/** Generations in a row that may fail to come nearer, besides one for each axis. */
const PATIENCE = 3;
/** A loss that is too small to be worth lowering. */
const NEAR_ENOUGH = 0.3;

/**
 * A Latin hypercube: along every axis, each of `count` equal stretches has one point. A third of the points are spread
 * evenly over the values themselves, so that the top of a logarithmic axis is not left bare.
 */
export function spreadOut(trials: Trials, count: number, random: () => number): Values[] {
  const cube = (points: number): number[][] => {
    const columns = trials.axes.map(() => {
      const stretches = turnsFrom(0, points);
      shuffle(stretches, random);
      return stretches.map((stretch) => (stretch + random()) / points);
    });
    return turnsFrom(0, points).map((point) => columns.map((column) => column[point]!));
  };
  const even = cube(Math.floor(count / 3)).map((point) =>
    trials.pointOf(trials.axes.map(({ shape: { low, high } }, axis) => low + point[axis]! * (high - low))),
  );
  return [...cube(count - even.length), ...even].map((point) => trials.valuesAt(point));
}

/**
 * Evolves from some values until the wish is met, nothing improves or `mostRuns` have been made in all. A generation
 * shares its seeds, so that its points differ only by their values, and the next has new ones, so that none is fitted.
 */
export async function climb(trials: Trials, from: Values, mostRuns: number, random: () => number): Promise<Values> {
  const evolution = new Evolution(trials.pointOf(from), FIRST_STEP, random);
  const hasTargets = !trials.aims.every(isBound);
  let record = Infinity;
  let stalled = 0;
  let successes = 0;
  for (let age = 0; trials.count < mostRuns && evolution.width > NARROWEST; age++) {
    const points = evolution.generation();
    const turns = turnsFrom(1 + age * SEEDS_A_GENERATION, SEEDS_A_GENERATION);
    const judged = await Promise.all(
      points.map(async (point) => ({ point, ...(await trials.judge(trials.valuesAt(point), turns)) })),
    );
    judged.sort(byVerdict);
    evolution.learn(judged.map(({ point }) => point));
    const parents = judged.slice(0, evolution.size >> 1);
    const loss = parents.reduce((sum, { verdict }) => sum + verdict.loss, 0) / parents.length;
    if (parents.every(({ verdict }) => isWhollyMet(verdict))) successes++;
    stalled = loss < record - Math.min(0.02 * record, 0.1) ? 0 : stalled + 1;
    record = Math.min(record, loss);
    if (successes >= (hasTargets && loss > NEAR_ENOUGH ? 3 : 2) || stalled >= PATIENCE + from.length) break;
  }
  return trials.valuesAt(evolution.mean);
}
