import { bool, float, self, type Int, type Job, type Vec3 } from '../../../src/sdk';
import { Planar } from '../crowds/planar';
import { BENDS_AHEAD } from './layout';

/** The sine of the most that it turns from a bend, so that it never circles one. */
const WIDEST = 0.85;

/** The point to walk at: beside the first listed bend that the walker has not got round, or else the point after them. */
export function aimPastBends(routes: Job, row: Int): Vec3 {
  const { x, y, z } = routes.row(row.add(3));
  const here = Planar.of(self.position);
  const offsetTo = (index: number): Planar => Planar.of(routes.row(row.add(4 + index)).xyz).sub(here);
  let toBend = offsetTo(0);
  let gap = float(0);
  let isRound = bool(true);
  for (const [index, own] of [x, y, z].slice(0, BENDS_AHEAD).entries()) {
    const bend = offsetTo(index);
    const next = offsetTo(index + 1);
    const seesNext = bend.cross(next).mul(own).ge(0);
    // Once it is between the two, it may be a little to either side of the line that joins them.
    const isBetween = bend.cross(next).abs().lt(bend.dot(next).neg());
    const passes = seesNext.or(isBetween);
    gap = isRound.and(passes.not()).select(own, gap);
    isRound = isRound.and(passes);
    toBend = Planar.select(isRound, next, toBend);
  }
  const sine = gap.div(toBend.length()).clamp(-WIDEST, WIDEST);
  const cosine = float(1).sub(sine.mul(sine)).sqrt();
  return here.add(toBend.mul(cosine)).add(toBend.left().mul(sine)).atHeight(0);
}
