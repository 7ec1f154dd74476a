import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { unitHash } from '../random';
import { gapBetween, gapTo, segmentsOf, simplifiedLine } from '../segments';

// Chen et al. 2008, "Interactive procedural street modeling". A tensor stands for two directions at right angles.
// It is kept as [cos 2θ, sin 2θ], so that a direction and its opposite add up and do not cancel.

/** A basis field. Its say in the sum is weight × exp(−(distance / reach)²). Angles are in radians from x towards z. */
export type Basis = { readonly reach: number; readonly weight: number } & (
  | { readonly kind: 'grid'; readonly centre: Point; readonly angle: number }
  | { readonly kind: 'radial'; readonly centre: Point }
  | { readonly kind: 'line'; readonly points: readonly Point[] }
);

/** The angle of the major direction at a place. The minor one is at right angles to it. */
export type TensorField = (point: Point) => number;

interface Element {
  readonly reach: number;
  readonly weight: number;
  readonly distanceTo: (point: Point) => number;
  readonly angleAt: (point: Point) => number;
}

const MOST_LINE_ELEMENTS = 48;

function elementsOf(basis: Basis): Element[] {
  const reach = Math.max(basis.reach, 1e-3);
  const weight = basis.weight;
  if (basis.kind === 'line') {
    let { points } = basis;
    for (let slack = reach / 50; points === basis.points || points.length > MOST_LINE_ELEMENTS; slack *= 2)
      points = simplifiedLine(points, slack);
    return segmentsOf(points).map((segment) => {
      const { from, to } = segment;
      const angle = portable.atan2(to[1] - from[1], to[0] - from[0]);
      // Short stretches share a vote, so that a line weighs the same however finely it is drawn.
      const share = Math.min(gapBetween(from, to) / reach, 1);
      return { reach, weight: weight * share, distanceTo: (point) => gapTo(segment, point), angleAt: () => angle };
    });
  }
  const { centre } = basis;
  const angleAt = (point: Point): number =>
    basis.kind === 'grid' ? basis.angle : portable.atan2(point[0] - centre[0], centre[1] - point[1]);
  return [{ reach, weight, distanceTo: (point) => gapBetween(centre, point), angleAt }];
}

/** The sum of the basis fields, turned back and forth by up to `wobble` radians over about a `wavelength`. */
export function tensorField(bases: readonly Basis[], wobble: number, wavelength: number, seed: number): TensorField {
  const elements = bases.flatMap(elementsOf).filter(({ weight }) => weight > 0);
  const decays = new Float64Array(elements.length);
  const phases = [0, 1, 2].map((wave) => unitHash([seed, wave]) * Math.PI * 2);
  return (point) => {
    // Only the ratios count, and far from every field the weights themselves would all round to 0.
    let least = Infinity;
    elements.forEach(({ distanceTo, reach }, at) => {
      least = Math.min(least, (decays[at] = (distanceTo(point) / reach) ** 2));
    });
    let cos = 0;
    let sin = 0;
    elements.forEach(({ angleAt, weight }, at) => {
      if (decays[at]! - least > 12) return;
      const say = weight * portable.exp(least - decays[at]!);
      const twice = angleAt(point) * 2;
      cos += say * portable.cos(twice);
      sin += say * portable.sin(twice);
    });
    const x = (point[0] / wavelength) * Math.PI * 2;
    const y = (point[1] / wavelength) * Math.PI * 2;
    const noise =
      portable.sin(x * 0.9 + y * 0.4 + phases[0]!) +
      portable.sin(y * 1.1 - x * 0.3 + phases[1]!) +
      portable.sin((x + y) * 0.6 + phases[2]!);
    return portable.atan2(sin, cos) / 2 + (wobble * noise) / 3;
  };
}
