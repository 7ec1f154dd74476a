import type { Triple } from '../../document/types';
import type { Quantity } from '../../simulation/probe/finding';

/** A result is shown to the first of these, and what it is worked out from to as many as that takes. */
export const DIGITS = [3, 4, 5, 6, 7, 8, 9] as const;
/** A difference this small beside the numbers that went in is the rounding of 32-bit floats. */
export const NOISE = 2e-6;

/** A value as it is printed. */
export interface Shown<Q extends Quantity = Quantity> {
  readonly value: Q;
  readonly text: string;
  /** One in its last digit. */
  readonly unit: number;
}

export function partsOf(value: Quantity): number[] {
  return typeof value === 'object' ? [...value] : [Number(value)];
}

export function sizeOf(value: Quantity): number {
  return Math.max(...partsOf(value).map(Math.abs));
}

function textOf(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? '?' : value < 0 ? '−∞' : '∞';
  const text = size !== 0 && (size >= 1e6 || size < 1e-4) ? value.toExponential().replace('+', '') : String(value);
  return text.replaceAll('-', '−');
}

/** The parts of a vector are rounded alike, by the largest of them. */
export function shown<Q extends Quantity>(value: Q, digits: number = DIGITS[0]): Shown<Q> {
  if (typeof value === 'boolean') return { value, text: value ? 'yes' : 'no', unit: 0 };
  const size = sizeOf(value);
  const wanted = size > 0 && size < Infinity ? 10 ** (Math.floor(Math.log10(size)) + 1 - digits) : 0;
  // The zeros of a rounded 1200 would be read as digits.
  const unit = size < 1e6 ? Math.min(wanted, 1) : wanted;
  const parts = partsOf(value).map((part) =>
    unit > 0 ? Number((Math.round(part / unit) * unit).toPrecision(12)) : part,
  );
  const texts = parts.map(textOf);
  if (typeof value === 'number') return { value: parts[0] as Q, text: texts[0]!, unit };
  return { value: parts as unknown as Triple as Q, text: `(${texts.join(', ')})`, unit };
}

export function gapBetween(a: Quantity, b: Quantity): number {
  const [first, second] = [partsOf(a), partsOf(b)];
  return first.length === second.length ? Math.max(...first.map((part, axis) => Math.abs(part - second[axis]!))) : NaN;
}

/** Whether a reader who got this would say that the printed result is right: within one in its last digit. */
export function agrees(worked: Quantity | undefined, result: Shown): boolean {
  return worked !== undefined && gapBetween(worked, result.value) <= 0.99 * result.unit;
}

export function totalOf(values: readonly Quantity[], like: Quantity): Quantity {
  const total = partsOf(like).map(() => 0);
  for (const value of values) for (const [axis, part] of partsOf(value).entries()) total[axis]! += part;
  return typeof like === 'object' ? (total as unknown as Triple) : total[0]!;
}

/**
 * Prints some values with the fewest digits from which a result can be worked out, and that result. Nothing where it
 * cannot be worked out from them at all.
 */
export function fitted<Q extends Quantity>(
  values: readonly Q[],
  work: (values: readonly Q[]) => Quantity | undefined,
  result: Shown,
): { readonly values: readonly Shown<Q>[]; readonly result: Shown } | undefined {
  let printed: Shown<Q>[] = [];
  let worked: Quantity | undefined;
  for (const digits of DIGITS) {
    printed = values.map((value) => shown(value, digits));
    worked = work(printed.map(({ value }) => value));
    if (agrees(worked, result)) return { values: printed, result };
  }
  // Where large numbers cancel, what is left is the machine's rounding, so the sum is shown as a reader would do it.
  const size = values.reduce((sum, value) => sum + sizeOf(value), 0);
  const isNoise =
    worked !== undefined &&
    typeof worked !== 'boolean' &&
    gapBetween(worked, result.value) <= result.unit + NOISE * size;
  return isNoise ? { values: printed, result: shown(worked!) } : undefined;
}
