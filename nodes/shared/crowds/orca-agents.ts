import { float, neighbourIn, neighbourValue, self, world } from '../../../src/sdk';
import type { Block, Bool, Float, Int, NeighbourSet } from '../../../src/sdk';
import type { HalfPlane, HalfPlanes } from './half-planes';
import { Planar } from './planar';
import { Shortlist } from './shortlist';

/** A neighbour's tag is its id, and in these low bits the slot that holds the rest of it. */
const SLOT_BITS = 7;
export const MOST_NEIGHBOURS = 2 ** SLOT_BITS;

/** Times the agent's own radius. */
const MUCH_LARGER = 2;

interface NearestAgents {
  readonly set: NeighbourSet;
  readonly nearest: Int;
  readonly capacity: number;
}

/** Rules out the velocities that meet one of the nearest neighbours within the horizon, if it does its half too. */
export function keepOffAgents(
  block: Block,
  planes: HalfPlanes,
  others: NearestAgents,
  horizon: Float,
  alsoVisit: (visit: Block) => void,
): void {
  const { set, nearest, capacity } = others;
  const kept = new Shortlist(block, capacity, nearest);
  const discs = block.array('vec3', capacity);
  const speedsX = block.array('float', capacity);
  const speedsZ = block.array('float', capacity);
  block.forEachNeighbour(set, (visit) => {
    alsoVisit(visit);
    const { offset, velocity, id } = neighbourIn(set);
    const distanceSquared = rankingDistance(set);
    const tag = id.toInt().shiftLeft(SLOT_BITS);
    visit.when(kept.takes(visit, { distanceSquared, tag }), (keep) => {
      const count = kept.count(keep);
      const slot = count.lt(nearest).select(count, kept.last(keep).tag.bitAnd(MOST_NEIGHBOURS - 1));
      keep.write(discs, slot, Planar.of(offset).atHeight(neighbourValue(set, self.radius)));
      keep.write(speedsX, slot, velocity.x);
      keep.write(speedsZ, slot, velocity.z);
      kept.insert(keep, { distanceSquared, tag: tag.add(slot) });
    });
  });
  kept.forEach(block, (each, tag) => {
    const slot = tag.bitAnd(MOST_NEIGHBOURS - 1);
    const disc = each.read(discs, slot);
    const velocity = new Planar(each.read(speedsX, slot), each.read(speedsZ, slot));
    const isElder = self.id.toInt().lt(tag.shiftRight(SLOT_BITS));
    planes.add(each, constraintOf(Planar.of(disc), velocity, self.radius.add(disc.y), horizon, isElder));
  });
}

/** Squared. A much larger body counts from its side, or the small ones all around would crowd it out of the nearest. */
function rankingDistance(set: NeighbourSet): Float {
  const { distance, distanceSquared } = neighbourIn(set);
  const radius = neighbourValue(set, self.radius);
  const toSide = distance.sub(radius).max(0);
  return radius.gt(self.radius.mul(MUCH_LARGER)).select(toSide.mul(toSide), distanceSquared);
}

/**
 * The relative velocities that collide in time form a cone with a round tip. The least change that reaches its border is
 * shared equally. A pair that already overlaps has only the tip, and one step to part in.
 */
function constraintOf(offset: Planar, theirs: Planar, radii: Float, horizon: Float, isElder: Bool): HalfPlane {
  const own = Planar.of(self.velocity);
  const closing = own.sub(theirs);
  const overlaps = offset.squared().le(radii.mul(radii));
  const rate = overlaps.select(float(1).div(world.timeStep), float(1).div(horizon));
  const fromTip = closing.sub(offset.mul(rate));
  const ahead = fromTip.dot(offset);
  const isAtTip = overlaps.or(ahead.lt(0).and(ahead.mul(ahead).gt(radii.mul(radii).mul(fromTip.squared()))));
  // Two that share a point and a velocity have no way out but by their ids.
  const outwards = Planar.select(fromTip.squared().gt(0), fromTip.unit(), new Planar(isElder.select(1, -1), float(0)));
  const side = offset.cross(fromTip).gt(0).select(1, -1);
  const flank = offset.tangent(radii.mul(side)).left().mul(side);
  const normal = Planar.select(isAtTip, outwards, flank);
  const change = isAtTip.select(radii.mul(rate).sub(fromTip.length()), flank.dot(closing).neg());
  return { normal, least: normal.dot(own).add(change.mul(0.5)) };
}
