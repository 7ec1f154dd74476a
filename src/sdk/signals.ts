import type { Triple } from '../document/types';
import type { Field, Solid } from '../ir/scene';
import type { Bool, Float, Vec3 } from '../ir/value';
import type { Deferred, Job, JobResult } from './resources';

// What the wires that are not plain numbers carry.

export interface Spawn {
  readonly position: Vec3;
  readonly velocity: Vec3;
}

export interface Solids extends JobResult {
  readonly solids: readonly Solid[];
}

export type Obstacle = Deferred<Solids>;

export interface Path {
  /** A row for each point: x, y, z, and the distance along the path. A closed path repeats its first point. */
  readonly table: Job<{ table: Float32Array; points: readonly Triple[] }>;
  readonly closed: Bool;
  readonly halfWidth: Float;
  /** Whether it lies on the ground, so that heights do not count. */
  readonly onGround: boolean;
}

export type Mix = 'blend' | 'add' | 'replace';

/** All of a feature's values are per terrain sample. */
export interface Feature {
  /** Its node's, which fixes the order of sums whatever the order of wires. */
  readonly key: string;
  /** From 0 outside to 1 at full strength. */
  readonly weight: Float;
  /** Left out by a feature that only covers the ground. */
  readonly shape?: { readonly mix: Mix; readonly height: Float };
  readonly water?: { readonly level: Float; readonly covers: Bool };
  readonly forest?: Float;
  readonly road?: Float;
  /** Places what stands on the finished ground. */
  readonly furnish?: (field: Job<Field>) => Obstacle;
}

export interface Ground {
  readonly field: Job<Field>;
  /** Trees and the like. */
  readonly furniture: readonly Obstacle[];
}
