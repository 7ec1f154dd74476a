import type { Bool, Value, Vec3 } from '../../../src/sdk';

/** The next two places where a route turns, from the agent. They are the same where a planner knows only one. */
export interface Turnings {
  readonly next: Vec3;
  readonly afterThat: Vec3;
  /** Whether the next is only a turn, and not the goal itself. */
  readonly isLed: Bool;
}

/** By a planner's `waypoint`, which is kept well ahead and so does not tell where the route turns. */
export const TURNINGS = new WeakMap<Value, Turnings>();

/** What a planner tells a rule that walks to its `waypoint`. */
export interface Lead {
  /** Whether the waypoint is where the journey ends. One with no way to go is given its own place, which is not. */
  readonly isEnd: Bool;
  /** Whether the planner was given nothing to plan round. */
  readonly lacksObstacles: boolean;
}

export const LEADS = new WeakMap<Value, Lead>();
/** Each planner's `target`, which is easily taken for its waypoint. */
export const TARGETS = new WeakSet<Value>();
