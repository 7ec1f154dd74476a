import { bool, float, neighbourIn, neighbourValue, self, world } from '../../../src/sdk';
import type { Block, Bool, Float, Int, NeighbourSet, Vec3 } from '../../../src/sdk';
import { MUCH_LARGER } from '../agents/bodies';
import type { HalfPlane, HalfPlanes } from './half-planes';
import { Planar } from './planar';
import { timeToClear } from './range';
import { Shortlist } from './shortlist';

/** A neighbour's tag is its id, and in these low bits the slot that holds the rest of it. */
const SLOT_BITS = 7;
export const MOST_NEIGHBOURS = 2 ** SLOT_BITS;

/** In summed radii. */
const NEAR_MISS = 1.5;
/** Puts a danger before other neighbours, and keeps dangers in their order. */
const URGENT = 1e-6;

/** The share of their summed radii by which two bodies may be pressed together. */
const SQUEEZE = 0.07;

/** Visits the nearest neighbours. Each is its offset on the map, with its radius for a height. */
export type EachDisc = (block: Block, visit: (block: Block, disc: Vec3) => void) => void;

interface NearestAgents {
  readonly set: NeighbourSet;
  readonly nearest: Int;
  readonly capacity: number;
}

interface Other {
  readonly offset: Planar;
  readonly velocity: Planar;
  /** Its own and the agent's, summed. */
  readonly radii: Float;
  /** Whether it is of a species that avoids nobody. */
  readonly isHeedless: Bool;
  readonly isYounger: Bool;
}

/** Rules out the velocities that meet one of the nearest neighbours within the horizon. */
export function keepOffAgents(
  block: Block,
  planes: HalfPlanes,
  others: NearestAgents,
  horizon: Float,
  alsoVisit: (visit: Block) => void,
): EachDisc {
  const { set, nearest, capacity } = others;
  const kept = new Shortlist(block, capacity, nearest);
  const discs = block.array('vec3', capacity);
  const motions = block.array('vec3', capacity);
  block.forEachNeighbour(set, (visit) => {
    alsoVisit(visit);
    const { offset, velocity, id } = neighbourIn(set);
    const distanceSquared = rankingDistance(set);
    const tag = id.toInt().shiftLeft(SLOT_BITS);
    visit.when(kept.takes(visit, { distanceSquared, tag }), (keep) => {
      const count = kept.count(keep);
      const slot = count.lt(nearest).select(count, kept.last(keep).tag.bitAnd(MOST_NEIGHBOURS - 1));
      keep.write(discs, slot, Planar.of(offset).atHeight(neighbourValue(set, self.radius)));
      keep.write(motions, slot, Planar.of(velocity).atHeight(neighbourValue(set, self.isInCrowd.toFloat())));
      kept.insert(keep, { distanceSquared, tag: tag.add(slot) });
    });
  });
  kept.forEach(block, (each, tag) => {
    const slot = tag.bitAnd(MOST_NEIGHBOURS - 1);
    const disc = each.read(discs, slot);
    const motion = each.read(motions, slot);
    const other = {
      offset: Planar.of(disc),
      velocity: Planar.of(motion),
      radii: self.radius.add(disc.y),
      isHeedless: set.species === 'own' ? bool(false) : motion.y.eq(0),
      isYounger: self.id.toInt().lt(tag.shiftRight(SLOT_BITS)),
    };
    planes.add(each, constraintOf(other, horizon));
  });
  return (at, visit) => at.repeat(kept.count(at), capacity, (each, slot) => visit(each, each.read(discs, slot)));
}

/** In a jam ORCA lets bodies overlap. This cuts a stride short where it would take over half of the gap to one. */
export function shortOfAgents(block: Block, eachDisc: EachDisc, velocity: Planar): Planar {
  const fraction = block.variable(float(1));
  eachDisc(block, (each, disc) => {
    const offset = Planar.of(disc);
    const touching = self.radius.add(disc.y).mul(1 - SQUEEZE);
    const room = offset.length().sub(touching).max(0).mul(0.5);
    const closing = offset.unit().dot(velocity).mul(world.timeStep);
    each.set(fraction, closing.gt(room).select(room.div(closing), 1).min(each.get(fraction)));
  });
  return velocity.mul(block.get(fraction));
}

/**
 * Squared. The small ones all around would crowd out of the nearest a much larger body, which counts from its side, and
 * one that is large or fast and about to run the agent down.
 */
function rankingDistance(set: NeighbourSet): Float {
  const { offset, velocity, distance, distanceSquared } = neighbourIn(set);
  const radius = neighbourValue(set, self.radius);
  const isLarge = radius.gt(self.radius.mul(MUCH_LARGER));
  const toSide = distance.sub(radius).max(0);
  const usual = isLarge.select(toSide.mul(toSide), distanceSquared);
  if (set.species === 'own') return usual;
  const theirs = Planar.of(velocity);
  const miss = theirs.sub(Planar.of(self.velocity)).unit().cross(Planar.of(offset)).abs();
  const isOnCourse = theirs
    .dot(Planar.of(offset))
    .lt(0)
    .and(miss.lt(radius.add(self.radius).mul(NEAR_MISS)));
  const isDanger = neighbourValue(set, self.isInCrowd.toFloat())
    .eq(0)
    .and(isLarge.or(theirs.length().gt(self.maxSpeed)));
  return isDanger.and(isOnCourse).select(usual.mul(URGENT), usual);
}

/**
 * The relative velocities that collide in time form a cone with a round tip. The least change that reaches its border is
 * shared equally, unless the other is heedless. A pair that already overlaps has only the tip, and one step to part in.
 */
function constraintOf(
  { offset, velocity: theirs, radii, isHeedless, isYounger }: Other,
  usualHorizon: Float,
): HalfPlane {
  const bearsDown = isHeedless.and(theirs.dot(offset).lt(0));
  const horizon = bearsDown.select(timeToClear(radii, self.maxSpeed, usualHorizon), usualHorizon);
  const own = Planar.of(self.velocity);
  const closing = own.sub(theirs);
  const overlaps = offset.squared().le(radii.mul(radii));
  const rate = overlaps.select(float(1).div(world.timeStep), float(1).div(horizon));
  const fromTip = closing.sub(offset.mul(rate));
  const ahead = fromTip.dot(offset);
  const facesTip = ahead.lt(0).and(ahead.mul(ahead).gt(radii.mul(radii).mul(fromTip.squared())));
  // Slowing down is no escape from one who will not.
  const mustSwerve = bearsDown.and(fromTip.length().lt(radii.mul(rate)));
  const isAtTip = overlaps.or(facesTip.and(mustSwerve.not()));
  // Two that share a point and a velocity have no way out but by their ids.
  const outwards = Planar.select(
    fromTip.squared().gt(0),
    fromTip.unit(),
    new Planar(isYounger.select(1, -1), float(0)),
  );
  const side = offset.cross(fromTip).gt(0).select(1, -1);
  const flank = offset.tangent(radii.mul(side)).left().mul(side);
  const normal = Planar.select(isAtTip, outwards, flank);
  const change = isAtTip.select(radii.mul(rate).sub(fromTip.length()), flank.dot(closing).neg());
  return { normal, least: normal.dot(own).add(change.mul(isHeedless.select(1, 0.5))) };
}
