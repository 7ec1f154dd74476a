import { along, distance, leastSquares } from './matrix';
import type { Trials, Values } from './trials';

const RUNS_AN_AXIS = 8;
const LEAST_RUNS = 16;
/** A step of this length costs as much as a miss of one tolerance. */
const LONG_STEP = 0.3;

/**
 * Where the targets lie if each measure is a plane through the runs nearest to some values. A plane averages the noise
 * of many runs, where a ranking of them is misled by it. Bounds that are crossed pull too.
 */
export function homeIn(trials: Trials, values: Values): Values {
  const centre = trials.pointOf(values);
  const nearest = trials
    .finished()
    .filter(({ run }) => trials.aims.every(({ measure }) => Number.isFinite(run.values.get(measure))))
    .map((each) => ({ measured: each.run.values, point: trials.pointOf(each.values) }))
    .sort((a, b) => distance(a.point, centre) - distance(b.point, centre))
    .slice(0, LEAST_RUNS + RUNS_AN_AXIS * centre.length);
  if (nearest.length === 0) return values;
  const reach = distance(nearest.at(-1)!.point, centre) || 1;
  const weights = nearest.map(({ point }) => Math.exp(-((distance(point, centre) / reach) ** 2)));
  const rows = nearest.map(({ point }, run) => [1, ...along(point, centre, -1)].map((each) => each * weights[run]!));
  const planes = trials.aims.flatMap(({ measure, value, within, atLeast, atMost, over, under }) => {
    const heights = nearest.map(({ measured }, run) => measured.get(measure)! * weights[run]!);
    const [here, ...slope] = leastSquares(rows, heights, 1e-7) as [number, ...number[]];
    const [low, high] = [(atLeast ?? over ?? -Infinity) + within, (atMost ?? under ?? Infinity) - within];
    const wanted = value ?? (low > high ? (low + high) / 2 : Math.min(high, Math.max(low, here)));
    if (value === undefined && wanted === here) return [];
    return { slope: slope.map((each) => each / within), gap: (wanted - here) / within };
  });
  if (planes.length === 0) return values;
  const slopes = planes.map(({ slope }) => slope);
  const gaps = planes.map(({ gap }) => gap);
  const step = leastSquares(slopes, gaps, LONG_STEP ** -2);
  const length = Math.hypot(...step);
  return length > 0 && length < Infinity ? trials.valuesAt(along(centre, step, Math.min(1, reach / length))) : values;
}
