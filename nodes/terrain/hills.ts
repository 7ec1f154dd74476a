import { defineNode, input } from '../../src/sdk';
import { CURVED_INPUT, falloffInput, seedOf, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { splineOf } from '../shared/terrain/outlines';
import { outlineInput } from '../shared/maths/outline-distance';
import { rollingNoise } from '../shared/terrain/relief';
import { distanceToOutline, fadeOutside, onlyWhere } from '../shared/terrain/sampling';

export default defineNode({
  type: 'hills',
  title: 'Hills',
  help: 'Rolling country inside an outline.',
  formula: 'height × noise(position / size) × fade, where the noise runs from 0 to 1',
  keywords: ['rolling', 'downs', 'dunes', 'bumps', 'noise', 'hill'],
  inputs: {
    outline: outlineInput([[-18, -14], [16, -18], [20, 14], [-14, 18]]), // prettier-ignore
    height: input.float(6, { unit: 'm', range: [0, 50], rate: 'sample' }),
    size: input.amount(20, 'm', [2, 200], { rate: 'sample', help: 'The width of one hill.' }),
    variation: VARIATION_INPUT,
    falloff: falloffInput(12),
    mix: input.choice(['add', 'blend', 'replace']),
    curved: { ...CURVED_INPUT, default: true, starter: undefined },
  },
  sizes: { height: 'up', size: 'across', falloff: 'across' },
  outputs: { feature: 'feature', region: 'region' },
  build({ outline: drawn, height, size, variation, falloff, mix, curved }, context) {
    const outline = splineOf(drawn, true, curved, context);
    const weight = fadeOutside(distanceToOutline(outline, context, falloff), falloff);
    const seed = seedOf(variation, context);
    const { roll } = onlyWhere(weight.gt(0), { roll: 0 }, (point) => ({ roll: rollingNoise(point.div(size), seed) }));
    return { feature: { key: context.key, weight, shape: { mix, height: roll.mul(height) } }, region: { outline } };
  },
});
