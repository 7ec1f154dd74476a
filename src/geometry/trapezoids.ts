import { clamp } from './clamp';
import type { Point } from './polygon';

/** A slice of an outline's inside, between two lines of constant z. */
interface Trapezoid {
  readonly near: number;
  readonly far: number;
  /** From left to right, along each of the two lines. */
  readonly nearSpan: Point;
  readonly farSpan: Point;
}

/** Extra slices, which keep the error small where an outline crosses itself. */
const EVEN_SLICES = 64;

/** Cuts the inside of an outline, by the even-odd rule, into at most about `most` trapezoids. */
export function trapezoidsOf(outline: readonly Point[], most: number): Trapezoid[] {
  const corners = outline.map(([, z]) => z);
  const low = Math.min(...corners);
  const high = Math.max(...corners);
  const even = Array.from({ length: EVEN_SLICES + 1 }, (_, slice) => low + ((high - low) * slice) / EVEN_SLICES);
  const exact = slicedAt(outline, [...corners, ...even], most);
  return exact.length <= most ? exact : slicedAt(outline, even, Infinity);
}

function slicedAt(outline: readonly Point[], cuts: readonly number[], most: number): Trapezoid[] {
  const lines = [...new Set(cuts)].toSorted((a, b) => a - b);
  const slices: Trapezoid[] = [];
  for (let line = 1; line < lines.length && slices.length <= most; line++) {
    const near = lines[line - 1]!;
    const far = lines[line]!;
    const middle = (near + far) / 2;
    const sides = outline
      .flatMap(([x, z], index) => {
        const [lastX, lastZ] = outline.at(index - 1)!;
        const at = (depth: number): number => x + (lastX - x) * clamp((depth - z) / (lastZ - z), 0, 1);
        return z <= middle === lastZ <= middle ? [] : [[at(near), at(far)] as const];
      })
      .toSorted((a, b) => a[0] + a[1] - b[0] - b[1]);
    for (let side = 1; side < sides.length; side += 2) {
      const left = sides[side - 1]!;
      const right = sides[side]!;
      slices.push({ near, far, nearSpan: [left[0], right[0]], farSpan: [left[1], right[1]] });
    }
  }
  return slices;
}
