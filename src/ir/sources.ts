import type { ColumnRole, StateField } from './columns';
import type { Operation } from './operations';
import type { Accumulation, UniformSource } from './plan';
import type { Procedure } from './procedure';
import type { Bool, Float, Value } from './value';

/** Some of the agents around an agent. */
export interface NeighbourSet {
  /** What `species` wires carry, or the agent's own species. */
  readonly species: readonly string[] | 'own';
  readonly radius: Float;
  /** A further test for each neighbour within the radius. */
  accepts: Bool;
}

/** One number or vector that each agent keeps from step to step. */
export interface Memory {
  /** With the key and the name, it describes the column that holds it. */
  readonly use: ColumnRole;
  readonly key: string;
  readonly name: string;
  initial: Value;
  next?: Value;
}

export interface Reduction {
  readonly how: Accumulation;
  readonly set: NeighbourSet;
  readonly value: Value;
  readonly where: Bool;
}

/** Where a value comes from. */
export type Source =
  | { readonly kind: 'constant'; readonly value: number }
  | { readonly kind: 'operation'; readonly operation: Operation }
  | { readonly kind: 'uniform'; readonly uniform: UniformSource }
  | { readonly kind: 'table'; readonly lane: number }
  | { readonly kind: 'state'; readonly field: StateField }
  /** What the species that consumes the value gives under this name, such as its top speed. */
  | { readonly kind: 'trait'; readonly trait: string }
  | { readonly kind: 'memory'; readonly memory: Memory }
  | { readonly kind: 'samplePosition' }
  | { readonly kind: 'offset' | 'distanceSquared' }
  | { readonly kind: 'neighbourState'; readonly field: StateField }
  /** The neighbour's own value of an expression, which an earlier stage works out. */
  | { readonly kind: 'published'; readonly value: Value }
  | { readonly kind: 'reduction'; readonly reduction: Reduction }
  | { readonly kind: 'procedure'; readonly procedure: Procedure; readonly index: number }
  /** Read from a variable, an array or a loop counter at one place in a procedure. */
  | { readonly kind: 'local' };
