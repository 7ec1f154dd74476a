import { float, neighbourIn, neighbourValue, self, vec3, world } from '../../../src/sdk';
import type { Block, Bool, BuildContext, Float, Int, NeighbourSet, Vec3 } from '../../../src/sdk';
import { drift, overGround } from './drift';
import type { HalfPlanes } from './half-planes';
import { Planar } from './planar';

// The speed is that of the collision-free speed model (Tordeux, Chraibi and Seyfried 2016), and the sidestep that of the
// anticipation velocity model (Xu, Chraibi and Seyfried 2021). The numbers were fitted to the figures in docs/models.md.

/** In metres: the breadth that a person takes up, however slim the disc. */
const ROOM = 0.4375;
/** Radii between these are a person's. For any other body the lengths here grow or shrink with it. */
const SLIMMEST = 0.15;
const STOUTEST = 0.3;
/** In breadths: one who is less far to the side is in its file. Each breadth more adds so many preferred speeds. */
const IN_FILE = 0.33;
const STAGGER = 7.5;
/** In breadths: it looks at where another will be after so much more of a walk, and so sees who is cutting in. */
const CUTTING_IN = 0.16;
/** It judges how crowded the way is in a disc of this radius, whose middle lies so far ahead. In metres. */
const VIEW = 1.45;
const VIEW_AHEAD = 1.3;
/** Each one in view adds this share to the time that a metre takes, and each one past so many adds far more. */
const WARINESS = 0.012;
const UNCROWDED = 4.0;
const SLOWING = 0.75;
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
/** In radians: it backs off only for a claim that runs more than this across its own way. */
const YIELDING = 0.7;
/** In m/s: it makes way at no more than this, or half as fast again as it prefers, whatever its species could do. */
const HURRYING = 2;
/** In seconds. */
const TURNING = 0.08;
/** It walks right up to a wall, and stops in this long. */
export const WALL_SECONDS = 0.05;
/** Walls turn it as they would at this share of its preferred speed, and this much of its own way is left. */
const ALONG_WALLS = 0.4;
const INTO_WALLS = 0.015;
/** The most that it turns away from a wall that is nearer than it likes. */
const OFF_WALLS = 0.2;

/** How many times larger than a person the agent is. */
export const personScale: Float = self.radius.div(self.radius.clamp(SLIMMEST, STOUTEST));
const halfBreadth = personScale.mul(ROOM / 2).max(self.radius);

/** Turns the velocity that a walker would take alone into the one that it wants in a crowd. */
export interface Gait {
  /** `hear` is for the body of a loop over the neighbours. The rest is for after it, when the first planes are walls. */
  begin(block: Block, set: NeighbourSet): { hear(visit: Block): void; wanted(planes: HalfPlanes, walls: Int): Wanted };
  keep(heading: Vec3): void;
  /** See `takeTurns`. */
  readonly yieldsBelow: number;
  /** The fastest that it gets out of the way. */
  readonly topSpeed: Float;
}

interface Wanted {
  /** Over the ground. */
  readonly velocity: Planar;
  readonly heading: Vec3;
}

/** `alone` is over the ground, and no faster than `preferred`. */
export function keepingHeadway(alone: Planar, preferred: Float, timeGap: Float, context: BuildContext): Gait {
  const kept = context.remember('heading', vec3(0));
  const way = alone.unit();
  const before = Planar.select(kept.value.length().gt(0), Planar.of(kept.value), way);
  const heading = before.unit();

  const begin: Gait['begin'] = (block, set) => {
    const fastest = block.variable(alone.length());
    const inView = block.variable(float(0));
    const aside = block.variable(float(0));
    const other = otherIn(set);
    const hear = (visit: Block): void => {
      const fromView = other.offset.sub(heading.mul(personScale.mul(VIEW_AHEAD))).mul(float(1 / VIEW).div(personScale));
      visit.set(fastest, visit.get(fastest).min(speedBehind(other, heading, preferred, timeGap)));
      visit.set(inView, visit.get(inView).add(float(1).sub(fromView.squared()).max(0)));
      visit.set(aside, visit.get(aside).add(sidestepFor(other, way, alone)));
    };
    const wanted = (planes: HalfPlanes, walls: Int): Wanted => {
      const open = Planar.variable(block, way.add(way.left().mul(block.get(aside))).unit());
      planes.forFirst(block, walls, (each, { normal, least }) => {
        const margin = halfBreadth.sub(self.radius).div(world.timeStep.max(WALL_SECONDS));
        const into = least
          .add(margin)
          .div(preferred.mul(ALONG_WALLS))
          .min(OFF_WALLS)
          .sub(normal.dot(open.get(each)));
        open.set(each, open.get(each).add(normal.mul(into.max(0))));
      });
      const aim = open.get(block).add(way.mul(INTO_WALLS)).unit();
      const turned = before.add(aim.sub(before).mul(world.timeStep.div(TURNING).min(1)));
      const crowd = block.get(inView);
      const unhurried = preferred.div(crowd.sub(UNCROWDED).max(0).mul(SLOWING).add(crowd.mul(WARINESS)).add(1));
      return { velocity: turned.mul(block.get(fastest).min(unhurried).max(0)), heading: turned.atHeight(0) };
    };
    return { hear, wanted };
  };
  const topSpeed = preferred.mul(1.5).max(personScale.mul(HURRYING)).add(drift.length()).min(self.maxSpeed);
  return { begin, topSpeed, keep: (next) => kept.keep(next), yieldsBelow: Math.cos(YIELDING) };
}

interface Other {
  readonly offset: Planar;
  readonly velocity: Planar;
  readonly facing: Planar;
  /** Between their middles, when the two stand as close as they like to. */
  readonly breadth: Float;
  readonly gap: Float;
  /** Whether it has arrived, or is no part of a crowd, and so will not make way. */
  readonly isIdle: Bool;
}

function otherIn(set: NeighbourSet): Other {
  const { offset, velocity } = neighbourIn(set);
  const both = halfBreadth.add(neighbourValue(set, halfBreadth));
  return {
    offset: Planar.of(offset),
    velocity: overGround(Planar.of(velocity)),
    facing: Planar.of(neighbourValue(set, self.facing)),
    breadth: both,
    gap: Planar.of(offset).length().sub(both),
    isIdle: neighbourValue(set, self.hasArrived.or(self.isInCrowd.not()).toFloat()).gt(0),
  };
}

/** Of two who go much the same way only the hinder keeps the gap, so that they merge and never wait for each other. */
function speedBehind(
  { offset, facing, breadth, gap }: Other,
  heading: Planar,
  preferred: Float,
  timeGap: Float,
): Float {
  const isHinder = offset.dot(facing.add(Planar.of(self.facing))).gt(0);
  const ahead = offset.add(facing.mul(breadth.mul(CUTTING_IN)));
  const counts = offset
    .dot(heading)
    .gt(0)
    .and(isHinder.or(facing.dot(heading).lt(0)));
  const beside = heading.cross(ahead).abs().min(heading.cross(offset).abs()).div(breadth);
  const stagger = beside.sub(IN_FILE).max(0).mul(preferred.mul(STAGGER));
  return counts.select(gap.div(timeGap.max(world.timeStep)).add(stagger), preferred);
}

/** Leftwards, as a share of the way ahead. */
function sidestepFor({ offset, velocity, facing, breadth, gap, isIdle }: Other, way: Planar, alone: Planar): Float {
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
  return near.mul(side(0)).add(passes).mul(towards.dot(way).max(0));
}
