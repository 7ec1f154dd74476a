import { boundsOf } from '../../../src/geometry/polygon';
import { shapeOf } from '../../../src/geometry/solids';
import { float, int, self } from '../../../src/sdk';
import type { Block, BuildContext, JobDefinition, Obstacle, Pair, Solid, Solids } from '../../../src/sdk';
import { cellRow, forEachListed, packNearby } from '../maths/cell-lists';
import { MOST_LISTED } from '../solids/solid-index';
import type { HalfPlanes } from './half-planes';
import { Planar } from './planar';

export const MOST_MOVING = 4;
/** Nobody heeds an obstacle that is further off than this many seconds. */
const LONGEST_WARNING = 8;
/** An agent starts to leave the lane this many seconds before it would have to at half its top speed. */
const SPARE_SECONDS = 1.5;
/** In metres: how far beside its lane an obstacle is listed. */
const BESIDE = 3;

/** The strip of the map that a moving solid sweeps. Its rows: centre, heading, half length, half width and speed. */
function laneOf(solid: Solid): Parameters<typeof packNearby>[0] {
  const [vx, , vz] = solid.velocity ?? [0, 0, 0];
  const speed = Math.hypot(vx, vz);
  if (speed === 0) return [];
  const [x, , z] = solid.centre;
  const { corners, radius } = shapeOf(solid).footprint();
  const reach = (alongX: number, alongZ: number): number =>
    radius + Math.max(...corners.map((corner) => (corner[0] - x) * alongX + (corner[1] - z) * alongZ)) / speed;
  const half: Pair = [reach(vx, vz), reach(-vz, vx)];
  const margin = Math.hypot(...half) + BESIDE;
  const { low, high } = boundsOf([[x, z], [x + vx * LONGEST_WARNING, z + vz * LONGEST_WARNING]]); // prettier-ignore
  const box = { low: [low[0] - margin, low[1] - margin], high: [high[0] + margin, high[1] + margin] } as const;
  return [{ box, rows: [x, z, vx / speed, vz / speed, ...half, speed, 0] }];
}

const lanesJob: JobDefinition<{ obstacles: readonly Solids[] }> = {
  name: 'lanes of moving solids',
  run: ({ obstacles }) => ({
    table: packNearby(
      obstacles.flatMap(({ solids }) => solids.flatMap(laneOf)),
      BESIDE,
    ),
  }),
};

/**
 * Rules out the velocities that leave the agent in a moving solid's lane when it comes. ORCA's own constraint would have
 * it back away in front of the solid for ever. In a jam these give as those of agents do.
 */
export function giveWayToMoving(
  block: Block,
  planes: HalfPlanes,
  obstacles: readonly Obstacle[],
  context: BuildContext,
): void {
  const lanes = context.job(lanesJob, { obstacles });
  const added = block.variable(int(0));
  forEachListed(block, cellRow(lanes, self.position), MOST_LISTED, (each, row) => {
    const place = lanes.row(row);
    const { x: halfLength, y: halfWidth, z: speed } = lanes.row(row.add(1));
    const heading = new Planar(place.z, place.w);
    const offset = Planar.of(self.position).sub(new Planar(place.x, place.y));
    const own = Planar.of(self.velocity);
    const ahead = offset.dot(heading);
    const closing = speed.sub(own.dot(heading));
    const seconds = ahead.sub(halfLength).sub(self.radius).div(closing).max(0.25);
    const width = halfWidth.add(self.radius.mul(1.5));
    const warning = width.div(self.maxSpeed.mul(0.5)).add(SPARE_SECONDS).min(LONGEST_WARNING);
    // It keeps to the side that it would be on, so one who can cross in time does.
    const foreseen = offset.add(own.mul(seconds)).dot(heading.left());
    const normal = heading.left().mul(foreseen.lt(0).select(float(-1), float(1)));
    const least = width.sub(offset.dot(normal)).div(seconds);
    const applies = ahead.gt(0).and(closing.gt(0)).and(seconds.lt(warning)).and(least.gt(self.maxSpeed.neg()));
    each.when(applies.and(each.get(added).lt(MOST_MOVING)), (keep) => {
      planes.add(keep, { normal, least });
      keep.set(added, keep.get(added).add(1));
    });
  });
}
