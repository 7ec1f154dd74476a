import { float, self, type Float } from '../../../src/sdk';
import { overGround } from './drift';
import { personScale, type Other } from './people';
import { Planar } from './planar';

// After the anticipation velocity model (Xu, Chraibi and Seyfried 2021). The numbers were fitted to the figures in
// docs/models.md.

/** It steps aside for where others will be in this many seconds, so strongly, and less for each such gap in metres. */
const ANTICIPATION = 0.22;
const SIDESTEP = 3.2;
const SIDESTEP_GAP = 0.035;
/** The same, for one who comes the other way. */
const MEETING_ANTICIPATION = 0.4;
const MEETING_GAP = 0.07;
/** In breadths: nearer than this to dead ahead, it hardly knows which side to take. */
const DEAD_AHEAD = 0.24;
/** For one who comes the other way or stands about, it turns this far, so many seconds before they would meet. */
const PASSING = 0.6;
const PASSING_SECONDS = 0.8;
/** For a slower one who goes its own way, it turns this share of that. */
const OVERTAKING = 0.14;
/** In breadths: how wide it passes those, and how far it favours its right. */
const PASSING_WIDTH = 1.3;
const KEEP_RIGHT = 0.25;
/**
 * Lanes form because it also edges away from each oncoming walker within so many metres, so strongly. It edges to its
 * right unless that one is so many breadths over to that side.
 */
const LANE_SIGHT = 2;
const LANES = 1;
const LANE_RIGHT = 2.5;
/** The cosine between two ways, under which they are opposed. */
export const OPPOSED = -0.4;

/** Leftwards, as a share of the way ahead. */
export function sidestepFor(
  { offset, velocity, facing, breadth, gap, isIdle }: Other,
  way: Planar,
  alone: Planar,
): Float {
  const towards = offset.unit();
  const beside = way.cross(offset).div(breadth);
  const side = (lean: number): Float => beside.add(lean).div(-DEAD_AHEAD).clamp(-1, 1);
  const parting = velocity.sub(overGround(Planar.of(self.velocity))).dot(towards);
  const inTheWay = float(1).sub(beside.abs().div(PASSING_WIDTH)).max(0);
  const isMet = isIdle.or(facing.dot(way).lt(0));
  const soon = gap.add(parting.mul(isMet.and(inTheWay.gt(0)).select(MEETING_ANTICIPATION, ANTICIPATION))).max(0);
  const near = soon
    .div(personScale.mul(isMet.select(-MEETING_GAP, -SIDESTEP_GAP)))
    .exp()
    .mul(SIDESTEP);

  const closing = alone.sub(velocity).dot(towards).max(1e-3);
  const early = gap.max(0).div(closing.mul(-PASSING_SECONDS)).exp().mul(inTheWay).mul(PASSING);
  const passes = early.mul(isMet.select(side(-KEEP_RIGHT), side(0).mul(OVERTAKING)));
  const nearness = float(1)
    .sub(offset.length().div(personScale.mul(LANE_SIGHT)))
    .max(0);
  const isOncoming = facing.dot(way).lt(OPPOSED).and(isIdle.not());
  const inLane = isOncoming.select(float(LANE_RIGHT).sub(beside).clamp(-1, 1).mul(nearness).mul(LANES), 0);
  return near.mul(side(0)).add(passes).add(inLane).mul(towards.dot(way).max(0));
}
