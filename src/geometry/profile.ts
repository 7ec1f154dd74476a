// Heights along a line. `gaps[i]` is the distance from point i − 1 to point i.

export interface Station {
  /** The top of the land, or of the water on it. */
  readonly surface: number;
  readonly isWet: boolean;
}

/** Even over level land a river falls by this much a metre, so that it has a way to flow. */
const LEAST_FALL = 0.002;

/** Ends that differ by less than this, in metres, are level, whichever way rounding went. */
const LEVEL = 1e-3;

/** Whether a river runs from its last point to its first. */
export function runsBackwards(stations: readonly Station[]): boolean {
  return stations.at(-1)!.surface > stations[0]!.surface + LEVEL;
}

/**
 * The water level of a river, which never rises on the way from its higher end to its lower. It lies `freeboard`
 * below the land, cuts through whatever stands in its way, and meets standing water at that water's level.
 */
export function riverLevels(stations: readonly Station[], gaps: readonly number[], freeboard: number): number[] {
  if (runsBackwards(stations))
    return riverLevels(stations.toReversed(), [0, ...gaps.slice(1).toReversed()], freeboard).toReversed();
  let lowest = Infinity;
  let level = Infinity;
  const ceilings = stations.map(({ surface }) => (lowest = Math.min(lowest, surface)));
  const levels = stations.map(
    ({ surface }, index) => (level = Math.min(level - gaps[index]! * LEAST_FALL, surface - freeboard)),
  );
  let backwater = -Infinity;
  for (let index = stations.length - 1; index >= 0; index--) {
    const { surface, isWet } = stations[index]!;
    if (isWet) backwater = Math.max(backwater, surface);
    levels[index] = Math.max(levels[index]!, Math.min(backwater, ceilings[index]!));
    if (!isWet) backwater += gaps[index]! * LEAST_FALL;
  }
  // Rounding off only ever lowers the water, so it cannot lift a river out of its bed.
  return smoothed(levels, 2).map((rounded, index) => Math.min(rounded, levels[index]!));
}

/** The height of a road that follows the land, shares cutting with banking, and stays `clearance` above water. */
export function roadLevels(
  stations: readonly Station[],
  gaps: readonly number[],
  steepest: number,
  clearance: number,
): number[] {
  const surfaces = stations.map(({ surface }) => surface);
  const land = smoothed(surfaces, 6);
  const above = (heights: readonly number[]): number[] => envelopeAbove(heights, gaps, steepest);
  const banked = above(land);
  const cut = above(land.map((height) => -height));
  const dry = above(stations.map(({ surface, isWet }) => (isWet ? surface + clearance : -Infinity)));
  return dry.map((least, index) => Math.max(least, (banked[index]! - cut[index]!) / 2));
}

/** The lowest profile that is nowhere below the heights and nowhere steeper than `slope`. */
export function envelopeAbove(heights: readonly number[], gaps: readonly number[], slope: number): number[] {
  const envelope = [...heights];
  for (let at = 1; at < envelope.length; at++)
    envelope[at] = Math.max(envelope[at]!, envelope[at - 1]! - gaps[at]! * slope);
  for (let at = envelope.length - 1; at > 0; at--)
    envelope[at - 1] = Math.max(envelope[at - 1]!, envelope[at]! - gaps[at]! * slope);
  return envelope;
}

/** The ends stay where they are, and a profile that only falls still does. */
export function smoothed(heights: readonly number[], passes: number): readonly number[] {
  if (passes === 0) return heights;
  const once = heights.map((height, at) =>
    at === 0 || at === heights.length - 1 ? height : (heights[at - 1]! + 2 * height + heights[at + 1]!) / 4,
  );
  return smoothed(once, passes - 1);
}
