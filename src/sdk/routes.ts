import type { Pair } from '../document/types';
import type { Bool, Float, Vec3 } from '../ir/value';
import type { BuildContext } from './context';
import type { Deferred } from './resources';

/** Where one agent is bound on this step. */
export interface Destination {
  /** What is searched for. Agents with the same one share the search. */
  readonly centre: Vec3;
  /** From there to the agent's own spot. */
  readonly offset: Vec3;
  /** How near its spot counts as there. */
  readonly radius: Float;
  /** Whether the agent stays once it is there. */
  readonly isLast: Bool;
  /** Whether another goal takes its place if it cannot be reached. */
  readonly isOptional: Bool;
  /** Tells the goal how the step went, so that it can move on. */
  readonly settle: (arrived: Bool, unreachable: Bool) => void;
}

/** The agents of a species that a goal was dealt to. */
export interface Share {
  readonly isOwn: Bool;
  /** Counts them from 0. */
  readonly rank: Float;
}

/** Each planner that takes a goal keeps its own agents' progress, in its own context. */
export interface Goal {
  readonly pursue: (context: BuildContext, share: Share) => Destination;
}

export interface ZoneRule {
  readonly outline: readonly Pair[];
  readonly isBarred: boolean;
  /** Multiplies the cost of walking there. */
  readonly cost: number;
}

export type Zone = Deferred<ZoneRule>;
