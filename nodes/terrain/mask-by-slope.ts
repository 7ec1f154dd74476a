import { defineNode, input, sampleGround, samplePosition, slopeOf, vec3, world } from '../../src/sdk';
import type { Field, Float, Job, Vec3 } from '../../src/sdk';
import { band, MASKED_INPUT, maskedByLand } from '../shared/terrain/mask';

export default defineNode({
  type: 'mask-by-slope',
  title: 'Mask by Slope',
  help: 'Keeps a feature only where the land beneath it slopes between two angles.',
  formula: 'weight × 1 from low to high, easing to 0 over softness beyond each',
  keywords: ['steep', 'flat', 'cliff', 'gradient', 'filter', 'limit'],
  inputs: {
    feature: MASKED_INPUT,
    low: input.float(0, { unit: '°', range: [0, 90], rate: 'sample' }),
    high: input.float(20, { unit: '°', range: [0, 90], rate: 'sample' }),
    softness: input.amount(6, '°', [0, 30], { rate: 'sample' }),
  },
  outputs: { feature: 'feature' },
  build: ({ feature, low, high, softness }, context) => ({
    feature: maskedByLand(feature, (beneath) => band(smoothSlope(beneath), low, high, softness), context),
  }),
});

/** Measured across a whole cell, since the slope within cells jumps at their edges and would show the grid. */
function smoothSlope(field: Job<Field>): Float {
  const step = world.size.div(field.rowCount.toFloat().sqrt());
  const heightAt = (offset: Vec3): Float => sampleGround(field, samplePosition.add(offset)).height;
  const rise = (across: Vec3): Float =>
    heightAt(across.mul(0.5))
      .sub(heightAt(across.mul(-0.5)))
      .div(across.length());
  return slopeOf(vec3(rise(vec3(step.x, 0, 0)), 1, rise(vec3(0, 0, step.z))));
}
