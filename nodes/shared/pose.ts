import { float, self, vec3, world, type Float, type Vec3 } from '../../src/sdk';

const GRAVITY = 9.81;
const MAX_BANK = 1.1;
const BANK_SECONDS = 0.25;
const AT_REST = 1e-4;

/** Where a model faces: the level part of its velocity, or the way it faced before when it has none. */
export function facingOf(velocity: Vec3, before: Vec3): { facingX: Float; facingZ: Float } {
  const level = velocity.flat();
  const facing = level.length().gt(AT_REST).select(level.unit(), before);
  return { facingX: facing.x, facingZ: facing.z };
}

/** Leans into a turn as far as would balance it, and eases there so that jitter does not show. */
export function nextBank(acceleration: Vec3): Float {
  const right = vec3(self.facing.z.neg(), 0, self.facing.x);
  const lean = acceleration.dot(right).div(GRAVITY);
  const balanced = lean.div(lean.abs().add(1)).mul(MAX_BANK);
  return self.bank.mix(balanced, world.timeStep.div(BANK_SECONDS).min(1));
}

/** A stride follows the distance walked, and stops with it. Wings and tails beat even when hovering. */
export function nextPhase(speed: Float, isWalking: boolean): Float {
  const lengthsASecond = speed.div(self.size);
  const beats = isWalking ? lengthsASecond.mul(1.2) : float(1.2).add(lengthsASecond.mul(0.25)).min(8);
  return self.phase.add(beats.mul(world.timeStep).min(0.5)).fract();
}
