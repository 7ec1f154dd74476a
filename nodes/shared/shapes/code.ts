import { OnDemand, saltOf, world, type BuildContext, type Int, type JobResult } from '../../../src/sdk';
import type { Sampler } from '../../../src/geometry/places/even-points';

export const BODY_CODE = new OnDemand(() => import('./body-shapes'));
export const TEXT_CODE = new OnDemand(() => import('./text-shape'));
export const PICTURE_CODE = new OnDemand(() => import('./picture-shape'));
export const PLACING_CODE = new OnDemand(() => import('./placing'));

/** What the job of a shape's node gives. The nodes that take it know how many points they need. */
export interface ShapeSource extends JobResult {
  readonly seed: number;
  /** Nothing, if it is empty. `isFlat` is for agents that keep to the ground. */
  readonly samplerFor?: (isFlat: boolean) => Sampler;
  /** Said by a node that leads agents on the ground to it. */
  readonly onGround?: string;
}

/** It fits a float, as a job's input must. */
export function seedOf(context: BuildContext): Int {
  return world.seed.hash(saltOf(context.key)).shiftRight(8);
}
