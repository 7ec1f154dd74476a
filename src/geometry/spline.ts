import { clamp } from './clamp';
import type { Point } from './polygon';
import { direction, gapBetween, gapsAlong } from './segments';

const CUTS = 8;
/** The most points that these functions make a line up to. */
const MOST_POINTS = 1024;

/** A smooth curve through the points. Its tangents scale with each span, so uneven spans make no loops. */
export function splineThrough(points: readonly Point[], closed: boolean): readonly Point[] {
  const cuts = Math.min(CUTS, Math.floor(MOST_POINTS / points.length));
  if (cuts < 2 || points.length < 3) return points;
  const at = (index: number): Point =>
    closed ? points.at(index % points.length)! : points[clamp(index, 0, points.length - 1)]!;
  const tangent = (index: number): Point => {
    const arriving = direction(at(index - 1), at(index));
    const leaving = direction(at(index), at(index + 1));
    return direction([-arriving[0], -arriving[1]], leaving);
  };
  const curve: Point[] = [];
  for (let span = 0; span < points.length - +!closed; span++) {
    const from = at(span);
    const to = at(span + 1);
    const out = tangent(span);
    const into = tangent(span + 1);
    const length = gapBetween(from, to);
    for (let cut = 0; cut < cuts; cut++) {
      const t = cut / cuts;
      const along = (axis: 0 | 1): number =>
        from[axis] +
        (to[axis] - from[axis]) * t * t * (3 - 2 * t) +
        length * t * (1 - t) * (out[axis] * (1 - t) - into[axis] * t);
      curve.push([along(0), along(1)]);
    }
  }
  return closed ? curve : [...curve, points.at(-1)!];
}

/** The same open line, with points added so that they are about `spacing` apart at most. */
export function subdivide(points: readonly Point[], spacing: number): Point[] {
  const gaps = gapsAlong(points);
  const stride = Math.max(spacing, gaps.reduce((sum, gap) => sum + gap) / MOST_POINTS, 1e-6);
  const spare = points.length < MOST_POINTS;
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const cuts = spare ? Math.max(Math.ceil(gaps[index]! / stride), 1) : 1;
    return Array.from({ length: cuts }, (_, cut): Point => {
      const left = 1 - (cut + 1) / cuts;
      return [to[0] + (from[0] - to[0]) * left, to[1] + (from[1] - to[1]) * left];
    });
  });
}
