import { clamp } from '../clamp';
import { contains, type Point } from '../polygon';
import { unitHash } from '../random';
import { areaOf, direction, gapBetween, partWay, sideOf, stepped, type Segment } from '../segments';

/** A side of a block or a parcel. `kerb` is half the width of the street along it, or 0 between neighbours. */
export interface Side extends Segment {
  readonly kerb: number;
}

/** Its sides, anticlockwise. It reaches to the middle of its streets. */
export type Plot = readonly Side[];

/** In sides of a square of the largest parcel's area. */
const LEAST_FRONTAGE = 0.45;
/** How far off the middle a cut may fall, as a share of the length. */
const IRREGULARITY = 0.11;

export function outlineOf(plot: Plot): Point[] {
  return plot.map(({ from }) => from);
}

/** From 0 up to 1. It depends only on where a plot lies, so a change to one block leaves the others as they were. */
export function randomFor(plot: Plot, seed: number, salt: number): number {
  const sum = (axis: 0 | 1): number => Math.round(plot.reduce((total, { from }) => total + from[axis], 0) * 2);
  return unitHash([seed, salt, sum(0), sum(1)]);
}

/**
 * Halves a block across its smallest bounding box until the parts are small (Vanegas et al. 2012). Where that would leave
 * a part with no street, it cuts along the box instead, and where that would too, it stops.
 */
export function parcelsOf(block: Plot, largestArea: number, seed: number): Plot[] {
  const outline = outlineOf(block);
  if (areaOf(outline) <= largestArea) return [block];
  const isViable = (part: Plot): boolean =>
    areaOf(outlineOf(part)) > largestArea / 4 &&
    part.reduce((sum, { from, to, kerb }) => sum + (kerb > 0 ? gapBetween(from, to) : 0), 0) >=
      Math.sqrt(largestArea) * LEAST_FRONTAGE;
  const { centre, axes } = smallestBox(block);
  const shift = (randomFor(block, seed, 0) * 2 - 1) * IRREGULARITY;
  for (const { way, length } of axes) {
    const parts = cutAcross(block, stepped(centre, way, length * shift), [-way[1], way[0]]);
    if (parts?.every(isViable)) return parts.flatMap((part) => parcelsOf(part, largestArea, seed));
  }
  return [block];
}

interface OrientedBox {
  readonly centre: Point;
  /** The longer first. */
  readonly axes: readonly { readonly way: Point; readonly length: number }[];
}

/** The smallest of the boxes that lie along one of its sides. */
function smallestBox(plot: Plot): OrientedBox {
  const extent = (way: Point): { way: Point; length: number; middle: number } => {
    let low = Infinity;
    let high = -Infinity;
    for (const { from } of plot) {
      const along = from[0] * way[0] + from[1] * way[1];
      low = Math.min(low, along);
      high = Math.max(high, along);
    }
    return { way, length: high - low, middle: (low + high) / 2 };
  };
  const [first, second] = plot
    .filter(({ from, to }) => gapBetween(from, to) > 0)
    .map(({ from, to }) => direction(from, to))
    .map(([x, y]) => [extent([x, y]), extent([-y, x])] as const)
    .reduce((best, box) => (box[0].length * box[1].length < best[0].length * best[1].length ? box : best));
  return {
    centre: stepped(stepped([0, 0], first.way, first.middle), second.way, second.middle),
    axes: first.length >= second.length ? [first, second] : [second, first],
  };
}

/** A line may pass through a concave plot several times. Only its longest stretch inside is cut. */
function cutAcross(plot: Plot, through: Point, way: Point): [Plot, Plot] | undefined {
  const line = { from: through, to: stepped(through, way, 1) };
  const crossings = plot
    .flatMap(({ from, to }, side) => {
      const before = sideOf(line, from);
      const after = sideOf(line, to);
      if (before > 0 === after > 0) return [];
      const point = partWay(from, to, before / (before - after));
      const along = point[0] * way[0] + point[1] * way[1];
      // A street that leads to a pond's shore has the plot on both its sides. There the line leaves before it enters.
      return [{ side, point, enters: before > 0, along: along + (before > 0 ? 1e-6 : 0) }];
    })
    .sort((a, b) => a.along - b.along);
  const [chord] = crossings
    .slice(1)
    .map((leave, at) => ({ enter: crossings[at]!, leave }))
    .filter(({ enter, leave }) => enter.enters && !leave.enters)
    .sort((a, b) => b.leave.along - b.enter.along - (a.leave.along - a.enter.along));
  if (!chord) return undefined;
  const part = (start: typeof chord.enter, end: typeof chord.enter): Plot => {
    const between = (end.side - start.side + plot.length) % plot.length;
    return [
      { ...plot[start.side]!, from: start.point },
      ...Array.from({ length: between - 1 }, (_, at) => plot[(start.side + 1 + at) % plot.length]!),
      { ...plot[end.side]!, to: end.point },
      { from: end.point, to: start.point, kerb: 0 },
    ];
  };
  return [part(chord.enter, chord.leave), part(chord.leave, chord.enter)];
}

/** A rectangle on the map. */
export interface Footing {
  readonly centre: Point;
  /** The way that its street runs. */
  readonly way: Point;
  /** Along the street, and away from it. */
  readonly width: number;
  readonly depth: number;
}

interface FootingLimits {
  readonly widest: number;
  readonly deepest: number;
  readonly narrowest: number;
  /** The gaps to leave to a street's edge, and to a neighbour's land. */
  readonly setback: number;
  readonly margin: number;
}

/** A large rectangle that faces one of a parcel's streets, and keeps within the parcel and off all the streets near it. */
export function footingOn(parcel: Plot, streets: readonly Side[], sizes: FootingLimits): Footing | undefined {
  const appeal = ({ from, to, kerb }: Side): number => gapBetween(from, to) * kerb;
  const fronts = parcel.filter((side) => appeal(side) > 0).sort((a, b) => appeal(b) - appeal(a));
  const limits = [...parcel.filter(({ kerb }) => kerb === 0), ...streets];
  for (const front of fronts.slice(0, 3)) {
    const footing = footingFacing(front, outlineOf(parcel), limits, sizes);
    if (footing) return footing;
  }
  return undefined;
}

function footingFacing(
  front: Side,
  outline: Point[],
  limits: readonly Side[],
  sizes: FootingLimits,
): Footing | undefined {
  const { widest, deepest, narrowest, setback, margin } = sizes;
  const origin = partWay(front.from, front.to, 0.5);
  const way = direction(front.from, front.to);
  const inward: Point = [-way[1], way[0]];
  const own = ([x, y]: Point): Point => [
    (x - origin[0]) * way[0] + (y - origin[1]) * way[1],
    (x - origin[0]) * inward[0] + (y - origin[1]) * inward[1],
  ];
  const fences = limits.map(({ from, to, kerb }) => ({
    from: own(from),
    to: own(to),
    gap: kerb > 0 ? kerb + setback : margin,
  }));
  let best: Footing | undefined;
  // Where the street bends towards the house, the house has to stand further back.
  for (const back of [0.002, 0.05, 0.16]) {
    for (const share of [1, 0.82, 0.66, 0.5]) {
      const near = front.kerb + setback + deepest * back;
      const depth = deepest * share;
      for (const [left, right] of freeRuns(fences, near, near + depth)) {
        const width = Math.min(right - left, widest);
        if (Math.min(width, depth) < narrowest || (best && width * depth <= best.width * best.depth * 1.1)) continue;
        const along = clamp(0, left + width / 2, right - width / 2);
        const centre = stepped(stepped(origin, way, along), inward, near + depth / 2);
        if (contains(outline, ...centre)) best = { centre, way, width, depth };
      }
    }
  }
  return best;
}

/** The runs along x, between the fences, in which a strip from `near` to `far` along y keeps each fence's gap. */
function freeRuns(fences: readonly (Segment & { gap: number })[], near: number, far: number): Point[] {
  const blocked: Point[] = [];
  for (const { from, to, gap } of fences) {
    const rise = to[1] - from[1] || 1e-12;
    const enter = (near - gap - from[1]) / rise;
    const leave = (far + gap - from[1]) / rise;
    const first = Math.max(Math.min(enter, leave), 0);
    const last = Math.min(Math.max(enter, leave), 1);
    if (first > last) continue;
    const start = from[0] + (to[0] - from[0]) * first;
    const end = from[0] + (to[0] - from[0]) * last;
    blocked.push([Math.min(start, end) - gap, Math.max(start, end) + gap]);
  }
  const runs: Point[] = [];
  let reached: number | undefined;
  for (const [left, right] of blocked.sort((a, b) => a[0] - b[0])) {
    if (reached !== undefined && left > reached) runs.push([reached, left]);
    reached = Math.max(reached ?? right, right);
  }
  return runs;
}
