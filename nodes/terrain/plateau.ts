import { defineNode, input } from '../../src/sdk';
import { distanceToOutline, fadeOutside, falloffInput, outlineInput } from '../shared/region';

export default defineNode({
  type: 'plateau',
  title: 'Plateau',
  help: 'Level ground at a height inside an outline, fading away outside it.',
  formula: 'height × fade, where fade eases from 1 on the outline to 0 at falloff outside it',
  keywords: ['mesa', 'flat', 'platform', 'hill', 'raise'],
  inputs: {
    outline: outlineInput([
      [-10, -10],
      [10, -10],
      [10, 10],
      [-10, 10],
    ]),
    height: input.float(5, { unit: 'm', range: [-20, 50], rate: 'sample' }),
    falloff: falloffInput(8),
    mix: input.choice(['blend', 'add', 'replace']),
  },
  outputs: { feature: 'feature', region: 'region' },
  build: ({ outline, height, falloff, mix }, context) => ({
    feature: {
      key: context.key,
      weight: fadeOutside(distanceToOutline(outline, context, falloff), falloff),
      shape: { mix, height },
    },
    region: { outline },
  }),
});
