import { bool, float } from '../../../src/sdk';
import type { Bool, BuildContext, Float, MotionRule, Vec3 } from '../../../src/sdk';

/** What the rules that lead an agent make of its own motion. With none, each of these gives what it is given. */
export interface Leads {
  /** What is left of its least speed, or of a wind. */
  own<V extends Float | Vec3>(value: V): V;
  /** The same as it was on the last step, which a rule's own inputs may depend on. */
  lastOwn(value: Float): Float;
  readonly wasLed: Bool;
  velocity(own: Vec3): Vec3;
  /** How it moves at a velocity. */
  travel(velocity: Vec3): Vec3;
}

export function leadsOf(rules: readonly MotionRule[], context: BuildContext): Leads {
  const leads = rules.flatMap(({ lead }) => lead ?? []);
  if (leads.length > 0 && rules.some(({ claim }) => claim))
    context.warn(
      "Form and Perch take the place of the crowd rule, so agents do not give way. Wire their velocity into the crowd rule's, and nothing into motion.",
      { input: 'motion' },
    );
  const own = <V extends Float | Vec3>(value: V): V =>
    leads.reduce((rest, { share }) => (rest as Float).mul(float(1).sub(share)) as V, value);
  const last = leads.length > 0 ? context.remember('own share', float(0)) : undefined;
  last?.keep(own(float(1)));
  return {
    own,
    lastOwn: (value) => (last ? value.mul(last.value) : value),
    wasLed: last?.value.lt(1) ?? bool(false),
    velocity: (start) =>
      leads.reduce((rest, { share, velocity }) => share.ge(1).select(velocity, rest.mix(velocity, share)), start),
    travel: (velocity) => leads.reduce((rest, { tread }) => rest.sub(tread), velocity),
  };
}
