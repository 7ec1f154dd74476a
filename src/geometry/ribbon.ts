import type { Point } from './polygon';
import * as portable from './portable-maths';
import { areaOf, crossingAlong, partWay, segmentsOf } from './segments';
import { shortTurn } from './wrap';

const WIDEST_ARC = Math.PI / 4;

export function withoutRepeats(points: readonly Point[], closed: boolean): Point[] {
  const isSame = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
  const kept = points.filter((point, index) => index === 0 || !isSame(point, points[index - 1]!));
  return closed && kept.length > 1 && isSame(kept[0]!, kept.at(-1)!) ? kept.slice(0, -1) : kept;
}

/** Turns an outline so that its inside lies on the left of each edge, and drops repeated points. */
export function anticlockwise(outline: readonly Point[]): Point[] {
  const points = withoutRepeats(outline, true);
  return areaOf(points) < 0 ? points.reverse() : points;
}

/** Cuts an outline that crosses itself into loops that do not. Together they cover its inside. */
export function loopsOf(outline: readonly Point[]): Point[][] {
  const loops: Point[][] = [];
  const path = outline.slice(0, 1);
  for (const { to } of segmentsOf(outline, true)) {
    // From the latest backwards, so that each loop is the smallest.
    for (let at = path.length - 2; at > 0; at--) {
      const stride = { from: path.at(-1)!, to };
      const part = crossingAlong(stride, { from: path[at - 1]!, to: path[at]! });
      if (part === undefined) continue;
      const crossing = partWay(stride.from, to, part);
      loops.push([crossing, ...path.splice(at, Infinity, crossing)]);
    }
    path.push(to);
  }
  return [...loops, path.slice(0, -1)];
}

/** The anticlockwise outline of a thick line with square ends and round bends. A ring is cut open halfway along a side. */
export function ribbonAround(line: readonly Point[], closed: boolean, thickness: number): Point[] {
  let points = withoutRepeats(line, closed);
  if (points.length < 2) return [];
  if (closed && points.length > 2) {
    const [first, second] = points as [Point, Point];
    const cut = partWay(first, second, 0.5);
    points = [cut, ...points.slice(1), first, cut];
  }
  return [...rightSide(points, thickness / 2), ...rightSide(points.toReversed(), thickness / 2)];
}

function rightSide(points: readonly Point[], half: number): Point[] {
  const stretches = points.slice(1).map(([x, y], index) => {
    const dx = x - points[index]![0];
    const dy = y - points[index]![1];
    return { outwards: portable.atan2(-dx, dy), length: portable.hypot(dx, dy) };
  });
  return points.flatMap(([x, y], index): Point[] => {
    const before = stretches[index - 1] ?? stretches[0]!;
    const after = stretches[index] ?? stretches.at(-1)!;
    const at = (angle: number, distance: number): Point => [
      x + portable.cos(before.outwards + angle) * distance,
      y + portable.sin(before.outwards + angle) * distance,
    ];
    const turn = shortTurn(after.outwards - before.outwards);
    // Inside a bend that is too tight for a mitre, the outline goes in to the middle and out again.
    if (half * Math.tan(-turn / 2) > Math.min(before.length, after.length) / 2)
      return [at(0, half), [x, y], at(turn, half)];
    const corners = Math.max(1, Math.ceil(turn / WIDEST_ARC - 1e-9));
    const arc = turn / corners;
    return Array.from({ length: corners }, (_, corner) => at(arc * (corner + 0.5), half / portable.cos(arc / 2)));
  });
}
