import * as portable from '../../../src/geometry/portable-maths';
import { float } from '../../../src/sdk';
import type { Bool, BuildContext, Float, JobDefinition, JobResult, Pair, Region, Vec3 } from '../../../src/sdk';
import { splineThrough } from '../../../src/geometry/spline';

const splineJob: JobDefinition<{ points: readonly Pair[]; closed: boolean; curved: boolean }> = {
  name: 'curve',
  run: ({ points, closed, curved }) => [...(curved ? splineThrough(points, closed) : points)] as JobResult,
};

/** Drawn points, or a curve through them. The job's whole result is the list, so it stands wherever one can. */
export function splineOf(
  points: Region['outline'],
  closed: boolean,
  curved: Bool,
  context: BuildContext,
): Region['outline'] {
  return context.job(splineJob, { points, closed, curved }) as unknown as Region['outline'];
}

const CIRCLE_SIDES = 24;

/** A point of the map, measured from a round feature's centre in its radii. */
export function inRadii(point: Vec3, centre: Vec3, radius: Float): Vec3 {
  return point.sub(centre).flat().div(radius.max(1e-3));
}

/** A round feature's region. One whose radius differs from place to place has only its centre. */
export function circleRegion(centre: Vec3, radius: Float): Region {
  const reach = radius.rate === 'constant' ? radius : float(0);
  const corner = (_: unknown, side: number): readonly [Float, Float] => {
    const angle = (side / CIRCLE_SIDES) * 2 * Math.PI;
    return [centre.x.add(reach.mul(portable.cos(angle))), centre.z.add(reach.mul(portable.sin(angle)))];
  };
  return { outline: Array.from({ length: CIRCLE_SIDES }, corner) };
}
