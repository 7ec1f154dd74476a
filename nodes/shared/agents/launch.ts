import { input, Random, self, type BuiltInputs, type Vec3 } from '../../../src/sdk';

/** How both spawn regions set agents off. */
export const LAUNCH_INPUTS = {
  speed: input.amount(4, 'm/s', [0, 30], { rate: 'agent', isReadBeforeBirth: true }),
  direction: input.vector([1, 0, 0], { rate: 'agent', isReadBeforeBirth: true }),
  scatter: input.fraction(1, {
    rate: 'agent',
    isReadBeforeBirth: true,
    help: 'At 0 all set off in the direction, and at 1 any way at all.',
  }),
};

export function launchVelocity({ speed, direction, scatter }: BuiltInputs<typeof LAUNCH_INPUTS>, key: string): Vec3 {
  const anyWay = Random.byAgent(`${key} launch`).direction();
  return direction.mul(self.freedom).unit().mix(anyWay, scatter).unit().mul(speed);
}
