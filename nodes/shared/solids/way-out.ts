import { bool, float, procedure, self, vec3, type Block, type Bool, type Vec3 } from '../../../src/sdk';
import type { EachHeeded } from './heeded-solids';
import { FAR } from './kernel-solid';
import { skinOfAgent } from './solid-stop';

const LEVEL_WAYS = 32;
/** The one that it is given, the level ones, up and down. */
const WAYS = LEVEL_WAYS + 3;
const MOST_SOLIDS_PASSED = 256;
/** Multiplies the length of a way that is taken only where there is no other. */
const LAST_RESORT = 1e6;

export function isInSolid(eachSolid: EachHeeded, point: Vec3): Bool {
  return procedure((block) => {
    const isInside = block.variable(bool(false));
    eachSolid(block, point, float(0), (each, { surfaceFrom }) =>
      each.set(isInside, each.get(isInside).or(surfaceFrom(point).distance.lt(0))),
    );
    return { isInside: block.get(isInside) };
  }).isInside;
}

/**
 * The nearest free point to one inside some solids, which may overlap. It follows a fan of straight ways, each as far as
 * its first gap. A way is a last resort if it ends where `isOutOfBounds`, or if it enters an obstacle that the agent is
 * not in already: whoever is caught between a cart and a wall must not come out behind the wall.
 */
export function wayOut(
  block: Block,
  eachSolid: EachHeeded,
  from: Vec3,
  firstWay: Vec3,
  isOutOfBounds: (point: Vec3) => Bool,
): Vec3 {
  // Enough to be past a surface, however the coordinates round.
  const past = skinOfAgent().mul(0.02).max(from.length().mul(1e-6));
  const best = block.variable(from);
  const least = block.variable(float(FAR));
  const startsInPiece = block.variable(bool(false));
  block.repeat(
    self.freedom.y
      .eq(0)
      .select(WAYS - 2, WAYS)
      .toInt(),
    WAYS,
    (way, index) => {
      const angle = index.toFloat().mul((2 * Math.PI) / LEVEL_WAYS);
      const upright = vec3(0, index.eq(WAYS - 1).select(-1, 1), 0);
      const direction = index
        .eq(0)
        .select(firstWay, index.gt(LEVEL_WAYS).select(upright, vec3(angle.cos(), 0, angle.sin())));
      const length = way.variable(float(0));
      const penalty = way.variable(float(1));
      way.repeat(MOST_SOLIDS_PASSED, MOST_SOLIDS_PASSED, (leg, passed) => {
        const point = from.add(direction.mul(leg.get(length)));
        const stride = leg.variable(float(0));
        const isOwn = leg.variable(bool(false));
        eachSolid(leg, point, float(0), (each, { surfaceFrom, exitFrom }, isPiece) =>
          each.when(surfaceFrom(point).distance.lt(0), (inside) => {
            inside.set(stride, inside.get(stride).max(exitFrom(point, direction).max(0).add(past)));
            inside.set(startsInPiece, inside.get(startsInPiece).or(isPiece.and(passed.eq(0))));
            inside.set(
              isOwn,
              inside
                .get(isOwn)
                .or(passed.eq(0))
                .or(isPiece.and(inside.get(startsInPiece))),
            );
          }),
        );
        const isFree = leg.get(stride).eq(0);
        const isLastResort = isFree.select(isOutOfBounds(point), leg.get(isOwn).not());
        leg.set(penalty, isLastResort.select(LAST_RESORT, leg.get(penalty)));
        leg.set(length, leg.get(length).add(leg.get(stride)));
        const cost = leg.get(length).mul(leg.get(penalty));
        // A later way must be clearly shorter, so that rounding does not choose between two that are as long.
        const isBest = cost.lt(leg.get(least).mul(0.999));
        leg.set(best, isFree.and(isBest).select(point, leg.get(best)));
        leg.set(least, isFree.and(isBest).select(cost, leg.get(least)));
        leg.breakIf(isFree.or(isBest.not()));
      });
    },
  );
  return block.get(best);
}
