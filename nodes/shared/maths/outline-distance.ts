import { input, vec3 } from '../../../src/sdk';
import type { BuildContext, Float, InputSpec, Literal, Pair, Region, Vec3 } from '../../../src/sdk';
import { nearestOnLine, polylineJob } from './polyline';

export const ON_MAP = vec3(1, 0, 1);

export function outlineInput(points: readonly Pair[]): InputSpec<Literal<readonly Pair[]>> {
  return input.outline(points, { unit: 'm', min: 3 });
}

interface NearestOnOutline {
  /** On the outline, at y = 0. */
  readonly point: Vec3;
  /** On the map, and negative inside. */
  readonly distance: Float;
}

/** Measures from any point, such as an agent's position, to the edge of a region. */
export function nearestOnOutline({ outline }: Region, from: Vec3, context: BuildContext): NearestOnOutline {
  const line = context.job(polylineJob, { points: outline, closed: true, flat: true });
  const { point, distance, inside } = nearestOnLine(line, from, ON_MAP);
  return { point, distance: inside.gt(0).select(distance.neg(), distance) };
}
