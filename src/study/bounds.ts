export type Bounds = Readonly<Partial<Record<'over' | 'under' | 'atLeast' | 'atMost', number>>>;

/** How far inside the bounds a value is. What could not be measured is outside any. */
export function marginOf({ over, under, atLeast, atMost }: Bounds, value: number): number {
  if (!Number.isFinite(value)) return -Infinity;
  return Math.min(value - (over ?? atLeast ?? -Infinity), (under ?? atMost ?? Infinity) - value);
}

export function isWithin(bounds: Bounds, value: number): boolean {
  return marginOf(bounds, value) >= 0 && value !== bounds.over && value !== bounds.under;
}

/** Rounds to so many digits, or to as many more as keep the value on its side of the bounds. */
export function roundedWithin(bounds: Bounds, value: number, digits: number): number {
  for (let kept = digits; kept < 17; kept++) {
    const rounded = Number(value.toPrecision(kept));
    const seemsOnBound = rounded !== value && marginOf(bounds, rounded) === 0;
    if (!seemsOnBound && isWithin(bounds, rounded) === isWithin(bounds, value)) return rounded;
  }
  return value;
}
