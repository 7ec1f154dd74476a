import { bool, ORDER, procedure, self, world } from '../../../src/sdk';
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
export function orderedVelocity(): Vec3 {
  return velocityAlong(self.orderedGoal.sub(self.position).mul(self.freedom), self.maxSpeed);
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
  const reach = self.size.max(LEAST_REACH).max(self.minSpeed.mul(SETTLING));
  const stride = self.velocity.mul(world.timeStep);
  const arrives = state.value.eq(ORDER.given).and(offset.dot(offset).le(reach.mul(reach).max(stride.dot(stride))));
  state.keep(arrives.select(ORDER.done, state.value));
  context.count('arrived', arrives);
  if (read.has(self.orderedGoal)) return { traits, steer: asItIs };

  // In a branch, since few agents have an order.
  const steer = (total: Vec3): Vec3 =>
    procedure((block) => {
      const force = block.variable(total);
      const left = block.variable(offset);
      block.when(hasOrder, (own) => own.set(force, forceAlong(own.get(left), own.get(force), maxForce)));
      return { force: block.get(force) };
    }).force;
  return { traits, steer };
}

/** The other rules still take it round things, but cannot hold it back. */
function forceAlong(offset: Vec3, others: Vec3, maxForce: Float): Vec3 {
  const canStopFrom = maxForce.gt(0).select(maxForce.div(self.mass).mul(offset.length()).sqrt(), self.maxSpeed);
  const wanted = velocityAlong(offset, self.maxSpeed.min(canStopFrom));
  const stiffness = self.mass.div(world.timeStep.max(SETTLING / 2));
  const pull = wanted.sub(self.velocity.mul(self.freedom)).mul(stiffness);
  const way = offset.unit();
  const aside = others.sub(way.mul(others.dot(way)));
  return pull.add(self.isSwerving.select(aside, aside.limit(wanted.length().mul(stiffness).mul(LEEWAY))));
}

function velocityAlong(offset: Vec3, speed: Float): Vec3 {
  return offset.div(world.timeStep.max(SETTLING)).limit(speed);
}
