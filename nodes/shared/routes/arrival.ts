import { float, neighbourIn, neighbourSet, neighbourValue, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { anyIn } from '../neighbours/any';
import { reportArrival } from './arrival-event';

/** An agent that closes on its goal at less than this share of its speed, over about so many seconds, is held up. */
const HELD_UP = 0.15;
const HELD_UP_SECONDS = 0.5;
/** One that keeps up this share of its speed may only be turning widely, so it is given time for more passes. */
const UNHINDERED = 0.75;
const PASSING_SECONDS = 8;
/** Walkers in a crowd touch within this many radii. Others keep a distance, so theirs is in lengths of the body. */
const TOUCHING_RADII = 3;
export const TOUCHING_SIZES = 2.5;
/** One that stopped short closes up at this share of its speed, when there is room. */
const CLOSING_UP = 0.3;
/** One body hides the goal from another within this many radii of the line to it. */
const HIDING_RADII = 1.5;
/** One that cannot stop circles its goal, and is still there within this many seconds' travel. */
const CIRCLING_SECONDS = 3;

export interface Approach {
  /** What it shares with others who are bound for the same place. */
  readonly goal: Vec3;
  /** From the agent to its own spot. */
  readonly offset: Vec3;
  /** The unit vector along which it is led, if not straight to its spot. */
  readonly way?: Vec3;
  /** This near, it has arrived. */
  readonly reach: Float;
  /** The one that it would travel at. */
  readonly speed: Float;
  /** Whether nothing is left of its route but the straight line to its spot. */
  readonly isFinal: Bool;
  /** Whether it stays once it is there. */
  readonly isLast: Bool;
  readonly isReachable: Bool;
}

export interface Arrival {
  readonly arrived: Bool;
  /** How far short of its spot one of a crowd should stop, because others have filled the room. */
  readonly berth: Float;
}

/**
 * Reports "arrived" once for each arrival. Where a goal is full, an agent arrives when it is held up by one who has
 * arrived there. It then counts as there until it is well away or gets another goal, so jostling reports nothing new.
 */
export function arrive(approach: Approach, context: BuildContext): Arrival {
  const { goal, offset, reach, speed, isFinal, isLast, isReachable } = approach;
  const wasThere = context.remember('arrived', float(0));
  const lastGoal = context.remember('last goal', vec3(0));
  const pace = context.remember('pace', float(1));
  const berth = context.remember('berth', float(0));
  const left = offset.length();
  const moved = goal.sub(lastGoal.value).length();
  const isSameGoal = moved.le(reach.add(self.size));

  const overGround = self.velocity.add(self.drift.mul(self.freedom));
  const closing = isFinal.select(overGround.dot(offset.unit()), overGround.length()).div(speed);
  const isHeldUp = isLast.and(isSameGoal).and(pace.value.lt(HELD_UP));
  const touching = self.isInCrowd
    .or(isFinal.not())
    .select(self.radius.mul(TOUCHING_RADII), self.size.mul(TOUCHING_SIZES));
  const wantsRoom = isHeldUp.and(isLeaving(offset, speed).not()).and(left.gt(berth.value.add(self.radius)));
  const isBerthed = self.isInCrowd.and(berth.value.gt(0));
  const touches = touchesArrived(approach, wantsRoom.or(isBerthed), touching, wasThere.value, lastGoal.value);
  const isBarred = wantsRoom.and(touches);

  const hasRoom = isBerthed.and(touches.not()).and(left.lt(berth.value.add(self.size)));
  const closesUp = hasRoom.select(speed.mul(CLOSING_UP).mul(world.timeStep), 0);
  const kept = isSameGoal.select(berth.value.sub(moved).sub(closesUp).max(0), 0);
  const makesWay = wasThere.value
    .gt(0)
    .and(self.isJostled)
    .and(left.gt(kept.add(self.radius)));
  const room = isBarred.or(makesWay).select(left, kept);
  const circle = self.isInCrowd.select(0, self.speed.mul(CIRCLING_SECONDS));
  const wellAway = reach.add(self.size).add(room).mul(2).add(circle);
  const stays = wasThere.value.gt(0).and(isSameGoal).and(isLast).and(left.lt(wellAway));
  const isThere = stays.or(isBarred).or(isFinal.and(left.le(reach)));
  // Two goals in a row may lie at one point, and each is an arrival of its own.
  const isTooSoon = wasThere.value.lt(0);
  const arrived = isThere.and(isReachable).and(isTooSoon.not());

  const isPassing = self.isInCrowd.not().and(self.speed.gt(speed.mul(UNHINDERED)));
  const patience = isPassing.select(PASSING_SECONDS, HELD_UP_SECONDS);

  wasThere.keep(arrived.select(isLast.select(1, -1), 0));
  lastGoal.keep(goal);
  pace.keep(isSameGoal.select(pace.value.mix(closing.min(1), world.timeStep.div(patience).min(1)), 1));
  berth.keep(arrived.select(room, 0));
  reportArrival(
    { arrived, goal, tolerance: reach.add(self.size), isLast, way: approach.way ?? offset.unit() },
    context,
  );
  context.impose({ hasArrived: wasThere.value.gt(0) });
  // Others are kept apart by forces, and would drift away if nothing drew them in.
  return { arrived, berth: arrived.and(self.isInCrowd).select(room, 0) };
}

/** One that is on its way elsewhere is not held up by those who leave with it. */
export function isLeaving(offset: Vec3, speed: Float): Bool {
  return self.velocity.dot(offset.unit()).lt(speed.mul(-HELD_UP));
}

/** Whether one of its kind that has arrived at the same goal stands between it and its spot. */
export function touchesArrived(
  { goal, offset, reach }: Pick<Approach, 'goal' | 'offset' | 'reach'>,
  matters: Bool,
  within: Float,
  state: Float,
  theirGoal: Vec3,
): Bool {
  const set = neighbourSet('own', within);
  const isAtGoal = neighbourValue(set, theirGoal).sub(goal).length().le(reach);
  const toThem = neighbourIn(set).offset;
  const isNearer = offset.sub(toThem).length().lt(offset.length());
  const hides = toThem.flat().cross(offset.flat().unit()).length().lt(self.radius.mul(HIDING_RADII));
  // Forces push from a distance, and can keep even the nearest off its spot.
  const isInTheWay = self.isInCrowd.select(isNearer.and(hides), isNearer.or(offset.length().lt(within)));
  return anyIn(set, neighbourValue(set, state).gt(0).and(isAtGoal).and(isInTheWay), matters);
}

/** The part of an offset that leads to a berth. */
export function shortOf(offset: Vec3, berth: Float): Vec3 {
  return offset.sub(offset.limit(berth));
}
