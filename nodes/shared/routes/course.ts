import { float, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';

// What it takes for an agent to make good the course that its planner sets, when it is carried along or turns widely.

/** Against a wind it goes faster than it would like, until it makes this share of that speed over the ground. */
const LEAST_HEADWAY = 0.5;
/** An agent that has gone this far round a point is circling it, since one pass takes it only half way round. */
const FULL_TURN = Math.PI * 2;
/** The cosine within which an agent is heading for a point. */
const ON_COURSE = 0.95;
/** An agent circles only if it is faster than this share of its speed. */
const CIRCLING_SPEED = 0.2;
/** In radii of its circle: how far it runs out. From two, it could just turn in. */
const RUN_OUT = 3;
/** One that has arrived is left to circle until it is this many seconds' travel away. */
const LEAVING_SECONDS = 4;
/** An agent is held if for this long it stays within a few seconds' travel of one place: more where it may be circling. */
export const HELD_SECONDS = 60;
const HELD_WITHIN_SECONDS = 2;
const CIRCLING_WITHIN_SECONDS = 10;
/** An agent that leaves its spot behind at this share of its speed has shot past it. */
const MISSING_SPEED = 0.5;
/** The gradient at which one that has missed its spot comes at it again. */
const STEEPEST_APPROACH = 0.3;

export interface Course {
  /** Over the ground. */
  readonly velocity: Vec3;
  /** From the agent to the point that it heads for. It is zero while it waits. */
  readonly offset: Vec3;
  readonly cruise: Float;
  readonly mask: Vec3;
}

/** Whether the agent has been at its last goal, and is still about it. `left` is the distance to it. */
export function hasBeenThere(isThere: Bool, left: Float, cruise: Float, context: BuildContext): Bool {
  const before = context.remember('has been there', float(0));
  const isAbout = before.value.gt(0).and(left.lt(cruise.min(self.speed).mul(LEAVING_SECONDS)));
  before.keep(isThere.or(isAbout).toFloat());
  return isThere.or(isAbout);
}

/** An agent that turns too widely to reach a point would circle it for ever, so it runs straight out and comes back. */
export function runsOut({ offset, cruise, mask }: Course, matters: Bool, context: BuildContext): Bool {
  // The angle that it has gone round, or below 0 the seconds that it has still to run.
  const circled = context.remember('circled', float(0));
  const moving = self.velocity.add(self.drift).mul(mask);
  const speed = moving.length();
  const distance = offset.length();
  const isAskew = moving.dot(offset).lt(speed.mul(distance).mul(ON_COURSE));
  const turned = moving.cross(offset.unit()).length().mul(world.timeStep).div(distance).min(1);
  const angle = isAskew.and(speed.gt(cruise.mul(CIRCLING_SPEED))).select(circled.value.add(turned), 0);
  const next = angle.gt(FULL_TURN).select(distance.mul(-RUN_OUT).div(speed), angle);
  const isRunning = circled.value.lt(0).and(matters);
  circled.keep(isRunning.select(circled.value.add(world.timeStep).min(0), matters.select(next, 0)));
  return isRunning;
}

/** The velocity of its own that makes a course good in a wind, and whether the wind is too strong for any to. */
export function intoWind({ velocity, cruise, mask }: Omit<Course, 'offset'>): { velocity: Vec3; isSwept: Bool } {
  const drift = self.drift.mul(mask);
  const direction = velocity.unit();
  const behind = drift.dot(direction);
  const aside = drift.sub(direction.mul(behind));
  const aheadAt = (speed: Float): Float => speed.mul(speed).sub(aside.dot(aside)).sqrt();
  const needed = direction.mul(cruise.mul(LEAST_HEADWAY).sub(behind).max(0)).sub(aside).length();
  const most = aheadAt(needed.max(cruise).min(self.maxSpeed));
  const ahead = velocity.length().sub(behind).min(most);
  const held = self.minSpeed.gt(0).select(ahead.max(aheadAt(self.minSpeed)), ahead);
  const isWindy = drift.length().gt(0);
  return {
    velocity: isWindy.select(direction.mul(held).sub(aside), velocity),
    isSwept: isWindy.and(
      aside
        .length()
        .gt(self.maxSpeed)
        .or(drift.length().ge(self.maxSpeed).and(behind.le(0))),
    ),
  };
}

/** The last stretch, as an agent that is on its way finds it. */
interface Approach {
  readonly spot: Vec3;
  readonly seesSpot: Bool;
  readonly isOnItsWay: Bool;
}

/** `isHeld` tells that an agent has long stayed about one place, or first shot past its spot long ago, whatever the cause. */
export function watchProgress(
  { offset, cruise, mask }: Course,
  { spot, seesSpot, isOnItsWay }: Approach,
  context: BuildContext,
): { hasMissed: Bool; isHeld: Bool } {
  // Where it was when it last got further, or its spot once it has missed that.
  const place = context.remember('held at', self.position.mul(mask));
  const seconds = context.remember('held for', float(0));
  const here = self.position.mul(mask);
  const moving = self.velocity.mul(mask);
  const isFast = moving.length().gt(cruise.mul(MISSING_SPEED));
  const isNear = offset.length().lt(self.speed.mul(HELD_WITHIN_SECONDS));
  const misses = seesSpot.and(isFast).and(isNear).and(moving.dot(offset).lt(0));
  const hasMissed = isOnItsWay.and(place.value.sub(spot).length().eq(0));
  const room = self.speed.mul(seesSpot.select(CIRCLING_WITHIN_SECONDS, HELD_WITHIN_SECONDS)).max(self.size.mul(0.5));
  const stays = hasMissed.or(isOnItsWay.and(here.sub(place.value).length().lt(room)));
  place.keep(misses.and(isOnItsWay).select(spot, stays.select(place.value, here)));
  seconds.keep(stays.select(seconds.value.add(world.timeStep), 0));
  return { hasMissed, isHeld: stays.and(seconds.value.ge(HELD_SECONDS)) };
}

/** A flier that cannot dive or climb as steeply as its goal lies would miss it on every pass, so it spirals to that height. */
export function spiralled(velocity: Vec3, matters: Bool): { velocity: Vec3; isSpiralling: Bool } {
  const level = velocity.flat();
  const isSteep = matters.and(velocity.y.abs().gt(level.length().mul(STEEPEST_APPROACH)));
  const right = vec3(level.z.neg(), 0, level.x);
  const aside = right.dot(self.velocity).lt(0).select(right.neg(), right);
  return { velocity: isSteep.select(aside.add(vec3(0, velocity.y, 0)), velocity), isSpiralling: isSteep };
}
