import { float, input, samplePosition, smoothStep, vec3 } from '../../src/sdk';
import type { BuildContext, Float, InputSpec, Literal, Pair } from '../../src/sdk';
import { nearestOnLine, polylineJob } from './polyline';

export const ON_MAP = vec3(1, 0, 1);

export function outlineInput(points: readonly Pair[]): InputSpec<Literal<readonly Pair[]>> {
  return input.outline(points, { unit: 'm', min: 3 });
}

export function falloffInput(metres: number): InputSpec<Float> {
  return input.float(metres, {
    unit: 'm',
    min: 0,
    range: [0, 50],
    rate: 'sample',
    help: 'The width of the fade outside it.',
  });
}

/** From a terrain sample to an outline: negative inside it. */
export function distanceToOutline(outline: Literal<readonly Pair[]>, context: BuildContext): Float {
  const line = context.job(polylineJob, { points: outline, closed: true, flat: true });
  const { distance, inside } = nearestOnLine(line, samplePosition, ON_MAP);
  return inside.gt(0).select(distance.neg(), distance);
}

/** A sample this near an outline is on it, whichever way rounding went. */
const ON_THE_LINE = 1e-4;

/** 1 on and inside an outline, easing to 0 over the falloff outside it. */
export function fadeOutside(distance: Float, falloff: Float): Float {
  return float(1).sub(smoothStep(ON_THE_LINE, falloff.max(ON_THE_LINE), distance));
}
