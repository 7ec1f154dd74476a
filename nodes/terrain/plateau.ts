import { defineNode, input } from '../../src/sdk';
import { CURVED_INPUT, falloffInput } from '../shared/terrain/feature-inputs';
import { splineOf } from '../shared/terrain/outlines';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside } from '../shared/terrain/sampling';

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
    curved: { ...CURVED_INPUT, starter: undefined },
  },
  sizes: { height: 'up', falloff: 'across' },
  outputs: { feature: 'feature', region: 'region' },
  build({ outline: drawn, height, falloff, mix, curved }, context) {
    const outline = splineOf(drawn, true, curved, context);
    const weight = fadeOutside(distanceToOutline(outline, context, falloff), falloff);
    return { feature: { key: context.key, weight, shape: { mix, height } }, region: { outline } };
  },
});
