import { input, saltOf, self, vec3, world, type BuiltInputs, type Float, type Vec3 } from '../../../src/sdk';

const NUDGE = 0.125;

export const CURRENT_INPUTS = {
  size: input.amount(25, 'm', [1, 100], { rate: 'agent', help: 'The width of an eddy.' }),
  change: input.float(0.1, { unit: '/s', range: [0, 2], rate: 'agent', help: 'How fast the eddies shift.' }),
};

/**
 * Eddies at the agent's place, about 1 long. The level part is the curl of a noise, so it has no sinks for agents to
 * gather in.
 */
export function currentAt({ size, change }: BuiltInputs<typeof CURRENT_INPUTS>, key: string): Vec3 {
  const seed = world.seed.hash(saltOf(key));
  const drift = vec3(0.31, world.time.mul(change).add(0.47), 0.73);
  const at = self.position.mul(self.freedom).div(size).add(drift);
  const stream = (x: number, z: number): Float => at.add(vec3(x * NUDGE, 0, z * NUDGE)).noise(seed);
  const here = stream(0, 0);
  return vec3(stream(0, 1).sub(here), here.mul(NUDGE * 0.5), here.sub(stream(1, 0))).mul(1 / NUDGE);
}
