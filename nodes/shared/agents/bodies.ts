import { float } from '../../../src/sdk';
import type { Bodies, BuildContext, Float, Individuals, LiveJobDefinition } from '../../../src/sdk';

/** The largest and fastest person, and the range that suits a crowd of those. */
export const PERSON = { radius: 0.5, speed: 2.5, range: 4 };
/** A body with more than this many times the radius of another is of another order. */
export const MUCH_LARGER = 2;
/** Seconds between two measurements of bodies whose radius or top speed is wired for each agent. */
const MEASURED_EVERY = 0.25;
const ANY_SPEED = 1e9;

interface Described {
  /** As the Species gives them, before Individuals. */
  readonly size: Float;
  readonly radius: Float;
  readonly maxSpeed: Float;
  readonly individuals: Individuals | undefined;
  readonly isInCrowd: boolean;
}

const largestJob: LiveJobDefinition<null, { table: Float32Array }> = {
  name: 'largest body',
  run(_, census, before) {
    const table = Float32Array.of(PERSON.radius, PERSON.speed, 0, 0);
    for (const { reports } of census?.species ?? [])
      [reports.radius, reports.maxSpeed].forEach((values, lane) =>
        values?.forEach((value) => (table[lane] = Math.max(table[lane]!, value))),
      );
    return before?.table.every((value, lane) => value === table[lane]) ? before : { table };
  },
};

/** How large and how fast the agents of a species can be, for those who look out for them. */
export function bodiesOf({ size, radius, maxSpeed, individuals, isInCrowd }: Described, context: BuildContext): Bodies {
  const job = context.liveJob(largestJob, null, MEASURED_EVERY);
  const measuresRadius = radius.isPerAgent;
  // The speed of one who avoids others only bounds the range, which is not worth a census.
  const measuresSpeed = maxSpeed.isPerAgent && !isInCrowd;
  if (measuresRadius) context.report(job, 'radius', radius, radius);
  if (measuresSpeed) context.report(job, 'maxSpeed', maxSpeed, maxSpeed);
  const widest = measuresRadius ? job.row(0).x : radius;
  const fastest = measuresSpeed ? job.row(0).y : maxSpeed.isPerAgent ? float(ANY_SPEED) : maxSpeed;
  const most = individuals?.most;
  return {
    largest: {
      radius: most ? widest.mul(most.stature.max(most.size.div(size))) : widest,
      maxSpeed: most ? fastest.max(most.maxSpeed) : fastest,
      isInCrowd,
    },
    usual: {
      radius: radius.varies === 0 ? radius : float(PERSON.radius),
      maxSpeed: maxSpeed.varies === 0 ? maxSpeed : float(PERSON.speed),
      isInCrowd,
    },
    measuredBy: measuresRadius || measuresSpeed ? job : undefined,
  };
}
