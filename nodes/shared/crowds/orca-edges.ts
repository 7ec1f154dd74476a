import { bool, float, self, world, type Block, type Bool, type Float, type Job } from '../../../src/sdk';
import { drift, overGround } from './drift';
import { edgesNear, offsetTo, type Corner, type EachEdge, type Edge } from './edge-tree';
import { PARALLEL, shortfall, type HalfPlane, type HalfPlanes } from './half-planes';
import { Planar } from './planar';

export const MOST_EDGES = 24;

const NEVER = 3e38;
/** The cosine between the ways to two edges, below which they lie on different sides. */
const OTHER_SIDE = 0.5;

/** A constraint, where `applies`. Otherwise it is left to the edge next door. */
type OptionalPlane = HalfPlane & { readonly applies: Bool };

/** Rules out the velocities that meet an obstacle within the horizon. An obstacle does not give way, so the agent does it all. It gives the edges within `sight` seconds. */
export function keepOffEdges(block: Block, planes: HalfPlanes, tree: Job, horizon: Float, sight = horizon): EachEdge {
  const rate = float(1).div(horizon);
  const reach = sight.mul(self.maxSpeed.add(drift.length())).add(self.radius);
  const eachEdge = edgesNear(block, tree, Planar.of(self.position), reach, MOST_EDGES);
  eachEdge(block, (each, edge) => {
    const radius = self.radius.add(edge.radius);
    const isHidden = each.variable(bool(false));
    planes.forFirst(each, planes.count(each), (test, plane) => {
      const depth = ({ offset }: Corner): Float => shortfall(plane, offset.mul(rate)).sub(radius.mul(rate));
      test.set(isHidden, test.get(isHidden).or(depth(edge.start).min(depth(edge.end)).ge(-PARALLEL)));
    });
    each.when(each.get(isHidden).not(), (seen) => {
      const plane = constraintOf(edge, radius, rate);
      seen.when(plane.applies, (keep) => planes.add(keep, plane));
    });
  });
  return eachEdge;
}

/** An edge that leaves a side to its neighbour can let a long stride slip through. This cuts such a stride short. */
export function shortOfEdges(block: Block, eachEdge: EachEdge, velocity: Planar): Planar {
  const stride = velocity.mul(world.timeStep);
  const fraction = block.variable(float(1));
  eachEdge(block, (each, { start, end, direction }) => {
    const gap = direction.cross(start.offset);
    const closing = direction.cross(stride);
    const isBetweenEnds = stride.cross(start.offset).mul(stride.cross(end.offset)).le(0);
    const crosses = closing.ge(gap).and(closing.gt(0)).and(isBetweenEnds);
    each.set(fraction, crosses.select(gap.sub(self.radius).max(0).div(closing), 1).min(each.get(fraction)));
  });
  return velocity.mul(block.get(fraction));
}

/** Whether two of the nearby edges face the agent from clearly different sides, as in a door. False unless it `matters`. */
export function isBetweenEdges(block: Block, eachEdge: EachEdge, matters: Bool): Bool {
  const first = Planar.variable(block, Planar.zero);
  const isBetween = block.variable(bool(false));
  const visit = (each: Block, edge: Edge): void => {
    const towards = offsetTo(edge).unit();
    const nearest = first.get(each);
    const isFirst = nearest.squared().eq(0);
    each.set(isBetween, each.get(isBetween).or(isFirst.not().and(towards.dot(nearest).lt(OTHER_SIDE))));
    first.set(each, Planar.select(isFirst, towards, nearest));
  };
  block.when(matters, (look) => eachEdge(look, visit));
  return block.get(isBetween);
}

function either(condition: Bool, first: OptionalPlane, second: OptionalPlane): OptionalPlane {
  return {
    normal: Planar.select(condition, first.normal, second.normal),
    least: condition.select(first.least, second.least),
    applies: condition.select(first.applies, second.applies),
  };
}

function constraintOf(edge: Edge, radius: Float, rate: Float): OptionalPlane {
  const { start, end, direction, after } = edge;
  const isBeforeStart = start.offset.dot(direction).gt(0).or(edge.radius.gt(0));
  const isPastEnd = end.offset.dot(direction).lt(0);
  const isInLine = direction.cross(start.offset).abs().le(radius);
  const corner = Planar.select(isPastEnd, end.offset, start.offset);
  const isAtCorner = isBeforeStart.or(isPastEnd);
  const touches = isAtCorner.select(corner.squared().le(radius.mul(radius)), isInLine);
  const goNoDeeper = {
    normal: Planar.select(isAtCorner, corner.unit().neg(), direction.right()),
    least: float(0),
    applies: isPastEnd.select(end.isConvex.and(end.offset.cross(after).ge(0)), isBeforeStart.not().or(start.isConvex)),
  };
  const onlyStart = isInLine.and(isBeforeStart);
  return either(touches, goNoDeeper, outsideShadow(edge, onlyStart, isInLine.and(isPastEnd), radius, rate));
}

/** One end of an edge's shadow: its round cap, and the flank that runs away from it. */
interface Side {
  readonly fromTip: Planar;
  readonly isBeside: Bool;
  readonly touching: (normal: Planar, applies: Bool) => OptionalPlane;
  readonly distance: Float;
  readonly flank: OptionalPlane;
  readonly cap: OptionalPlane;
}

/**
 * The velocities that reach the edge in time are its shadow from the origin: the edge widened by the radius and scaled by
 * the rate, with a side running away from each end. The constraint touches that shadow nearest to the present velocity.
 * Seen end on, one corner casts all of it.
 */
function outsideShadow(edge: Edge, onlyStart: Bool, onlyEnd: Bool, radius: Float, rate: Float): OptionalPlane {
  const { start, end, before, direction, after } = edge;
  const pick = (isEnd: Bool): Corner => ({
    offset: Planar.select(isEnd, end.offset, start.offset),
    isConvex: isEnd.select(end.isConvex, start.isConvex),
  });
  const isEndOn = onlyStart.or(onlyEnd);
  const isRound = edge.radius.gt(0);
  const sideOf = (corner: Corner, sign: 1 | -1, onwards: Planar, adjoining: Planar): Side => {
    const ray = Planar.select(corner.isConvex, corner.offset.tangent(radius.mul(sign)), onwards);
    // A side that would cut into the adjoining edge is that edge's to guard.
    const isForeign = corner.isConvex.and(isRound.not()).and(ray.cross(adjoining).mul(sign).ge(0));
    const way = Planar.select(isForeign, adjoining, ray);
    const tip = corner.offset.mul(rate);
    const fromTip = overGround(Planar.of(self.velocity)).sub(tip);
    const isBeside = fromTip.dot(way).ge(0);
    const touching = (normal: Planar, applies: Bool): OptionalPlane => ({
      normal,
      least: normal.dot(tip).add(radius.mul(rate)),
      applies,
    });
    return {
      fromTip,
      isBeside,
      touching,
      distance: isBeside.select(fromTip.cross(way).abs(), NEVER),
      flank: touching(way.left().mul(sign), isForeign.not()),
      cap: touching(fromTip.unit(), bool(true)),
    };
  };
  const left = sideOf(pick(onlyEnd), 1, direction.neg(), Planar.select(onlyEnd, direction, before).neg());
  const right = sideOf(pick(onlyStart.not()), -1, direction, Planar.select(onlyStart, direction, after));

  const isOffLeft = isEndOn.not().and(left.fromTip.dot(direction).lt(0));
  const isOffRight = isEndOn.not().and(right.fromTip.dot(direction).gt(0));
  const toFront = isEndOn.or(isOffLeft).or(isOffRight).select(NEVER, left.fromTip.cross(direction).abs());
  const flank = either(left.distance.le(right.distance), left.flank, right.flank);
  const front = left.touching(direction.right(), bool(true));
  const straight = either(toFront.le(left.distance.min(right.distance)), front, flank);
  const isAtLeftCap = left.isBeside.not().and(isOffLeft.or(isEndOn.and(right.isBeside.not())));
  const nearest = either(isAtLeftCap, left.cap, either(isOffRight.and(right.isBeside.not()), right.cap, straight));
  return { ...nearest, applies: nearest.applies.and(isEndOn.not().or(pick(onlyEnd).isConvex)) };
}
