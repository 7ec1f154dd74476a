import { float, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { shortWay } from '../maths/wrap';

/** Steering draws an agent along its way if it would give it this share of its top speed in a second. */
const DRAWN = 0.05;
/** An agent has been sent away once it has lost this many seconds' travel without being drawn back. */
const SENT_SECONDS = 0.75;
/** An agent that is slower than this share of its top speed has stopped. */
const STOPPED = 0.02;

/** What is known of an agent's last arrival. From 0 up it is the metres that it has been sent away by. */
const NONE = -1;
const MAY_LEAVE = -2;

export interface Visit {
  readonly arrived: Bool;
  readonly goal: Vec3;
  /** A goal that has moved further than this is another goal. */
  readonly tolerance: Float;
  /** Whether it stays once it is there. */
  readonly isLast: Bool;
  /** The unit vector along which it is led to the goal. */
  readonly way: Vec3;
}

/**
 * Reports "arrived" once for each arrival. One that cannot stop may swing far out, or round a wrapping world, and come
 * back. That is a new arrival only if its goal has changed, or something other than its own speed took it away.
 */
export function reportArrival({ arrived, goal, tolerance, isLast, way }: Visit, context: BuildContext): void {
  const visit = context.remember('visit', float(NONE));
  const visited = context.remember('visited', vec3(0));
  const isOpen = visit.value.ge(0);
  const lost = visit.value.add(groundLost(way, context)).max(0);
  const isSent = lost.gt(self.speed.mul(SENT_SECONDS).max(self.size));
  const hasStopped = arrived.and(self.speed.lt(self.maxSpeed.mul(STOPPED)));
  const hasGoalMoved = goal.sub(visited.value).length().gt(tolerance);
  const goesOn = isSent.or(hasStopped).or(hasGoalMoved).or(isLast.not()).not();
  const isNew = arrived.and(isLast).and(visit.value.eq(NONE));
  const isStillAbout = isOpen.and(goesOn);

  visit.keep(isNew.select(0, isStillAbout.select(lost, arrived.and(isLast).select(MAY_LEAVE, NONE))));
  visited.keep(isNew.select(goal, visited.value));
  context.event('arrived', arrived.or(isStillAbout));
}

/** How far the last step took it back along its way, leaving out what it could not help while it was drawn onwards. */
function groundLost(way: Vec3, context: BuildContext): Float {
  const before = context.remember('last position', self.position);
  before.keep(self.position);
  const offset = self.position.sub(before.value);
  const moved = (context.edges === 'wrap' ? shortWay(offset, world.size) : offset).mul(self.freedom);
  const stride = self.maxSpeed.add(self.drift.length()).mul(world.timeStep);
  const wasMoved = moved.length().gt(stride.add(self.size));
  const back = moved.dot(way).neg();
  const isDrawn = self.lastSteering.dot(way).gt(self.maxSpeed.mul(self.mass).mul(DRAWN));
  const isSwinging = isDrawn.and(self.velocity.dot(way).lt(0));
  return wasMoved.select(moved.length(), isSwinging.select(0, back));
}
