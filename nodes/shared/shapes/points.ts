import { evenPoints, type EvenPoints } from '../../../src/geometry/places/even-points';
import { seededRandom } from '../../../src/geometry/random';
import { formatCount, type Triple, type Work } from '../../../src/sdk';
import type { ShapeSource } from './code';

export interface Places extends EvenPoints {
  /** Differs where the points do, so that a saved run can tell whether its places still stand. */
  readonly mark: number;
}

/** What the agents of one species ask of a shape. */
export interface Taker {
  readonly tag: number;
  readonly count: number;
  readonly isGrounded: boolean;
}

/** Nothing for a world with open edges. */
export type Limits = { readonly size: Triple; readonly hasFloor: boolean } | undefined;

const MOST_KEPT = 4;
const kept = new WeakMap<ShapeSource, Map<string, Places>>();

/** The same for every node that asks for as many, so that birds start on the very places that they perch on. */
export function* placesOf(shape: ShapeSource, count: number, isFlat: boolean, isRoost: boolean): Work<Places> {
  const known = kept.get(shape) ?? new Map<string, Places>();
  const key = `${count} ${isFlat} ${isRoost}`;
  if (known.has(key)) return known.get(key)!;
  const sampler = shape.samplerFor?.(isFlat, isRoost);
  const points = yield* evenPoints(sampler ?? (() => undefined), sampler ? count : 0, seededRandom(shape.seed));
  const mark = new Int32Array(points.positions.buffer).reduce((bits, word) => Math.imul(bits, 31) ^ word, count);
  const places = { ...points, mark };
  kept.set(shape, new Map([...known].slice(1 - MOST_KEPT)).set(key, places));
  return places;
}

/** Why these takers cannot all stand on their places, if there is a reason. */
export function faultOf(
  shape: ShapeSource,
  places: Places,
  takers: readonly Taker[],
  limits: Limits,
): string | undefined {
  const grounded = takers.filter(({ isGrounded }) => isGrounded).length;
  if (grounded > 0 && grounded < takers.length)
    return 'Fliers and walkers share these places, and the walkers ignore their heights. Give each kind a node of its own.';
  if (grounded > 0 && shape.onGround) return shape.onGround;
  if (!limits) return undefined;
  const { size, hasFloor } = limits;
  const { positions } = places;
  let outside = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const y = grounded > 0 ? 0 : positions[at + 1]!;
    const beyondSides = Math.max(Math.abs(positions[at]!) - size[0] / 2, Math.abs(positions[at + 2]!) - size[2] / 2);
    if (Math.max(beyondSides, y - size[1], hasFloor ? -y : 0) > 1e-3) outside++;
  }
  if (outside === 0) return undefined;
  return `${formatCount(outside)} of a shape's ${formatCount(places.count)} places lie outside the world. Move or shrink the shape, or enlarge the world.`;
}
