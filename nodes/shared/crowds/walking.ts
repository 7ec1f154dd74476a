import { bool, input, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, BuiltInputs, Float, Obstacle, Value, Vec3 } from '../../../src/sdk';
import { arrive, shortOf } from '../routes/arrival';
import { intoWind } from '../routes/course';
import { warnIfOnLevel } from '../routes/on-level';
import { LEADS, TARGETS, TURNINGS, type Turnings } from '../routes/turnings';

/** Walking at v takes RESTING + MOVING × v² watts a kilogram (Guy et al. 2010). */
export const POWER = { resting: 2.23, moving: 1.26 };

/** It slows down over about this many seconds before the goal. */
export const SETTLING = 0.5;

/** The speed that this agent prefers, where a node's is `usual`. */
export function preferredSpeed(usual: Float): Float {
  return self.ownSpeed.ge(0).select(self.ownSpeed, usual.mul(self.vigour));
}

/** Whether a goal comes from a planner, which already heeds the agent's own goal and reports its arrival. */
function isPlanned(goal: Vec3): boolean {
  const behind = new Set<Value>([goal]);
  for (const value of behind) for (const arg of value.args) behind.add(arg);
  return behind.has(self.ownGoal);
}

export const WALKING_INPUTS = {
  goal: input.vector([20, 0, 0], {
    unit: 'm',
    rate: 'agent',
    isPlace: true,
    isVisited: true,
    help: 'It heads straight there.',
  }),
  speed: input.amount(1.33, 'm/s', [0, 4], {
    rate: 'agent',
    isCapped: true,
    help: 'The one it prefers. 1.33 costs a person least for each metre.',
  }),
  within: input.amount(0.5, 'm', [0, 5], { rate: 'agent', help: 'This near, it has arrived.' }),
};

export interface Journey {
  /** Level, from the agent to its goal. */
  readonly offset: Vec3;
  readonly turnings: Turnings;
  readonly speed: Float;
  readonly arrived: Bool;
}

type JourneyInputs = BuiltInputs<typeof WALKING_INPUTS> & { readonly obstacles?: readonly Obstacle[] };

/** Either slip leaves walkers standing at the first wall. */
function warnOfPoorLead({ goal, obstacles = [] }: JourneyInputs, context: BuildContext): void {
  if (TARGETS.has(goal))
    context.warn("A planner's target is the end of its route, so walkers head straight at it. Wire in its waypoint.", {
      input: 'goal',
    });
  if (LEADS.get(goal)?.lacksObstacles && obstacles.length > 0)
    context.warn('The planner has no obstacles, so its routes run into these. Wire them into the planner too.', {
      input: 'obstacles',
    });
}

export function journeyOf(inputs: JourneyInputs, context: BuildContext): Journey {
  const { goal, speed, within } = inputs;
  warnOfPoorLead(inputs, context);
  const isLed = isPlanned(goal);
  const place = (isLed ? goal : self.hasOwnGoal.select(self.ownGoal, goal)).flat();
  const offset = place.sub(self.position.flat());
  const pace = preferredSpeed(speed);
  context.impose({ allowsForDrift: true });
  if (goal.varies === 0) context.show({ kind: 'target', position: goal });
  const turnings = TURNINGS.get(goal) ?? { next: offset, afterThat: offset, isLed: bool(false) };
  const isEnd = LEADS.get(goal)?.isEnd ?? bool(true);
  if (isLed) return { offset, turnings, speed: pace, arrived: offset.length().le(within).and(isEnd) };
  warnIfOnLevel(
    'heads straight for its goal, on any of them. Wire the waypoint of a Level Planner into goal.',
    context,
  );
  const always = { isFinal: bool(true), isLast: bool(true), isReachable: bool(true) };
  const { arrived, berth } = arrive({ goal: place, offset, reach: within, speed: pace, ...always }, context);
  return { offset: shortOf(offset, berth), turnings, speed: pace, arrived };
}

/** The velocity of its own that walks straight to the end of a journey, and stops there. */
export function walkingTo({ offset, speed }: Journey): Vec3 {
  return walkingAt(offset.div(world.timeStep.max(SETTLING)).limit(speed), speed);
}

/** The velocity of its own that makes one over the ground good, where the walker would like to go no faster than `speed`. */
export function walkingAt(velocity: Vec3, speed: Float): Vec3 {
  return intoWind({ velocity, cruise: speed, mask: vec3(1, 0, 1) }).velocity;
}
