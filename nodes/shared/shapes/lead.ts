import { float, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, MotionRule, Vec3 } from '../../../src/sdk';
import type { OwnPlace } from './own-place';
import { wayRound } from './way-round';

/** The last of the way shrinks to a third in so many seconds, and the velocity follows four times as fast: no overshoot. */
const EASING_SECONDS = 0.4;
/** In top speeds a second. */
const MOST_ACCELERATION = 3;
/** As shares of the top speed: that of the longest way, which leaves some to catch up with, and that of a take-off. */
const CRUISE = 0.85;
const LEAVING = 0.75;
const LEAVING_SECONDS = 1;
/** In body lengths: one that is this near is there. In a corner, the solid stop lets it no nearer. */
const NEAR = 0.75;
/** One that has been near for so long comes no nearer, and rests. */
const SETTLING_SECONDS = 2;
const LATE_SECONDS = 15;
/** One that lands aims this far above its place for each metre that it has yet to go, up to so many body lengths. */
const GLIDE = 0.6;
const HIGHEST_AIM = 8;
/** In body lengths a second: a hovering agent's speed through the air, at which its wings beat in full. */
const TREADING = 1.5;

interface Manner {
  readonly amount: Float;
  readonly seconds: Float;
  /** Whether it comes down on its place from above. */
  readonly lands: boolean;
  readonly hovers: Bool;
}

export interface Led {
  readonly motion: MotionRule;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly arrived: Bool;
  /** From 0 when it sets out to 1 when it is due. */
  readonly progress: Float;
}

/** Leads an agent to its place, holds it there, and gives it a start when it lets go. */
export function leadTo(place: OwnPlace, { amount, seconds, lands, hovers }: Manner, context: BuildContext): Led {
  const { freedom, maxSpeed, size } = self;
  const step = world.timeStep;
  const { isGiven } = place;
  const offset = place.position.sub(self.position).mul(freedom);
  const distance = offset.length();
  const duration = seconds.max(place.longest.div(maxSpeed.mul(CRUISE)));
  const elapsed = world.time.sub(place.since);
  const left = duration.sub(elapsed);

  const isNear = isGiven.and(distance.le(size.mul(NEAR)));
  const arrived = isNear.and(left.le(0).or(distance.le(size.mul(0.05))));
  const nearFor = context.remember('near for', float(0));
  const lastSince = context.remember('last since', float(0));
  lastSince.keep(place.since);
  nearFor.keep(arrived.and(lastSince.value.eq(place.since)).select(nearFor.value.add(step), 0));
  const rests = arrived.and(amount.ge(1)).and(nearFor.value.gt(SETTLING_SECONDS).or(distance.le(size.mul(0.002))));
  context.report(
    place.job,
    'isLate',
    isGiven
      .and(amount.ge(1))
      .and(isNear.not())
      .and(left.neg().gt(duration.mul(2).max(LATE_SECONDS)))
      .toFloat(),
  );

  const out = place.out.mul(freedom.y);
  const aside = offset
    .sub(out.mul(offset.dot(out)))
    .length()
    .sub(size.mul(0.4))
    .max(0);
  const aim = lands ? offset.add(out.mul(aside.mul(GLIDE).min(size.mul(HIGHEST_AIM)))) : offset;
  const easing = step.mul(4).max(EASING_SECONDS);
  const speed = aim.length().div(left.max(0).add(easing)).min(maxSpeed);
  const way = wayRound(aim, speed, isGiven.and(isNear.not()), left.neg(), context);
  const toPlace = withinWorld(way.mul(rests.select(0, speed)), easing, context);

  const leaving = context.remember('leaving', float(0));
  const lastOut = context.remember('last out', vec3(0));
  leaving.keep(isGiven.select(amount.saturate().mul(freedom.y), leaving.value.sub(step.div(LEAVING_SECONDS)).max(0)));
  lastOut.keep(isGiven.select(out.mul(isNear.toFloat()), lastOut.value));
  const upwards = lastOut.value.add(self.obstacleRoom.lt(0).select(self.obstacleNormal, vec3(0))).unit();
  const onwards = lastOut.value.length().gt(0).select(self.facing, self.heading);
  const away = onwards.sub(upwards.mul(onwards.dot(upwards).min(0))).add(upwards.mul(0.8));
  const desired = isGiven.select(toPlace, away.unit().mul(maxSpeed.mul(LEAVING)));

  const lastTread = context.remember('tread', vec3(0));
  const moving = self.velocity.sub(lastTread.value);
  const change = desired.sub(moving).mul(step.mul(4).div(easing));
  const next = moving.add(change.limit(maxSpeed.mul(step).mul(MOST_ACCELERATION)));
  const isStill = rests.and(next.length().le(size.mul(0.02)));
  const lack = size.mul(TREADING).min(maxSpeed.mul(0.5)).sub(next.length()).max(0);
  const share = isGiven.select(amount.saturate(), leaving.value.mul(2).min(1));
  const tread = self.facing.mul(hovers.and(share.ge(1)).select(lack.mul(freedom.y), 0));
  lastTread.keep(tread);
  return {
    motion: { lead: { share, velocity: isStill.select(vec3(0), next).add(tread), tread } },
    position: isGiven.select(place.position, self.position),
    velocity: isGiven.select(toPlace, vec3(0)),
    arrived,
    progress: isGiven.select(elapsed.div(duration.max(EASING_SECONDS)).saturate(), 0),
  };
}

/** Places lie inside the world, so no way round leads across an edge, where the agent would wrap. */
function withinWorld(velocity: Vec3, seconds: Float, { edges, ground }: BuildContext): Vec3 {
  if (edges === 'open') return velocity;
  const high = world.size
    .mul(vec3(0.5, 1, 0.5))
    .sub(self.position)
    .max(0);
  const low = world.size
    .mul(vec3(-0.5, ground ? -1e6 : 0, -0.5))
    .sub(self.position)
    .min(0);
  return velocity.clamp(low.div(seconds), high.div(seconds));
}
