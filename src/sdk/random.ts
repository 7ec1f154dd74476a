import { STATUS } from '../ir/columns';
import { float, int, vec3, type Float, type Int, type Vec3 } from '../ir/value';
import { self, world } from './world';

/** FNV-1a: turns a node's key into the start of its own stream of random numbers. */
export function saltOf(text: string): Int {
  let bits = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) bits = Math.imul(bits ^ text.charCodeAt(index), 0x01000193);
  return int(bits);
}

/** Stateless random numbers: a hash of the seed, a name, the species, the agent's id and perhaps the step. */
export class Random {
  constructor(private readonly bits: Int) {}

  /** The same for an agent on every step. */
  static byAgent(name: string): Random {
    return new Random(world.seed.hash(saltOf(name)).hash(self.salt).hash(self.id.toInt()));
  }

  /** As `byAgent`, but new on each step for an unborn agent, which may be looking for a free place to start. */
  static byPlacing(name: string): Random {
    const attempt = self.status.eq(STATUS.unborn).select(world.step, int(0));
    return new Random(world.seed.hash(saltOf(name).add(attempt)).hash(self.salt).hash(self.id.toInt()));
  }

  /** New for each agent on each step. */
  static byStep(name: string): Random {
    return new Random(world.seed.hash(saltOf(name)).hash(self.salt).hash(world.step).hash(self.id.toInt()));
  }

  /** An independent stream. */
  fork(channel: number): Random {
    return new Random(this.bits.hash(channel));
  }

  /** From 0 up to 1. */
  uniform(): Float {
    return this.bits.toUnitInterval();
  }

  /** With mean 0 and standard deviation 1, by the Box-Muller transform. */
  normal(): Float {
    const radius = float(1).sub(this.fork(1).uniform()).log().mul(-2).sqrt();
    const turns = this.fork(2).uniform();
    return radius.mul(turns.mul(2 * Math.PI).cos());
  }

  /** Within the cube from -1 to 1. */
  inCube(): Vec3 {
    return vec3(this.fork(1).uniform(), this.fork(2).uniform(), this.fork(3).uniform()).mul(2).sub(1);
  }

  /** Like `inCube` for a third of the work, with 1,024 levels an axis and never zero. */
  coarseInCube(): Vec3 {
    const level = (shift: number): Float => this.bits.shiftRight(shift).bitAnd(1023).toFloat();
    return vec3(level(2), level(12), level(22))
      .sub(511.5)
      .mul(1 / 512);
  }

  /** A unit vector, spread evenly over the directions that the agent can move in. */
  direction(): Vec3 {
    const angle = this.fork(1)
      .uniform()
      .mul(2 * Math.PI);
    const y = this.fork(2).uniform().mul(2).sub(1).mul(self.freedom.y);
    const level = float(1).sub(y.mul(y)).sqrt();
    return vec3(angle.cos().mul(level), y, angle.sin().mul(level));
  }
}
