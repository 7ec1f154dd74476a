import { vec3, type MotionRule, type Remember, type Vec3 } from '../../../src/sdk';

/** All that carries an agent along. What varies is that of the step before, since it may be wired from the steering. */
export function driftOf(rules: readonly MotionRule[], remember: Remember): Vec3 {
  const drift = rules.reduce((sum, { carry }) => (carry ? sum.add(carry) : sum), vec3(0));
  if (drift.varies === 0) return drift;
  const before = remember('drift', vec3(0));
  before.keep(drift);
  return before.value;
}
