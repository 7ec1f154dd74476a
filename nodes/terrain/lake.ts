import { defineNode, input, smoothStep } from '../../src/sdk';
import { distanceToOutline, fadeOutside, falloffInput, outlineInput } from '../shared/region';

export default defineNode({
  type: 'lake',
  title: 'Lake',
  help: 'A basin of level water inside an outline. The land around it eases to the waterline.',
  formula: 'bed = level − depth, easing up to level at the outline',
  keywords: ['water', 'pond', 'sea', 'pool'],
  inputs: {
    outline: outlineInput([
      [-14, -3],
      [-8, -10],
      [3, -11],
      [13, -6],
      [15, 3],
      [8, 10],
      [-3, 9],
      [-11, 6],
    ]),
    level: input.float(0, { unit: 'm', range: [-20, 50], rate: 'constant' }),
    depth: input.float(3, { unit: 'm', min: 0, range: [0, 20], rate: 'sample' }),
    falloff: falloffInput(8),
    mix: input.choice(['replace', 'blend', 'add']),
  },
  outputs: { feature: 'feature', region: 'region' },
  build({ outline, level, depth, falloff, mix }, context) {
    const distance = distanceToOutline(outline, context, falloff);
    const bed = level.sub(depth.mul(smoothStep(0, depth.mul(3), distance.neg())));
    const water = { level, covers: distance.lt(0) };
    return {
      feature: { key: context.key, weight: fadeOutside(distance, falloff), shape: { mix, height: bed }, water },
      region: { outline },
    };
  },
});
