// Lines of sight over a surface, from triangle to triangle, so that they never leave one floor for another above it.
import { nextSide, NONE, triangleOf, turn, type Surface } from './level';
import type { Place } from './place';

/** Follows a straight line from a place as far as a point of the map, or the first edge, or a triangle that `isEnd`. */
export function walk(
  { points, corners, twins }: Surface,
  from: Place,
  x: number,
  z: number,
  isEnd?: (triangle: number) => boolean,
): { triangle: number; share: number } {
  let triangle = from.triangle;
  let entered = NONE;
  for (let left = twins.length; left > 0 && !isEnd?.(triangle); left--) {
    let exit = NONE;
    let share = 1;
    for (let side = triangle * 3; side < triangle * 3 + 3; side++) {
      if (side === entered) continue;
      const a = corners[side]! * 3;
      const b = corners[nextSide(side)]! * 3;
      const isBetween =
        turn(from.x, from.z, x, z, points[a]!, points[a + 2]!) <= 0 &&
        turn(from.x, from.z, x, z, points[b]!, points[b + 2]!) > 0;
      if (!isBetween) continue;
      const inside = turn(points[a]!, points[a + 2]!, points[b]!, points[b + 2]!, from.x, from.z);
      const beyond = turn(points[a]!, points[a + 2]!, points[b]!, points[b + 2]!, x, z);
      if (beyond >= 0) continue;
      exit = side;
      share = Math.max(inside / (inside - beyond), 0);
    }
    if (exit === NONE || twins[exit] === NONE) return { triangle, share };
    entered = twins[exit]!;
    triangle = triangleOf(entered);
  }
  return { triangle, share: isEnd?.(triangle) ? 1 : 0 };
}

export function sees(surface: Surface, from: Place, to: Place): boolean {
  return walk(surface, from, to.x, to.z, (triangle) => triangle === to.triangle).triangle === to.triangle;
}

/** The place that a straight walk ends at, just short of any edge. */
export function walkedTo(surface: Surface, from: Place, x: number, z: number): Place {
  const { share } = walk(surface, from, x, z);
  const kept = share < 1 ? share * 0.98 : 1;
  const end = { x: from.x + (x - from.x) * kept, y: from.y, z: from.z + (z - from.z) * kept };
  return { ...end, triangle: walk(surface, from, end.x, end.z).triangle };
}

/**
 * Visits every corner of a triangle that can be seen from a point through these sides, which face it. This is the
 * triangular expansion of Bungiu and others, 2014.
 */
export function lookThrough(
  { points, corners, twins }: Surface,
  x: number,
  z: number,
  sides: readonly number[],
  visit: (corner: number) => void,
): void {
  // A side, and the points that bound the view through it on the right and on the left.
  const views: number[] = [];
  const leftOf = (bound: number, point: number): number =>
    turn(x, z, points[bound * 3]!, points[bound * 3 + 2]!, points[point * 3]!, points[point * 3 + 2]!);
  for (const side of sides) {
    visit(side);
    visit(nextSide(side));
    views.push(side, corners[side]!, corners[nextSide(side)]!);
  }
  for (let budget = twins.length * 16; views.length > 0 && budget > 0; budget--) {
    const left = views.pop()!;
    const right = views.pop()!;
    const twin = twins[views.pop()!]!;
    if (twin === NONE || leftOf(right, left) <= 0) continue;
    const rightSide = nextSide(twin);
    const leftSide = nextSide(rightSide);
    const far = corners[leftSide]!;
    const pastRight = leftOf(right, far);
    const pastLeft = leftOf(left, far);
    if (pastRight >= 0 && pastLeft <= 0) visit(leftSide);
    if (pastRight > 0) views.push(rightSide, right, pastLeft < 0 ? far : left);
    if (pastLeft < 0) views.push(leftSide, pastRight > 0 ? far : right, left);
  }
}
