import { float, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';

// A steering rule and Avoid can cancel each other at an obstacle's face. An agent that is held there follows the surface
// until it is further on than where it was held, and its way is clear.

/** An agent is held up once it has made less than this share of its top speed for so many seconds. */
const HELD_UP = 0.1;
const HELD_UP_SECONDS = 2;
/** An obstacle may hold an agent that it turns aside, or one within its size and this many seconds' travel of the margin. */
const NEAR_SECONDS = 0.25;
/** It turns back to the margin over this many seconds' travel. */
const RETURN_SECONDS = 0.5;
/** In metres: how far it first goes to one side. It tries each side in turn, and goes further each time. */
const FIRST_TRY = 40;
/** Against the way that it is moving, how much the way that it wants to go counts in choosing the first side. */
const LEANING = 0.3;

export interface Headway {
  /** The unit vector that it would go along. */
  readonly wanted: Vec3;
  /** The metres of its way that the last step put behind it. */
  readonly gain: Float;
  readonly isOnItsWay: Bool;
  /** Whether a detour may begin, after so many that failed. */
  readonly mayTry: (failures: Float) => Bool;
  /** Whether to give up the side that it is trying. */
  readonly givesUp: Bool;
}

export interface Detour {
  readonly isHeldUp: Bool;
  /** Whether it is going round an obstacle, and the unit vector to go along if so. */
  readonly isTaken: Bool;
  readonly direction: Vec3;
  /** How many ways round this obstacle it has given up. */
  readonly failures: Float;
}

export function detourOf({ wanted, gain, isOnItsWay, mayTry, givesUp }: Headway, context: BuildContext): Detour {
  const gained = context.remember('gained', float(0));
  // The seconds without headway, or below 0 those that are left of a detour.
  const clock = context.remember('held up for', float(0));
  const failures = context.remember('failed detours', float(0));
  const lastAxis = context.remember('detour axis', vec3(0));
  const { obstacleNormal: normal, obstacleRoom: room, maxSpeed, size } = self;

  const total = gained.value.add(gain);
  const isFurther = total.gt(maxSpeed.mul(HELD_UP * HELD_UP_SECONDS).min(size));
  const isBlocked = wanted.dot(normal).lt(0);
  const isHeldUp = clock.value.gt(HELD_UP_SECONDS);
  const isNear = room.lt(size.add(maxSpeed.mul(NEAR_SECONDS))).or(self.isSwerving);
  const begins = isHeldUp.and(isOnItsWay).and(isBlocked).and(isNear).and(mayTry(failures.value));
  const wasTaken = clock.value.lt(0);
  const isPast = wasTaken.and(isFurther.and(isBlocked.not()).or(isOnItsWay.not()));
  const fails = wasTaken.and(clock.value.add(world.timeStep).ge(0).or(givesUp));
  const isInTheOpen = normal.length().eq(0);
  const ends = isPast.or(fails).or(wasTaken.and(isInTheOpen));
  const isTaken = begins.or(wasTaken.and(ends.not()));

  // Those that can climb try above and below as well.
  const nextAxis = self.freedom.y.gt(0).select(normal.cross(lastAxis.value).unit(), lastAxis.value.neg());
  const isRetry = failures.value.gt(0).and(nextAxis.length().gt(0));
  const axis = begins.select(isRetry.select(nextAxis, firstAxis(wanted)), lastAxis.value);
  const stray = room.div(self.speed.mul(RETURN_SECONDS).max(size)).clamp(-1, 1);
  const direction = axis.cross(normal).unit().sub(normal.mul(stray)).unit();

  const allowed = failures.value.add(1).mul(FIRST_TRY).div(maxSpeed);
  const startsAfresh = ends.or(isFurther.and(isTaken.not())).or(isOnItsWay.not());
  const isFree = isPast.or(isOnItsWay.not()).or(isFurther.and(isInTheOpen));
  clock.keep(begins.select(allowed.neg(), startsAfresh.select(0, clock.value.add(world.timeStep))));
  gained.keep(begins.or(startsAfresh).select(0, total));
  failures.keep(isFree.select(0, failures.value.add(fails.toFloat())));
  lastAxis.keep(axis);
  return { isHeldUp, isTaken, direction, failures: failures.value };
}

/** What it goes round the obstacle about: level past an upright face, and on as it was going over a top or a bottom. */
function firstAxis(wanted: Vec3): Vec3 {
  const normal = self.obstacleNormal;
  const leaning = self.velocity.add(wanted.mul(self.maxSpeed).mul(LEANING));
  const upright = vec3(0, normal.cross(leaning).y.lt(0).select(-1, 1), 0);
  return normal.y.abs().lt(0.9).select(upright, normal.cross(self.facing).unit());
}
