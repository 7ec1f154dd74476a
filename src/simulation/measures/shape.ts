import type { Triple } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import { centreAlong } from './order';

/** An axis that is shorter than this share of the longest is rounding, and no ratio to it means anything. */
const THINNEST = 1e-5;
const SWEEPS = 8;
const PAIRS = [[0, 1], [0, 2], [1, 2]] as const; // prettier-ignore

export interface FlockShape {
  readonly flatness: number;
  readonly elongation: number;
  readonly levelness: number;
}

interface Axis {
  /** The standard deviation of the positions along it. */
  readonly spread: number;
  readonly direction: readonly number[];
}

/** From the principal axes of some positions. A `flat` flock has only two, and so only an elongation. */
export function shapeOfFlock(positions: Float32Array, period: Triple, flat: boolean): FlockShape {
  const [thinnest, middle, longest] = principalAxes(covarianceOf(positions, period)) as [Axis, Axis, Axis];
  const isReal = ({ spread }: Axis): boolean => spread > longest.spread * THINNEST;
  const over = (axis: Axis, shorter: Axis): number => (isReal(shorter) ? axis.spread / shorter.spread : NaN);
  if (flat) return { flatness: NaN, elongation: over(longest, middle), levelness: NaN };
  return {
    flatness: over(middle, thinnest),
    elongation: over(longest, thinnest),
    levelness: isReal(middle) ? Math.abs(thinnest.direction[1]!) : NaN,
  };
}

/** The two directions along which some positions spread most, the longer first. */
export function widestDirections(positions: Float32Array, period: Triple): (readonly number[])[] {
  const [, middle, longest] = principalAxes(covarianceOf(positions, period));
  return [longest!.direction, middle!.direction];
}

function covarianceOf(positions: Float32Array, period: Triple): number[][] {
  const centre = period.map((size, axis) => centreAlong(positions, axis, size));
  const sums = new Float64Array(9);
  const offset = new Float64Array(3);
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) offset[axis] = shortWay(positions[at + axis]! - centre[axis]!, period[axis]!);
    for (let cell = 0; cell < 9; cell++) sums[cell]! += offset[(cell / 3) | 0]! * offset[cell % 3]!;
  }
  return [0, 3, 6].map((start) => Array.from(sums.subarray(start, start + 3), (sum) => (sum * 3) / positions.length));
}

/** Jacobi's method, which stays exact where two axes are equally long. The shortest is first. */
function principalAxes(matrix: number[][]): Axis[] {
  const directions = [0, 1, 2].map((row) => [0, 1, 2].map((column) => +(row === column)));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [a, b] of PAIRS) {
      const angle = Math.atan2(2 * matrix[a]![b]!, matrix[a]![a]! - matrix[b]![b]!) / 2;
      const turned = (first: number, second: number): number => Math.cos(angle) * first + Math.sin(angle) * second;
      for (const rows of [matrix, directions]) {
        const [first, second] = [rows[a]!, rows[b]!];
        rows[a] = first.map((value, at) => turned(value, second[at]!));
        rows[b] = second.map((value, at) => turned(value, -first[at]!));
      }
      for (const row of matrix) {
        const first = row[a]!;
        row[a] = turned(first, row[b]!);
        row[b] = turned(row[b]!, -first);
      }
    }
  }
  return directions
    .map((direction, axis) => ({ spread: Math.sqrt(Math.max(matrix[axis]![axis]!, 0)), direction }))
    .sort((a, b) => a.spread - b.spread);
}
