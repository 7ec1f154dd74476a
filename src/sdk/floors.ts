import type { Bool, Float, Vec3 } from '../ir/value';
import type { Random } from './random';
import type { Job } from './resources';

type Moving = { readonly position: Vec3; readonly velocity: Vec3 };

/** A surface of several levels, which stands in for the ground. */
export interface FloorRule {
  /** Each species that is given it calls this, so that it is built to fit. The sizes are constants. */
  take(body: { radius: Float; size: Float; isFlier: boolean; hasOtherLevel: boolean }): void;
  /** A point of it, for an agent that has no spawn region. */
  anywhere(random: Random): Vec3;
  /** Where an agent that starts at a point stands. It is not `isClear` if a wall was in the way. */
  land(point: Vec3): { readonly position: Vec3; readonly isClear: Bool };
  readonly move: (from: Vec3, to: Moving) => Moving;
  /** Laid out as `nodes/shared/floors/layout.ts` says. */
  readonly edges: Job;
  /** See the traits of these names. */
  readonly storey: Vec3;
  readonly outlook: Float;
}
