import { float, input, smoothStep, STAGE } from '../../../src/sdk';
import type { BuildContext, Feature, Field, Float, Job, Layer } from '../../../src/sdk';

export const MASKED_INPUT = input.optional('feature', {
  isNeeded: true,
  help: 'The feature to hold back: any but a City.',
});

/** 1 from `low` to `high`, easing to 0 over `softness` beyond each. */
export function band(value: Float, low: Float, high: Float, softness: Float): Float {
  return smoothStep(low.sub(softness), low, value).mul(smoothStep(high.add(softness).neg(), high.neg(), value.neg()));
}

/** A feature that counts only as much as a mask from 0 to 1. */
export function masked(feature: Feature | undefined, mask: Float, context: BuildContext): Feature {
  const { key } = context;
  refuseCity(feature, context);
  if (!feature) return { key, weight: float(0) };
  if ('fit' in feature) return { ...feature, fit: (beneath) => scaled(feature.fit(beneath), key, mask) };
  return scaled(feature, key, mask);
}

/** The same, for a mask that depends on the land beneath. A mere cover waits until the land is finished. */
export function maskedByLand(
  feature: Feature | undefined,
  maskOf: (beneath: Job<Field>) => Float,
  context: BuildContext,
): Feature {
  if (!feature) return masked(feature, float(0), context);
  refuseCity(feature, context);
  return {
    stage: 'fit' in feature ? feature.stage : feature.shape || feature.water ? STAGE.relief : STAGE.cover,
    fit: (beneath) => scaled('fit' in feature ? feature.fit(beneath) : feature, context.key, maskOf(beneath)),
  };
}

/** A town is laid out whole, so a mask would take its streets and leave its houses. */
function refuseCity(feature: Feature | undefined, context: BuildContext): void {
  if (feature && 'fit' in feature && feature.stage === STAGE.settlements)
    context.fail(
      'A City cannot be masked. Change its outline, or lower its steepest to keep it off slopes.',
      'feature',
    );
}

function scaled(layer: Layer, key: string, mask: Float): Layer {
  const { water, settle } = layer;
  return {
    ...layer,
    key,
    weight: layer.weight.mul(mask),
    forest: layer.forest?.mul(mask),
    road: layer.road?.mul(mask),
    clearing: layer.clearing?.mul(mask),
    water: water && { ...water, covers: water.covers.and(mask.gt(0.5)) },
    settle: settle && ((waters) => scaled(settle(waters), key, mask)),
    // It is meant to be missing in places.
    check: undefined,
  };
}
