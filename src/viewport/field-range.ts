import type { Pair } from '../document/types';

const MOST_SAMPLES = 8192;
/** The share of the cells that may lie beyond each end. A nest or a doorway would otherwise leave all the rest clear. */
const OUTLIERS = 0.02;
const ROUND_NUMBERS = [1, 1.5, 2, 3, 5, 7, 10];
const GOLDEN = (Math.sqrt(5) - 1) / 2;

function roundedUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return +(ROUND_NUMBERS.find((each) => each * power >= size * 0.9999)! * power).toPrecision(2);
}

/** An end stays where it was for as long as that nearly fits, so that the picture does not flicker. */
function endFor(size: number, before: number): number {
  if (size <= 0) return 0;
  return size <= before * 1.1 && size > before * 0.45 ? before : roundedUp(size);
}

/** Round ends for a legend, which take in 0 and nearly all the cells that are not empty. */
export function rangeFor(values: Float32Array, [low, high]: Pair = [0, 0]): Pair {
  const { length } = values;
  let samples = values;
  if (length > MOST_SAMPLES)
    samples = new Float32Array(MOST_SAMPLES).map((_, at) => values[Math.floor(((at * GOLDEN) % 1) * length)]!);
  // What has spread thinly far and wide counts as empty.
  const faint = samples.reduce((most, value) => Math.max(most, Math.abs(value)), 0) * 1e-4;
  let filled = samples.filter((value) => Math.abs(value) > faint);
  if (filled.length === 0) filled = values.filter((value) => value !== 0);
  if (filled.length === 0) return low < high ? [low, high] : [0, 1];
  filled.sort();
  const skipped = Math.floor(filled.length * OUTLIERS);
  return [0 - endFor(-filled[skipped]!, -low), endFor(filled.at(-1 - skipped)!, high)];
}
