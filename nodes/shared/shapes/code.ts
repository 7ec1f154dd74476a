import { OnDemand, saltOf, world, type BuildContext, type Demand, type Int, type JobResult } from '../../../src/sdk';
import { candidatesFor } from '../../../src/geometry/places/candidates';
import type { Sampler } from '../../../src/geometry/places/even-points';

export const BODY_CODE = new OnDemand(() => import('./body-shapes'));
export const TEXT_CODE = new OnDemand(() => import('./text-shape'));
export const PICTURE_CODE = new OnDemand(() => import('./picture-shape'));
export const PLACING_CODE = new OnDemand(() => import('./placing'));

/** What the job of a shape's node gives. The nodes that take it know how many points they need. */
export interface ShapeSource extends JobResult {
  readonly seed: number;
  /** Nothing, if it is empty. `isFlat` is for agents that keep to the ground, and `isRoost` for those that land. */
  readonly samplerFor?: (isFlat: boolean, isRoost: boolean) => Sampler;
  /** What it takes to draw one point, misses included, where that is more than for a sheet. */
  readonly effortAPoint?: number;
  /** Said by a node that leads agents on the ground to it. */
  readonly onGround?: string;
}

/** For so many even places on each of some shapes. */
export function placesDemand(shapes: readonly ShapeSource[], count: number, effortAnAgent = 0): Demand {
  const drawn = candidatesFor(count);
  const drawing = shapes.reduce((sum, { effortAPoint = 1000 }) => sum + drawn * effortAPoint + count * 8000, 0);
  return { effort: drawing + count * effortAnAgent, bytes: shapes.length * count * 40 };
}

/** It fits a float, as a job's input must. */
export function seedOf(context: BuildContext): Int {
  return world.seed.hash(saltOf(context.key)).shiftRight(8);
}
