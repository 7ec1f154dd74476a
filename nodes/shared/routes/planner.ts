import { bool, float, Random, self, vec3, world } from '../../../src/sdk';
import type {
  Bool,
  BuildContext,
  Destination,
  Float,
  Goal,
  Job,
  JobDefinition,
  Obstacle,
  Vec3,
} from '../../../src/sdk';
import { indexSolids } from '../solids/solid-index';
import { meshesAmong } from '../solids/meshes';
import { heed } from '../solids/heeded-solids';
import { preferredSpeed } from '../crowds/walking';
import { quotient, remainder } from '../maths/whole-numbers';
import { arrive, shortOf } from './arrival';
import type { PlannerInputs, PlannerOutputs } from './planner-ports';
import { seesIf, type Sight } from './sight';
import { hasBeenThere, intoWind, runsOut, spiralled, watchProgress } from './course';
import { reportMovement } from './movement';
import { HINDRANCE } from './stranded';
import { LEADS, TARGETS, TURNINGS } from './turnings';

/** An agent slows so as to be this many seconds from a point where it has to stop. */
const BRAKING_SECONDS = 0.5;
/** As shares of its speed: what it keeps through a tight turn, and what it asks for while it waits for a plan. */
const TURNING = 0.25;
const COASTING = 0.8;
/** An agent at a corner that is slower than this share of its speed is being held up, and may give way for a while. */
const HELD_UP = 0.15;
const GIVING_WAY_SECONDS = 1;
/** A line of sight across the world is cut into half as many stretches as this, each with its own list of solids. */
const REACHES_ACROSS = 32;

const noGoalJob: JobDefinition<null> = {
  name: 'no goal',
  run: () => ({
    warning: 'It has no goal, and leads nobody. Wire one in, even where all have their own from Individuals.',
  }),
};

/** What a planner gives while no goal is wired. */
export function withNoGoal(context: BuildContext): PlannerOutputs {
  // An empty table reads zeros, and a job runs only where something reads it.
  const zero = context.job(noGoalJob, null).row(0).xyz;
  const here = self.position.add(zero);
  return { force: zero, velocity: zero, waypoint: here, target: here, arrived: bool(false), unreachable: bool(false) };
}

/** Indexes the obstacles for lines of sight that ask for at most `room`, and makes them solid. `met` are those that it plans round. */
export function solidsInTheWay(
  { obstacles, solid }: PlannerInputs,
  met: readonly Obstacle[],
  room: Float,
  context: BuildContext,
): Sight['solids'] {
  if (obstacles.length === 0) return undefined;
  const reach = world.size.x.max(world.size.z).div(REACHES_ACROSS).max(1).add(room);
  const index = indexSolids(met, reach, context);
  heed(obstacles, solid, context);
  return { index, reach, meshes: meshesAmong(met) };
}

/** Deals the goals to a species' agents in turn, as its spawn regions are. An agent's own goal comes first. */
export function chooseDestination(
  goals: readonly Goal[],
  mask: Vec3,
  context: BuildContext,
): Destination & { readonly height: Float } {
  const distinct = [...new Set(goals)];
  const turn = remainder(self.id, goals.length);
  const rank = quotient(self.id, goals.length);
  const isDealt = self.hasOwnGoal.not();
  const isOwn = distinct.map((goal) =>
    goals.reduce((any, dealt, index) => (dealt === goal ? any.or(turn.eq(index)) : any), bool(false)).and(isDealt),
  );
  const destinations = distinct.map((goal, index) => goal.pursue(context, { rank, isOwn: isOwn[index]! }));
  const own = <Part extends Exclude<keyof Destination, 'settle'>>(part: Part): Destination[Part] =>
    destinations
      .map((destination) => destination[part])
      .reduce((chosen, value, index) => isOwn[index]!.select(value as Float, chosen as Float) as Destination[Part]);
  const centre = isDealt.select(own('centre'), self.ownGoal);
  return {
    centre: centre.mul(mask),
    height: centre.y,
    offset: isDealt.select(own('offset'), vec3(0)).mul(mask),
    radius: own('radius'),
    isLast: own('isLast').or(self.hasOwnGoal),
    isOptional: own('isOptional').and(isDealt),
    settle: (arrived, unreachable) =>
      destinations.forEach(({ settle }, index) => settle(arrived.and(isOwn[index]!), unreachable.and(isOwn[index]!))),
  };
}

/** Over terrain the ground is the floor, which may lie below 0. */
export function isOutsideWorld({ x, y, z }: Vec3, context: BuildContext): Bool {
  if (context.edges === 'open') return bool(false);
  const { size } = world;
  const beyondSide = x.abs().sub(size.x.mul(0.5));
  const beyond = beyondSide.max(z.abs().sub(size.z.mul(0.5))).max(y.sub(size.y));
  return (context.ground ? beyond : beyond.max(y.neg())).gt(0);
}

/** The agent's own spot, or the goal itself where that spot is out of the goal's sight or is not `isFit`. */
export function spotOf({ centre, offset }: Destination, sight: Sight, context: BuildContext, isFit = bool(true)): Vec3 {
  const wanted = centre.add(offset);
  const isApart = offset.dot(offset).gt(0).and(isFit).and(isOutsideWorld(wanted, context).not());
  return seesIf(isApart, sight, centre, wanted).select(wanted, centre);
}

/** What a planner has worked out for an agent on this step. */
interface Guidance {
  /** The live job that plans. It gets reports of each agent's goal and waypoint. */
  readonly job: Job;
  /** 0 along an axis that the planner leaves alone. */
  readonly mask: Vec3;
  readonly destination: Destination;
  readonly spot: Vec3;
  readonly waypoint: Vec3;
  /** Where the route goes next, if the planner knows. */
  readonly afterWaypoint?: Vec3;
  /** Whether the waypoint is the spot. */
  readonly isFinal: Bool;
  /** Whether the route may turn sharply at the waypoint. */
  readonly isCorner: Bool;
  /** Whether there is no waypoint until the next census. */
  readonly isWaiting: Bool;
  readonly unreachable: Bool;
  readonly lacksObstacles?: boolean;
}

/**
 * Two agents that pushed equally hard into a narrow gap would block it for ever, so by chance one backs off. A crowd takes
 * turns instead.
 */
function givesWay(isHeldUp: Bool, context: BuildContext): Bool {
  const left = context.remember('giving way', float(-GIVING_WAY_SECONDS));
  const isChosen = Random.byStep(`${context.key} gives way`).uniform().lt(world.timeStep.div(GIVING_WAY_SECONDS));
  // It then insists for as long, so that it has time to get going again.
  const begins = isHeldUp.and(isChosen).and(left.value.le(-GIVING_WAY_SECONDS));
  left.keep(begins.select(GIVING_WAY_SECONDS, left.value.sub(world.timeStep).max(-GIVING_WAY_SECONDS)));
  return left.value.gt(0);
}

/** Turns a waypoint into a planner's outputs and events. */
export function follow(
  guidance: Guidance,
  inputs: Pick<PlannerInputs, 'speed' | 'weight'>,
  context: BuildContext,
): PlannerOutputs {
  const { job, mask, destination, spot, isFinal, isCorner, isWaiting, unreachable } = guidance;
  const here = self.position.mul(mask);
  const moving = self.velocity.mul(mask);
  const cruise = inputs.speed.gt(0).or(self.ownSpeed.ge(0)).select(preferredSpeed(inputs.speed), self.maxSpeed);
  const reach = destination.radius.max(self.speed.mul(world.timeStep)).max(0.01);
  const { centre, isLast } = destination;
  const approach = { goal: centre, offset: spot.sub(here), reach, speed: cruise, isFinal, isLast };
  const way = unreachable.or(isWaiting).select(approach.offset, guidance.waypoint.sub(here)).unit();
  const { arrived, berth } = arrive({ ...approach, way, isReachable: unreachable.not() }, context);
  const isBerthed = berth.gt(0);
  const onward = isBerthed.select(shortOf(approach.offset, berth), guidance.waypoint.sub(here));
  const offset = unreachable.or(isWaiting).select(vec3(0), onward);
  const distance = offset.length();
  const stops = isFinal.and(isLast).or(isBerthed);
  const slowest = stops.select(0, isCorner.or(isFinal).select(cruise.mul(TURNING), cruise));
  const isHeldUp = isCorner.and(distance.lt(self.size.mul(2))).and(moving.length().lt(cruise.mul(HELD_UP)));
  const braked = distance.div(world.timeStep.max(BRAKING_SECONDS)).clamp(slowest, cruise);
  const speed = givesWay(isHeldUp.and(self.isInCrowd.not()), context).select(cruise.mul(-TURNING), braked);
  const coasts = isWaiting.and(unreachable.not());
  const velocity = coasts.select(moving.mul(COASTING), offset.unit().mul(speed));

  destination.settle(arrived, unreachable);

  const isStranded = unreachable.and(destination.isOptional.not());
  context.event('unreachable', isStranded);
  context.report(job, 'goal', destination.centre, destination.centre);
  context.report(job, 'spot', spot, destination.centre);
  context.report(job, 'waypoint', here.add(offset), here);
  context.report(job, 'isStranded', isStranded.toFloat());

  const isDone = hasBeenThere(arrived.and(destination.isLast), spot.sub(here).length(), cruise, context);
  const isOnItsWay = arrived.or(isDone).or(unreachable).not();
  const course = { velocity, offset, cruise, mask };
  const isRunningOut = runsOut(course, isOnItsWay, context);
  const { velocity: upwind, isSwept } = intoWind(course);
  const { hasMissed, isHeld } = watchProgress(course, { spot, seesSpot: isFinal, isOnItsWay }, context);
  const { velocity: onCourse, isSpiralling } = spiralled(upwind, hasMissed.and(isFinal));
  const steered = isRunningOut.select(moving.unit().mul(cruise), coasts.select(velocity, onCourse));
  const held = isHeld.select(HINDRANCE.held, HINDRANCE.none);
  const hindrance = isSwept.and(arrived.or(unreachable).not()).select(HINDRANCE.wind, held);
  context.report(job, 'hindrance', isOutsideWorld(destination.centre, context).select(HINDRANCE.outside, hindrance));
  reportMovement(job, context);
  const isWindy = self.drift.length().gt(0);
  // The waypoint lies upwind for a rule that heads straight for it, and on the route for one that allows for the wind.
  const isOffCourse = coasts.or(isRunningOut).or(isSpiralling).or(isWindy.and(self.allowsForDrift.not()));
  const lead = isWindy.and(self.allowsForDrift).select(steered.add(self.drift.mul(mask)), steered);
  // Whatever heads for it would brake if it were near, so it is kept a second's travel ahead.
  const waypoint = self.position.add(
    isOffCourse.select(lead, offset.unit().mul(stops.select(distance, distance.max(cruise)))),
  );
  TURNINGS.set(waypoint, {
    next: offset,
    afterThat: guidance.afterWaypoint?.sub(here) ?? offset,
    isLed: isFinal.or(isBerthed).or(unreachable).not(),
  });
  LEADS.set(waypoint, {
    isEnd: stops.and(unreachable.or(isWaiting).not()),
    lacksObstacles: guidance.lacksObstacles === true,
  });
  const target = self.position.add(spot.sub(here));
  TARGETS.add(target);
  return {
    force: steered.sub(moving).mul(inputs.weight.mul(self.mass)),
    velocity: steered,
    waypoint,
    target,
    arrived,
    unreachable,
  };
}
