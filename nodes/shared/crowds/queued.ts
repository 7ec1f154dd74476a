import { float, vec3, type Bool, type BuildContext, type Float, type Vec3 } from '../../../src/sdk';
import { Planar } from './planar';

/** What a walker remembers of a queue from one step to the next. */
export interface Queued {
  /** The unit vector through the passage, or zero if it does not queue. */
  readonly through: Planar;
  readonly secondsInside: Float;
  /** Whether others are on the move near it. */
  readonly hasCompany: Bool;
  /** Where it has lately been, and for how long it has been free to go on from there. */
  readonly spot: Planar;
  readonly secondsInVain: Float;
}

/** The same, as a procedure gives it out. */
export type PackedQueued = Readonly<Record<'queueWay' | 'queueSpot', Vec3> & { queueCompany: Float }>;

export function packed({ through, secondsInside, hasCompany, spot, secondsInVain }: Queued): PackedQueued {
  return {
    queueWay: through.atHeight(secondsInside),
    queueSpot: spot.atHeight(secondsInVain),
    queueCompany: hasCompany.toFloat(),
  };
}

export function rememberQueue(context: BuildContext): { value: Queued; keep(next: PackedQueued): void } {
  const way = context.remember('way through', vec3(0));
  const spot = context.remember('spot in the queue', vec3(0));
  const company = context.remember('has company', float(0));
  return {
    value: {
      through: Planar.of(way.value),
      secondsInside: way.value.y,
      hasCompany: company.value.gt(0),
      spot: Planar.of(spot.value),
      secondsInVain: spot.value.y,
    },
    keep({ queueWay, queueSpot, queueCompany }) {
      way.keep(queueWay);
      spot.keep(queueSpot);
      company.keep(queueCompany);
    },
  };
}
