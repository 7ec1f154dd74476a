import * as portable from '../../../src/geometry/portable-maths';
import { float, self, vec3, world } from '../../../src/sdk';
import type { Block, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { drift, lessDrift } from './drift';
import type { Gait, Stride, Surroundings } from './gait';
import { nearestTo } from './orca';
import { shortOfAgents } from './orca-agents';
import { distanceToFace, passageAmong } from './passage';
import { halfBreadth, otherIn, personScale, type Other } from './people';
import { Planar } from './planar';
import { queueAt } from './queue';
import { packed, rememberQueue, type PackedQueued } from './queued';
import { OPPOSED, sidestepFor } from './sidestep';
import type { Journey } from './walking';

// The speed is that of the collision-free speed model (Tordeux, Chraibi and Seyfried 2016). The numbers were fitted to
// the figures in docs/models.md.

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
/** In radians: it backs off only for a claim that runs more than this across its own way. */
const YIELDING = 1.3;
/** In m/s: it makes way at no more than this, or half as fast again as it prefers, whatever its species could do. */
const HURRYING = 2;
/** In seconds. */
const TURNING = 0.08;
/** It walks right up to a wall, and stops in this long. */
const WALL_SECONDS = 0.05;
/** Walls turn it as they would at this share of its preferred speed, and this much of its own way is left. */
const ALONG_WALLS = 0.4;
const INTO_WALLS = 0.015;
/** The most that it turns away from a wall that is nearer than it likes. */
const OFF_WALLS = 0.2;
/** It sees others at least so many seconds ahead, and walls so many metres off. */
const SIGHT_OF_OTHERS = 1;
const SIGHT_OF_WALLS = 2.5;
/** In the queue for a door it keeps only this share of its gap to the one in its own file. */
const CLOSING_UP = 0.35;

type Memory = PackedQueued & { readonly heading: Vec3 };

/** A pedestrian's gait. `alone` is over the ground, and no faster than the journey's speed. */
export function keepingHeadway(alone: Planar, journey: Journey, timeGap: Float, context: BuildContext): Gait<Memory> {
  const preferred = journey.speed;
  const kept = context.remember('heading', vec3(0));
  const queued = rememberQueue(context);
  const { through } = queued.value;
  const straight = alone.unit();
  const before = Planar.select(kept.value.length().gt(0), Planar.of(kept.value), straight);
  const heading = before.unit();

  const begin = (block: Block, around: Surroundings): Stride<Memory> => {
    const toWall = distanceToFace(block, around.edges, straight);
    const walker = { alone, toWall, turnings: journey.turnings, preferred, timeGap };
    const queue = queueAt(block, passageAmong(block, around.edges), walker, queued.value);
    const way = queue.alone.unit();
    const ownGap = queue.closeness
      .mul(CLOSING_UP - 1)
      .add(1)
      .mul(timeGap);
    const fastest = block.variable(queue.alone.length());
    const inView = block.variable(float(0));
    const aside = block.variable(float(0));
    const other = otherIn(around.set);
    const hear = (visit: Block): void => {
      const fromView = other.offset.sub(heading.mul(personScale.mul(VIEW_AHEAD))).mul(float(1 / VIEW).div(personScale));
      queue.hear(visit, other);
      visit.set(fastest, visit.get(fastest).min(speedBehind(other, heading, preferred, ownGap)));
      visit.set(inView, visit.get(inView).add(float(1).sub(fromView.squared()).max(0)));
      visit.set(aside, visit.get(aside).add(sidestepFor(other, way, queue.alone)));
    };
    const choose: Stride<Memory>['choose'] = () => {
      const aim = alongWalls(block, around, way.add(way.left().mul(block.get(aside))).unit(), way, preferred);
      const turned = before.add(aim.sub(before).mul(world.timeStep.div(TURNING).min(1)));
      const crowd = block.get(inView).mul(float(1).sub(queue.closeness));
      const unhurried = preferred.div(crowd.sub(UNCROWDED).max(0).mul(SLOWING).add(crowd.mul(WARINESS)).add(1));
      const inTurn = queue.heard();
      const speed = block.get(fastest).min(unhurried).min(inTurn.fastest).max(0);
      const velocity = turned.mul(speed).add(inTurn.backing);
      return { aim: nearestTo(lessDrift(velocity)), memory: { heading: turned.atHeight(0), ...packed(inTurn.next) } };
    };
    return {
      hear,
      choose,
      isInNarrows: (matters) => matters.and(queue.isNarrow),
      finish: (velocity, eachDisc) => shortOfAgents(block, eachDisc, velocity),
    };
  };
  return {
    // All in one queue count as going the same way, from whichever side they come.
    alone: lessDrift(Planar.select(through.squared().gt(0), through.mul(alone.length()), alone)).limit(self.maxSpeed),
    topSpeed: preferred.mul(1.5).max(personScale.mul(HURRYING)).add(drift.length()).min(self.maxSpeed),
    heeds: (cosine) => cosine.lt(OPPOSED),
    yieldsBelow: portable.cos(YIELDING),
    sightOfOthers: (horizon) => horizon.max(SIGHT_OF_OTHERS),
    atWalls: (horizon) => ({
      sight: horizon.max(personScale.mul(SIGHT_OF_WALLS).div(self.maxSpeed)),
      braking: world.timeStep.max(WALL_SECONDS),
    }),
    begin,
    keep(memory) {
      kept.keep(memory.heading);
      queued.keep(memory);
    },
  };
}

/** Turns a direction so that it runs along the walls that it would meet. */
function alongWalls(
  block: Block,
  { planes, walls }: Surroundings,
  wanted: Planar,
  way: Planar,
  preferred: Float,
): Planar {
  const open = Planar.variable(block, wanted);
  const margin = halfBreadth.sub(self.radius).div(world.timeStep.max(WALL_SECONDS));
  planes.forFirst(block, walls, (each, { normal, least }) => {
    const away = least.add(margin).div(preferred.mul(ALONG_WALLS)).min(OFF_WALLS);
    const into = away.sub(normal.dot(open.get(each)));
    open.set(each, open.get(each).add(normal.mul(into.max(0))));
  });
  return open.get(block).add(way.mul(INTO_WALLS)).unit();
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
