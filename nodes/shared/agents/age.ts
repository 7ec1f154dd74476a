import { float, world, type BuildContext, type Float } from '../../../src/sdk';

/** The seconds that an agent has lived. It counts steps, which a float holds exactly for days. */
export function ageOf(context: BuildContext): Float {
  const steps = context.remember('age', float(0));
  steps.keep(steps.value.add(1));
  return steps.value.mul(world.timeStep);
}
