import { vec3 } from '../../../src/sdk';
import type { BuildContext, Float, MotionRule, Remember, Vec3 } from '../../../src/sdk';

/** All that carries an agent along. What varies is that of the step before, since it may be wired from the steering. */
export function driftOf(rules: readonly MotionRule[], remember: Remember): Vec3 {
  const drift = rules.reduce((sum, { carry }) => (carry ? sum.add(carry) : sum), vec3(0));
  if (drift.varies === 0) return drift;
  const before = remember('drift', vec3(0));
  before.keep(drift);
  return before.value;
}

/** Says when a wind is too strong for walkers to head into. */
export function warnOfGale(rules: readonly MotionRule[], topSpeed: Float, context: BuildContext): void {
  const winds = rules.flatMap(({ steadyCarry }) => steadyCarry ?? []);
  if (winds.length === 0 || !rules.some((rule) => rule.allowsForDrift)) return;
  const speed = winds
    .reduce((sum, wind) => sum.add(wind))
    .flat()
    .length();
  context.warn(
    "The Wind is at least as fast as its walkers, so they cannot make way against it. Weaken the Wind, or raise the species' speed.",
    { input: 'motion', when: speed.ge(topSpeed).and(speed.gt(0)) },
  );
}
