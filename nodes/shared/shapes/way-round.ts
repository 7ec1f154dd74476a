import { float, self, vec3, world, type Bool, type BuildContext, type Float, type Vec3 } from '../../../src/sdk';
import { rightOf } from '../agents/pose';

/** A flier that has made less than this share of its speed for so many seconds is wedged. */
const CRAWL = 0.3;
const PATIENCE = 0.25;
/** It then backs out for so many seconds, and climbs for as long. */
const BACKING = 0.35;
const TRY_SECONDS = 4;

/** The direction of an aim, unless that lies behind the surface that Avoid finds nearest. */
export function wayRound(aim: Vec3, speed: Float, isOnItsWay: Bool, overdue: Float, context: BuildContext): Vec3 {
  const isBehind = aim.dot(self.obstacleNormal).neg().gt(self.obstacleDistance);
  // Sliding can overshoot a place at an edge for ever, so one that is late and near heads straight for it by turns.
  const isStraight = overdue.gt(0).and(overdue.div(TRY_SECONDS).fract().gt(0.6)).and(aim.length().lt(self.maxSpeed));
  const flown = unwedged(
    overTheTop(aim, isOnItsWay.and(isBehind).and(isStraight.not()), context),
    aim,
    isOnItsWay.select(speed, 0),
    context,
  );
  const way = self.freedom.y.gt(0).select(flown, alongTheWall(aim, isOnItsWay, isBehind, context));
  return self.maySwerve.select(way, aim.unit());
}

/** A flier slides along the surface, keeps to the side that it first chose, and leans upwards, which clears most buildings. */
function overTheTop(aim: Vec3, isBehind: Bool, context: BuildContext): Vec3 {
  const { obstacleNormal: normal, obstacleRoom: room, size } = self;
  const along = (vector: Vec3): Vec3 => vector.sub(normal.mul(vector.dot(normal)));
  const closeness = float(1)
    .sub(room.div(self.maxSpeed.mul(0.5)))
    .saturate();
  const isBarred = isBehind.and(closeness.gt(0));
  const lean = vec3(0, 0.7, 0).add(rightOf(self.facing).mul(0.05));
  const fresh = along(aim).unit().add(along(lean)).unit();
  const lastSlide = context.remember('slide', vec3(0));
  const isDiving = aim.y.gt(0).and(lastSlide.value.y.lt(-0.1)).and(normal.y.gt(-0.3));
  const slide = along(isDiving.select(vec3(0), lastSlide.value))
    .unit()
    .add(fresh.mul(world.timeStep.mul(1.5).min(0.9)))
    .unit();
  lastSlide.keep(isBarred.select(slide, vec3(0)));
  const intrusion = room
    .neg()
    .div(size.mul(2))
    .saturate()
    .mul(aim.length().div(size.mul(8)).saturate());
  const turned = aim
    .unit()
    .mix(slide.add(normal.mul(intrusion.mul(0.5))), closeness)
    .unit();
  return isBarred.select(turned, aim.unit());
}

/** Under eaves, the way up leads into a corner. */
function unwedged(way: Vec3, aim: Vec3, speed: Float, context: BuildContext): Vec3 {
  const heldFor = context.remember('held for', float(0));
  const escape = context.remember('escape', float(0));
  const isHeld = self.obstacleRoom
    .lt(0)
    .and(self.speed.lt(speed.mul(CRAWL)))
    .and(escape.value.le(0));
  heldFor.keep(isHeld.select(heldFor.value.add(world.timeStep), 0));
  escape.keep(heldFor.value.gt(PATIENCE).select(BACKING * 2, escape.value.sub(world.timeStep).max(0)));
  const back = self.obstacleNormal.sub(aim.flat().unit()).unit();
  return escape.value.gt(0).select(escape.value.gt(BACKING).select(back, vec3(0, 1, 0)), way);
}

/** A walker keeps the wall on one hand until its way is open, and it is nearer than where it met the wall. */
function alongTheWall(aim: Vec3, isOnItsWay: Bool, isBehind: Bool, context: BuildContext): Vec3 {
  const { obstacleRoom: room, size } = self;
  const normal = self.obstacleNormal.flat().unit();
  const hand = context.remember('hand', float(0));
  const metAt = context.remember('met wall at', float(0));
  const wasFollowing = hand.value.eq(0).not();
  const isPast = isBehind.not().and(aim.length().lt(metAt.value.sub(size.mul(0.25))));
  const goesOn = wasFollowing.and(isPast.not()).and(room.lt(self.maxSpeed.add(size)));
  const follows = isOnItsWay.and(goesOn.or(isBehind.and(room.lt(size.mul(0.5)))));
  const side = wasFollowing.select(hand.value, aim.dot(rightOf(normal)).lt(0).select(-1, 1));
  hand.keep(follows.select(side, 0));
  metAt.keep(wasFollowing.select(metAt.value, aim.length()));
  const toMargin = normal.mul(room.neg().div(size).clamp(-1, 1));
  return follows.select(rightOf(normal).mul(side).add(toMargin), aim).unit();
}
