import { cross, lengthOf, minus, tripleAt } from '../../../src/geometry/vectors';
import { groundHeight, type Field, type Triple } from '../../../src/sdk';

/** As shares of a walker's height: the highest step, the widest gap between two treads, and the side of the least. */
const STEP = 0.25;
const GAP = 0.06;
const LEAST_SIDE = 0.15;
/** The cosine of the steepest ramp. */
const GENTLE = 0.7;
const MOST_TREADS = 3000;

interface Tread {
  /** Its bounds, with heights from the ground. */
  readonly low: Triple;
  readonly high: Triple;
}

/** Whether stairs or a ramp lead from the ground to above a walker's head. `corners` has nine numbers a triangle. */
export function hasWayUp(corners: Float32Array, ground: Field | undefined, height: number): boolean {
  const treads: Tread[] = [];
  for (let at = 0; at < corners.length && treads.length < MOST_TREADS; at += 9) {
    const floor = groundHeight(ground, corners[at]!, corners[at + 2]!);
    if (corners[at + 1]! - floor > height * 4) continue;
    const points = [0, 3, 6].map((corner) => tripleAt(corners, at + corner));
    const normal = cross(minus(points[1]!, points[0]!), minus(points[2]!, points[0]!));
    if (normal[1] < Math.max(lengthOf(normal) * GENTLE, (height * LEAST_SIDE) ** 2)) continue;
    const bound = (pick: typeof Math.min): Triple => {
      const [x, y, z] = [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]!)));
      return [x!, y! - floor, z!];
    };
    const tread = { low: bound(Math.min), high: bound(Math.max) };
    if (tread.high[1] > height * GAP && tread.low[1] < height * (1 + STEP)) treads.push(tread);
  }
  const joins = (from: Tread, to: Tread): boolean =>
    [GAP, STEP, GAP].every((gap, axis) => Math.max(to.low[axis]! - from.high[axis]!, from.low[axis]! - to.high[axis]!) <= height * gap); // prettier-ignore
  const reached = new Set(treads.filter(({ low }) => low[1] <= height * STEP));
  for (const from of reached) {
    if (from.high[1] >= height) return true;
    for (const to of treads) if (joins(from, to)) reached.add(to);
  }
  return false;
}
