import type { Pair } from '../document/types';

export interface Scale {
  readonly ticks: readonly { readonly value: number; readonly text: string }[];
  /** From 0 at its low end to 1 at its high end. */
  readonly share: (value: number) => number;
}

/** The least and the greatest of the finite values, if there are any. */
export function extentOf(values: Iterable<number>): Pair | undefined {
  let least = Infinity;
  let greatest = -Infinity;
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }
  return least <= greatest ? [least, greatest] : undefined;
}

interface ScaleOptions {
  /** About how many gaps there are between ticks. */
  readonly gaps: number;
  /** Its ends stay where they are. Otherwise they move out to ticks. */
  readonly isTight?: boolean;
  readonly isWhole?: boolean;
}

/** Ticks at 1, 2 or 5 times a power of ten. */
export function scaleOver(extent: Pair | undefined, { gaps, isTight, isWhole }: ScaleOptions): Scale {
  let [low, high] = widened(extent ?? [0, 1]);
  // Halves, since the whole span may be too large for a number.
  const rough = Math.max((high / 2 - low / 2) / (Math.max(gaps, 2) / 2), isWhole ? 1 : 0);
  const power = Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((each) => each >= rough * 0.999)!;
  const first = isTight ? Math.ceil(low / step - 1e-9) : Math.floor(low / step + 1e-9);
  const last = isTight ? Math.floor(high / step + 1e-9) : Math.ceil(high / step - 1e-9);
  const values = Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(14)),
  ).filter(Number.isFinite);
  low = Math.min(low, values[0] ?? low);
  high = Math.max(high, values.at(-1) ?? high);
  const size = Math.max(-low, high);
  return {
    ticks: values.map((value) => ({ value, text: tickText(value, size >= 1e6 || size < 1e-3) })),
    share: (value) => (value / 2 - low / 2) / (high / 2 - low / 2),
  };
}

/** What does not vary, or only in its last digits, is shown against 0. */
function widened([low, high]: Pair): Pair {
  const size = Math.max(-low, high);
  if (size < 1e-300) return [0, 1];
  return high - low > size * 1e-9 ? [low, high] : [Math.min(0, low), Math.max(0, high)];
}

function tickText(value: number, hasExponent: boolean): string {
  const text = hasExponent && value !== 0 ? value.toExponential().replace('+', '') : String(value);
  return text.replaceAll('-', '−');
}
