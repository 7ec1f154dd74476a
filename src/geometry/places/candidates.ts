const LEAST_CANDIDATES = 2000;

/** How many random points are drawn, from which to choose so many even ones. */
export function candidatesFor(count: number): number {
  return Math.max(LEAST_CANDIDATES, Math.min(count * 12, count * 3 + 60_000));
}
