import { defineNode, input } from '../../src/sdk';
import { falloffInput } from '../shared/terrain/feature-inputs';
import { distanceToOutline, fadeOutside } from '../shared/terrain/sampling';

export default defineNode({
  type: 'custom-feature',
  title: 'Custom Feature',
  help: 'Your own landform: wire any maths on Map Position into its height and its weight.',
  formula: 'height × weight × fade',
  keywords: ['own', 'formula', 'procedural', 'function', 'user', 'expression'],
  inputs: {
    height: input.float(2, { unit: 'm', range: [-20, 50], rate: 'sample' }),
    weight: input.float(1, { range: [0, 1], rate: 'sample', help: 'From 0 where it is absent to 1 at full strength.' }),
    region: input.optional('region', { help: 'Where it lies. Unwired, everywhere.' }),
    falloff: falloffInput(8),
    mix: input.choice(['add', 'blend', 'replace']),
  },
  sizes: { height: 'up', falloff: 'across' },
  outputs: { feature: 'feature' },
  build({ height, weight, region, falloff, mix }, context) {
    const fade = region ? fadeOutside(distanceToOutline(region.outline, context, falloff), falloff) : 1;
    // What is not a number would spread through the sums, and wipe out the other features too.
    const isSound = height.isFinite().and(weight.isFinite());
    return {
      feature: {
        key: context.key,
        weight: isSound.select(weight.saturate().mul(fade), 0),
        shape: { mix, height: isSound.select(height, 0) },
      },
    };
  },
});
