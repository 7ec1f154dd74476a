import { float, RESTING_SHARE, self, vec3, VERTICAL_WEIGHT, wakingPaceOf, world } from '../../../src/sdk';
import type { BODIES, Float, Vec3 } from '../../../src/sdk';

export const GRAVITY = 9.81;
const MAX_BANK = 1.1;
const BANK_SECONDS = 0.25;
const AT_REST = 1e-4;
/** In body lengths: how far a model travels while it swings most of the way to a new heading. */
const SWING_DISTANCE = 0.15;
/** In body lengths a second: going backwards faster than this turns a model round at once. */
const BACKING = 0.3;

type Facing = { facingX: Float; facingZ: Float };

/** The level unit vector to the right of a level heading. */
export function rightOf(facing: Vec3): Vec3 {
  return vec3(facing.z.neg(), 0, facing.x);
}

/** The two unit vectors across an agent's heading, as they would be with its wings level. */
export function levelWings(): { right: Vec3; up: Vec3 } {
  const level = rightOf(self.facing);
  const right = level.sub(self.heading.mul(level.dot(self.heading))).unit();
  return { right, up: right.cross(self.heading) };
}

/** The unit vector across the heading that leans most towards a direction. Head on, everyone keeps to their right. */
export function sidewaysTo(direction: Vec3): Vec3 {
  const { heading, facing } = self;
  const across = direction.sub(heading.mul(direction.dot(heading)));
  return across.add(rightOf(facing).mul(0.01)).unit();
}

export function firstFacing(): Facing {
  const level = self.velocity.flat();
  const isMoving = level.length().gt(AT_REST);
  const facing = isMoving.select(level.unit(), vec3(1, 0, 0));
  return { facingX: facing.x, facingZ: facing.z };
}

/** A model swings to its velocity as it travels, so that one at rest or being jostled keeps its heading. */
export function nextFacing(velocity: Vec3): Facing {
  const level = velocity.flat();
  const isBacking = level.dot(self.facing).lt(self.size.mul(-BACKING));
  const swing = self.size.mul(SWING_DISTANCE).div(world.timeStep);
  const inertia = isBacking.select(0, swing.max(self.size.mul(2 * BACKING)));
  const facing = self.facing.mul(inertia).add(level).unit();
  return { facingX: facing.x, facingZ: facing.z };
}

/** Leans into a turn as far as would balance it, and eases there so that jitter does not show. */
export function nextBank(changeOfVelocity: Vec3): Float {
  const lean = changeOfVelocity.dot(rightOf(self.facing));
  const balanced = lean.div(lean.abs().add(world.timeStep.mul(GRAVITY))).mul(MAX_BANK);
  return self.bank.mix(balanced, world.timeStep.div(BANK_SECONDS).min(1));
}

/** A stride follows the distance walked. Wings and tails beat faster with speed, and stop when the body is at rest. */
export function nextPhase(velocity: Vec3, body: (typeof BODIES)[number], isWalking: boolean): Float {
  const lengthsASecond = velocity.length().div(self.size);
  const pace = velocity
    .mul(vec3(1, VERTICAL_WEIGHT, 1))
    .length()
    .div(self.size.mul(wakingPaceOf(body)));
  const awake = pace
    .sub(RESTING_SHARE)
    .div(1 - RESTING_SHARE)
    .saturate();
  const beats = isWalking ? lengthsASecond.mul(1.2) : float(1.2).add(lengthsASecond.mul(0.25)).min(8).mul(awake);
  return self.phase.add(beats.mul(world.timeStep).min(0.5)).fract();
}
