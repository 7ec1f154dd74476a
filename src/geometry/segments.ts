import { clamp } from './clamp';
import type { Point } from './polygon';

export interface Segment {
  readonly from: Point;
  readonly to: Point;
}

export function gapBetween(from: Point, to: Point): number {
  return Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);
}

/** Of unit length, or zero between equal points. */
export function direction(from: Point, to: Point): Point {
  const length = gapBetween(from, to) || 1;
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
}

/** How far each point is from the one before. The first is 0. */
export function gapsAlong(points: readonly Point[]): number[] {
  return points.map((point, index) => gapBetween(points[index - 1] ?? point, point));
}

export function partWay(from: Point, to: Point, part: number): Point {
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}

export function stepped(from: Point, way: Point, distance: number): Point {
  return [from[0] + way[0] * distance, from[1] + way[1] * distance];
}

export function segmentsOf(points: readonly Point[], closed = false): Segment[] {
  const ends = closed ? [...points, ...points.slice(0, 1)] : points;
  return ends.slice(1).map((to, at) => ({ from: ends[at]!, to }));
}

export function longestOf<Item extends Segment>(segments: readonly Item[]): Item {
  return segments.reduce((a, b) => (gapBetween(b.from, b.to) > gapBetween(a.from, a.to) ? b : a));
}

/** Positive where the point lies on the left of the segment. It is twice the area of their triangle. */
export function sideOf({ from, to }: Segment, point: Point): number {
  return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

/** Positive for an anticlockwise outline. */
export function areaOf(outline: readonly Point[]): number {
  return segmentsOf(outline).reduce((sum, edge) => sum + sideOf(edge, outline[0]!), 0) / 2;
}

/** How far along a segment, from 0 to 1, it comes nearest to a point. */
function partNearest({ from, to }: Segment, point: Point): number {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  return clamp(((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y || 1), 0, 1);
}

export function nearestOn(segment: Segment, point: Point): Point {
  return partWay(segment.from, segment.to, partNearest(segment, point));
}

/** Laying out a town asks this most of all, so it allocates nothing. */
export function gapTo(segment: Segment, point: Point): number {
  const { from, to } = segment;
  const part = partNearest(segment, point);
  const x = point[0] - (from[0] + (to[0] - from[0]) * part);
  const y = point[1] - (from[1] + (to[1] - from[1]) * part);
  return Math.sqrt(x * x + y * y);
}

/** How far along the first, from 0 to 1, two segments cross. Two that share an end do not. */
export function crossingAlong(first: Segment, second: Segment): number | undefined {
  if (first.from === second.from || first.from === second.to || first.to === second.from || first.to === second.to)
    return undefined;
  const before = sideOf(second, first.from);
  const after = sideOf(second, first.to);
  if (before > 0 === after > 0 || sideOf(first, second.from) > 0 === sideOf(first, second.to) > 0) return undefined;
  return before / (before - after);
}

/** The few points of a line that keep it within a tolerance of the whole (Douglas and Peucker). */
export function simplifiedLine(points: readonly Point[], tolerance: number): Point[] {
  const isKept = points.map((_, at) => at === 0 || at === points.length - 1);
  const spans: [number, number][] = [[0, points.length - 1]];
  for (const [first, last] of spans) {
    const chord = { from: points[first]!, to: points[last]! };
    let furthest = 0;
    let most = tolerance;
    for (let at = first + 1; at < last; at++) {
      const gap = gapTo(chord, points[at]!);
      if (gap > most) {
        furthest = at;
        most = gap;
      }
    }
    if (furthest === 0) continue;
    isKept[furthest] = true;
    spans.push([first, furthest], [furthest, last]);
  }
  return points.filter((_, at) => isKept[at]);
}
