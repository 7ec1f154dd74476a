import { bool, ORDER, self, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { valuesBehind } from '../maths/values-behind';

/** It slows down over about this many seconds before the goal, and takes half as long to change its velocity. */
const SETTLING = 0.5;
/** The rest of its steering may add this share of its speed, to one side. */
const LEEWAY = 0.7;
/** In metres, for a small body. */
const LEAST_REACH = 0.5;

interface Orders {
  readonly traits: Record<'ownGoal' | 'orderedGoal', Vec3> & Record<'hasOwnGoal' | 'hasOrder', Bool>;
  /** What the sum of the steering comes to. */
  readonly steer: (total: Vec3) => Vec3;
}

/** Straight to where a game has sent the agent, and to a stop there. */
export function orderedVelocity(speed: Float = self.maxSpeed): Vec3 {
  return self.orderedGoal.sub(self.position).mul(self.freedom).div(world.timeStep.max(SETTLING)).limit(speed);
}

/** A game's order stands in for the agent's own goal. Where no rule leads there, the species does so itself. */
export function ordersOf(
  { steering, maxForce }: { readonly steering: readonly Vec3[]; readonly maxForce: Float },
  { ownGoal, hasOwnGoal }: { readonly ownGoal: Vec3; readonly hasOwnGoal: Bool },
  context: BuildContext,
): Orders {
  const asItIs = (total: Vec3): Vec3 => total;
  if (!context.isInGame)
    return { traits: { ownGoal, hasOwnGoal, orderedGoal: self.position, hasOrder: bool(false) }, steer: asItIs };
  const { goal, state } = context.order();
  const hasOrder = state.value.gt(ORDER.none);
  const traits = {
    ownGoal: hasOrder.select(goal, ownGoal),
    hasOwnGoal: hasOrder.or(hasOwnGoal),
    orderedGoal: hasOrder.select(goal, self.position),
    hasOrder,
  };
  const read = valuesBehind(steering);
  if (read.has(self.ownGoal)) return { traits, steer: asItIs };

  const offset = goal.sub(self.position).mul(self.freedom);
  const distance = offset.length();
  const reach = self.size.max(LEAST_REACH).max(self.minSpeed.mul(SETTLING)).max(self.speed.mul(world.timeStep));
  const arrives = state.value.eq(ORDER.given).and(distance.le(reach));
  state.keep(arrives.select(ORDER.done, state.value));
  context.count('arrived', arrives);
  if (read.has(self.orderedGoal)) return { traits, steer: asItIs };

  const canStopFrom = maxForce.gt(0).select(maxForce.div(self.mass).mul(distance).sqrt(), self.maxSpeed);
  const wanted = orderedVelocity(self.maxSpeed.min(canStopFrom));
  const stiffness = self.mass.div(world.timeStep.max(SETTLING / 2));
  const pull = wanted.sub(self.velocity.mul(self.freedom)).mul(stiffness);
  const way = offset.unit();
  return {
    traits,
    steer(total) {
      // The other rules still take it round things, but cannot hold it back.
      const aside = total.sub(way.mul(total.dot(way)));
      const allowed = self.isSwerving.select(aside, aside.limit(wanted.length().mul(stiffness).mul(LEEWAY)));
      return hasOrder.select(pull.add(allowed), total);
    },
  };
}
