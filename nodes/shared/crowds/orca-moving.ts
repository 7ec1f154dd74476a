import { float, int, self } from '../../../src/sdk';
import type { Block, Float, Job } from '../../../src/sdk';
import { cellRow, forEachListed } from '../maths/cell-lists';
import { isInWay } from '../solids/own-storey';
import { MOST_LISTED } from '../solids/solid-index';
import { overGround } from './drift';
import { offsetTo, type EachEdge } from './edge-tree';
import type { HalfPlanes } from './half-planes';
import { LANE_ROWS, LONGEST_WARNING } from './lanes';
import { Planar } from './planar';

/** Of edges, and as many of lanes. */
export const MOST_MOVING = 4;
/** An agent starts to leave the lane this many seconds before it would have to at half its top speed. */
const SPARE_SECONDS = 1.5;
/** One who goes ahead of a solid at less than this many times its speed is in its way. */
const OUTPACING = 1.25;
/** In radii, between a walker and an edge that it backs away from. */
const CLEARANCE = 0.25;
/** An agent that would need more than this share of its top speed to back away can only step aside. */
const FASTEST_RETREAT = 0.9;

/** Rules out the velocities with which a moving edge would catch the agent up within the horizon. */
export function backAwayFromMoving(block: Block, planes: HalfPlanes, eachEdge: EachEdge, horizon: Float): void {
  const first = planes.count(block);
  eachEdge(block, (each, edge) => {
    each.when(edge.velocity.squared().gt(0).and(planes.count(each).sub(first).lt(MOST_MOVING)), (moving) => {
      const offset = offsetTo(edge);
      const normal = offset.unit().neg();
      const gap = offset
        .length()
        .sub(edge.radius)
        .sub(self.radius.mul(1 + CLEARANCE));
      const least = normal.dot(edge.velocity).sub(gap.div(horizon));
      const comes = normal
        .dot(edge.velocity)
        .gt(0)
        .and(least.lt(self.maxSpeed.mul(FASTEST_RETREAT)));
      moving.when(comes, (keep) => planes.add(keep, { normal, least }));
    });
  });
}

/**
 * Rules out the velocities that leave the agent in a moving solid's lane when it comes. Backing away alone would keep
 * it in front of the solid for ever. In a jam these give as those of agents do.
 */
export function leaveLanes(block: Block, planes: HalfPlanes, lanes: Job): void {
  const added = block.variable(int(0));
  const visit: Parameters<typeof forEachListed>[3] = (each, row) => {
    const place = lanes.row(row);
    const { x: halfLength, y: halfWidth, z: speed } = lanes.row(row.add(1));
    const { x: bottom, y: top } = lanes.row(row.add(2));
    const heading = new Planar(place.z, place.w);
    const offset = Planar.of(self.position).sub(new Planar(place.x, place.y));
    const own = overGround(Planar.of(self.velocity));
    const ahead = offset.dot(heading);
    const closing = speed.mul(OUTPACING).sub(own.dot(heading));
    const seconds = ahead.sub(halfLength).sub(self.radius).div(closing).max(0.25);
    const width = halfWidth.add(self.radius.mul(1.5));
    const warning = width.div(self.maxSpeed.mul(0.5)).add(SPARE_SECONDS).min(LONGEST_WARNING);
    // It keeps to the side that it would be on, so one who can cross in time does.
    const foreseen = offset.add(own.mul(seconds)).dot(heading.left());
    const normal = heading.left().mul(foreseen.lt(0).select(float(-1), float(1)));
    const least = width.sub(offset.dot(normal)).div(seconds);
    const applies = ahead.gt(0).and(closing.gt(0)).and(seconds.lt(warning)).and(least.gt(self.maxSpeed.neg()));
    each.when(applies.and(isInWay(bottom, top)).and(each.get(added).lt(MOST_MOVING)), (keep) => {
      planes.add(keep, { normal, least });
      keep.set(added, keep.get(added).add(1));
    });
  };
  forEachListed(block, cellRow(lanes, self.position), MOST_LISTED, visit, LANE_ROWS);
}
