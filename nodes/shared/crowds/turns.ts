import { bool, float, neighbourIn, neighbourValue, Random, self, vec3, world } from '../../../src/sdk';
import type { Block, Bool, BuildContext, Float, NeighbourSet, Vec3 } from '../../../src/sdk';
import { MUCH_LARGER } from '../agents/bodies';
import { Planar } from './planar';

// ORCA alone lets two walkers who face each other in a door stand there for good. Here one who has been held up claims
// the way ahead, and the longest wait wins. Whoever stands in that way backs off, and passes the claim on to those behind.
// Walkers who go the same way share their longest wait, with most for the foremost, so that a whole file has its turn.
// In the open, where lanes form by themselves, only those who are standing about heed a claim, until it is pressing.
// A claim is a vector. Its y is the wait, and on the map it is the way, one longer for each time that it was passed on.

/** A walker that makes less than this share of the speed that it wants is held up. */
const HELD_UP = 0.2;
/** One that has arrived, or wants less than this share of its top speed, is content to stand. */
const CONTENT = 0.02;
/** In radii: a free walk of this length ends a wait. */
const CLEAR = 12;
/** The way that is claimed, in the summed radii of the two: how far it runs, and how far to each side. */
export const CLAIM_LENGTH = 2.5;
const CLAIM_WIDTH = 2;
/** A claim could otherwise go round a ring of walkers for ever. */
const MOST_PASSES = 12;
/** The seconds of a wait that are lost when it is passed on, lost to a follower, and gained by one in front. */
const PASSED_ON = 0.01;
const BEHIND = 0.35;
const IN_FRONT = 0.2;
/** Two directions with at least this cosine are the same way. */
export const SAME_WAY = 0.6;
/** Backing off is this much more away from the claimant than along its way, and a little to the left of that. */
const AWAY = 2;
const LEFTWARDS = 0.1;
/** Added to a wait to make its claim pressing: twice in a narrow place, and once after a long stop in the open. */
const PRESSING = 1000;
const PATIENCE_IN_THE_OPEN = 10;
/** In seconds. Those who look further ahead slow down for longer without being stuck. */
const USUAL_HORIZON = 1.5;
/** A pressing claim that gets nowhere for this many seconds, or up to twice as many, is dropped. */
const LONGEST_TRY = 5;

/** What a walker has heard from its neighbours on this step. */
export type Heard = {
  /** The strongest claim on the place where it stands, as it would pass that on. */
  readonly demand: Vec3;
  /** The wait that it may take over from those who go its way. */
  readonly shared: Float;
  /** Whether someone is backing off in front of it. */
  readonly isLetThrough: Bool;
};

export interface Listener {
  /** For the body of a loop over the neighbours. */
  readonly hear: (visit: Block) => void;
  /** For after that loop. */
  readonly heard: () => Heard;
}

/** How a kind of walker gives way. */
export interface Manners {
  readonly topSpeed: Float;
  /** Whether it takes any notice of a claim, given the cosine between the claimant's way and its own. */
  readonly heeds: (cosine: Float) => Bool;
  /** It backs off only where the cosine between the way that it is pushed and its own is under this. */
  readonly yieldsBelow: number;
}

export interface Turns {
  readonly hasClaim: Bool;
  readonly givesWay: Bool;
  /** The velocity that it wants while it gives way. */
  readonly retreat: Planar;
  listen(block: Block, set: NeighbourSet): Listener;
  /** Tells it the velocity that it got. */
  keep(velocity: Planar, isInNarrows: Bool, heard: Heard): void;
}

/** `wanted` is the velocity that the walker would take if it were alone. All velocities here are over the ground. */
export function takeTurns(
  wanted: Planar,
  patience: Float,
  horizon: Float,
  context: BuildContext,
  { yieldsBelow, heeds, topSpeed }: Manners,
): Turns {
  const waited = context.remember('waited', float(0));
  const walked = context.remember('walked freely', float(0));
  const tried = context.remember('tried in vain', float(0));
  const claim = context.remember('claim', vec3(0));
  const jostled = context.remember('jostled', float(0));
  context.impose({ claim: claim.value, isJostled: jostled.value.gt(0) });
  const way = wanted.unit();
  const speed = wanted.length();
  const isContent = speed.le(self.maxSpeed.mul(CONTENT)).or(self.hasArrived);
  const hasClaim = waited.value.gt(patience);
  const givesWay = isPassedOn(claim.value);
  const back = Planar.of(claim.value).unit();
  const random = Random.byAgent(`${context.key} turns`);

  const keep: Turns['keep'] = (velocity, isInNarrows, { demand, shared, isLetThrough }) => {
    const progress = velocity.dot(way);
    const isHeldUp = isContent.not().and(givesWay.or(progress.lt(speed.mul(HELD_UP))));
    const stride = isContent.select(self.maxSpeed, progress).mul(world.timeStep);
    const nowWalked = isHeldUp.or(isLetThrough).or(hasClaim.not()).select(0, walked.value.add(stride));
    const inVain = tried.value.add(isHeldUp.select(world.timeStep, world.timeStep.neg())).max(0);
    const nowTried = hasClaim.and(givesWay.not()).select(inVain, 0);
    const isPressing = waited.value.ge(PRESSING);
    const isStuck = nowTried.gt(patience.mul(PATIENCE_IN_THE_OPEN).mul(horizon.div(USUAL_HORIZON).max(1)));
    const urgency = isInNarrows.and(isHeldUp).select(PRESSING * 2, isStuck.select(PRESSING, 0));
    const givesUp = isPressing.and(nowTried.gt(random.uniform().add(1).mul(LONGEST_TRY)));
    const isThrough = hasClaim.select(nowWalked.gt(self.radius.mul(CLEAR)), isHeldUp.not());
    const isOver = isThrough.or(givesUp).or(patience.le(0));

    // Those who are stopped on the same step must not have equal claims.
    const begun = waited.value.gt(0).select(waited.value, random.fork(1).uniform().mul(world.timeStep));
    const raised = begun.lt(urgency).select(begun.add(PRESSING), begun);
    const wait = isOver.select(0, hasClaim.select(raised.max(shared), begun).add(world.timeStep));
    const own = wait.gt(patience).and(isContent.not()).select(way.atHeight(wait), vec3(0));
    const isInTheWay = isContent.or(demand.y.ge(PRESSING).and(Planar.of(demand).unit().dot(way).lt(yieldsBelow)));
    jostled.keep(progress.le(0).and(velocity.squared().gt(0)).toFloat());
    waited.keep(wait);
    walked.keep(nowWalked);
    tried.keep(isPressing.not().and(wait.ge(PRESSING)).select(0, nowTried));
    claim.keep(isInTheWay.and(demand.y.gt(own.y)).and(patience.gt(0)).select(demand, own));
  };
  return {
    hasClaim,
    givesWay,
    retreat: back.add(back.left().mul(LEFTWARDS)).mul(speed.max(topSpeed.mul(0.5))),
    listen: (block, set) => listenTo(set, way, (theirs) => isContent.or(heeds(theirs.dot(way))), block),
    keep,
  };
}

/** Whether a walker with this claim is backing off for another. */
function isPassedOn(claim: Vec3): Bool {
  return Planar.of(claim).squared().gt(2);
}

function listenTo(set: NeighbourSet, way: Planar, heeds: (theirWay: Planar) => Bool, block: Block): Listener {
  const demand = block.variable(vec3(0));
  const whose = block.variable(float(0));
  const shared = block.variable(float(0));
  const isLetThrough = block.variable(bool(false));
  const other = neighbourIn(set);
  const claim = neighbourValue(set, self.claim);
  const theirRadius = neighbourValue(set, self.radius);
  const radii = self.radius.add(theirRadius);
  const fromThem = Planar.of(other.offset).neg();
  const hear = (near: Block): void => {
    const theirWay = Planar.of(claim).unit();
    const passes = Planar.of(claim).length();
    const isAhead = theirWay.dot(fromThem).gt(0);
    const isClaimed = isAhead.and(theirWay.cross(fromThem).abs().lt(radii.mul(CLAIM_WIDTH))).and(heeds(theirWay));
    // It was made on the step before.
    const asMade = claim.y.add(world.timeStep).sub(PASSED_ON);
    // The small have far less to go to get out of the way, so the large yield to them only when standing about.
    const fromSmall = self.radius.gt(theirRadius.mul(MUCH_LARGER)).select(PASSED_ON, asMade);
    const wait = theirRadius.gt(self.radius.mul(MUCH_LARGER)).select(asMade.add(PRESSING), fromSmall);
    const best = near.get(demand).y;
    const isStronger = wait.gt(best).or(wait.eq(best).and(other.id.lt(near.get(whose))));
    near.when(isClaimed.and(isStronger).and(passes.lt(MOST_PASSES + 0.5)), (stronger) => {
      stronger.set(demand, theirWay.add(fromThem.unit().mul(AWAY)).unit().mul(passes.add(1)).atHeight(wait));
      stronger.set(whose, other.id);
    });
    const isBehind = fromThem.dot(way).lt(0);
    const isAlong = theirWay
      .dot(way)
      .gt(SAME_WAY)
      .and(isPassedOn(claim).not())
      .and(claim.y.ge(PRESSING * 2));
    const inFile = isAhead.select(isBehind.select(0, claim.y.add(IN_FRONT)), isBehind.select(claim.y.sub(BEHIND), 0));
    near.set(shared, isAlong.select(inFile, 0).max(near.get(shared)));
    near.set(isLetThrough, near.get(isLetThrough).or(isPassedOn(claim).and(isBehind)));
  };
  return {
    hear: (visit) => visit.when(claim.y.gt(0).and(fromThem.length().lt(radii.mul(CLAIM_LENGTH))), hear),
    heard: () => ({ demand: block.get(demand), shared: block.get(shared), isLetThrough: block.get(isLetThrough) }),
  };
}
