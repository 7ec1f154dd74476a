import { defineNode, input, sampleGround, samplePosition } from '../../src/sdk';
import { band, MASKED_INPUT, maskedByLand } from '../shared/terrain/mask';

export default defineNode({
  type: 'mask-by-height',
  title: 'Mask by Height',
  help: 'Keeps a feature only where the land beneath it lies between two heights, as below a tree line.',
  formula: 'weight × 1 from low to high, easing to 0 over softness beyond each',
  keywords: ['altitude', 'elevation', 'tree line', 'filter', 'limit'],
  inputs: {
    feature: MASKED_INPUT,
    low: input.float(0, { unit: 'm', range: [-20, 100], rate: 'sample' }),
    high: input.float(10, { unit: 'm', range: [-20, 100], rate: 'sample' }),
    softness: input.amount(3, 'm', [0, 30], { rate: 'sample' }),
  },
  sizes: { high: 'up', softness: 'up' },
  outputs: { feature: 'feature' },
  build: ({ feature, low, high, softness }, context) => ({
    feature: maskedByLand(
      feature,
      (beneath) => band(sampleGround(beneath, samplePosition).height, low, high, softness),
      context,
    ),
  }),
});
