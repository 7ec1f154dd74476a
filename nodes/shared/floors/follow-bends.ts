import { bool, float, Random, self, type Float, type Int, type Job, type Vec3 } from '../../../src/sdk';
import { Planar } from '../crowds/planar';
import { BENDS_AHEAD } from './layout';

/** In a walker's radii: the least gap that it leaves at a bend, and the most that it adds by chance. */
const LEAST_GAP = 0.4;
const FURTHER_GAP = 1.2;
/** It takes no more than this share of the room at a bend. */
const ROOM_SHARE = 0.4;
/** The sine of the most that it turns from a bend, so that it never circles one. */
const WIDEST = 0.7;

/** The point to walk at: beside the first listed bend that the walker has not got round, or else the point after them. */
export function aimPastBends(routes: Job, row: Int, key: string): Vec3 {
  const count = routes.row(row).z;
  const { x, y, z } = routes.row(row.add(3));
  const rooms = [x, y, z];
  const here = Planar.of(self.position);
  const points = Array.from({ length: BENDS_AHEAD + 1 }, (_, index) =>
    Planar.of(routes.row(row.add(4 + index)).xyz).sub(here),
  );
  let toBend = points[0]!;
  let room = float(0);
  let isRound = bool(true);
  for (let index = 0; index < BENDS_AHEAD; index++) {
    const [bend, next] = [points[index]!, points[index + 1]!];
    const own = count.gt(index).select(rooms[index]!, 0);
    const seesNext = bend.cross(next).mul(own).ge(0);
    // Beyond the bend, the line of sight to it says nothing.
    const isBeyond = bend
      .dot(next.sub(bend))
      .lt(0)
      .and(bend.cross(next).abs().lt(bend.dot(next).neg()));
    room = isRound.select(own, room);
    isRound = isRound.and(seesNext.or(isBeyond));
    toBend = Planar.select(isRound, next, toBend);
  }
  const wanted = self.radius.mul(Random.byAgent(`${key} gap`).uniform().mul(FURTHER_GAP).add(LEAST_GAP));
  const gap = isRound.select(0, wanted.min(room.abs().mul(ROOM_SHARE)));
  return here.add(beside(toBend, gap, room)).atHeight(0);
}

function beside(offset: Planar, gap: Float, side: Float): Planar {
  const sine = gap.div(offset.length()).min(WIDEST);
  const cosine = float(1).sub(sine.mul(sine)).sqrt();
  return offset.mul(cosine).add(offset.left().mul(side.gt(0).select(sine, sine.neg())));
}
