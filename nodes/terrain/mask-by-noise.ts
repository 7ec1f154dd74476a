import { defineNode, float, input, samplePosition, smoothStep } from '../../src/sdk';
import { seedOf, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { masked, MASKED_INPUT } from '../shared/terrain/mask';
import { rollingNoise } from '../shared/terrain/relief';

export default defineNode({
  type: 'mask-by-noise',
  title: 'Mask by Noise',
  help: 'Keeps a feature only in random patches, such as woods with glades between them.',
  formula: 'weight × 1 where noise(position / size) < cover, easing to 0 over softness',
  keywords: ['patches', 'random', 'clumps', 'glades', 'filter'],
  inputs: {
    feature: MASKED_INPUT,
    size: input.amount(20, 'm', [2, 200], { rate: 'sample', help: 'The width of a patch.' }),
    cover: input.fraction(0.5, { rate: 'sample', help: '0 keeps none, 0.5 half and 1 all.' }),
    softness: input.float(0.1, { min: 0, range: [0, 1], rate: 'sample' }),
    variation: VARIATION_INPUT,
  },
  sizes: { size: 'across' },
  outputs: { feature: 'feature' },
  build({ feature, size, cover, softness, variation }, context) {
    const noise = rollingNoise(samplePosition.div(size), seedOf(variation, context));
    const width = softness.max(1e-4);
    const edge = cover.mul(width.add(1));
    return { feature: masked(feature, float(1).sub(smoothStep(edge.sub(width), edge, noise)), context) };
  },
});
