import { defineNode, input, TREE_KINDS, world } from '../../src/sdk';
import { CURVED_INPUT, falloffInput, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { splineOf } from '../shared/terrain/outlines';
import { outlineInput } from '../shared/maths/outline-distance';
import { distanceToOutline, fadeOutside } from '../shared/terrain/sampling';
import { spotsJob, treesJob } from '../shared/terrain/trees';

export default defineNode({
  type: 'forest',
  role: 'cover',
  title: 'Forest',
  help: 'Trees inside an outline, standing on whatever ground is there, and off water, roads and cliffs.',
  keywords: ['trees', 'wood', 'scatter', 'vegetation'],
  inputs: {
    outline: outlineInput([
      [-26, 8],
      [-10, 4],
      [0, 14],
      [-6, 27],
      [-24, 25],
    ]),
    spacing: input.amount(4, 'm', [1, 20], { min: 0.1, rate: 'constant', help: 'The usual gap between trunks.' }),
    treeHeight: input.amount(6, 'm', [1, 30], { rate: 'constant' }),
    variation: { ...VARIATION_INPUT, help: 'Each number plants it differently.' },
    falloff: falloffInput(4),
    kind: input.choice(TREE_KINDS, { help: 'Mixed grows stands of conifers and of broad leaves.' }),
    model: input.file('model', { help: 'A glTF model of your own, which stands for every tree.' }),
    curved: CURVED_INPUT,
  },
  sizes: { spacing: { growth: 0.35 }, treeHeight: { growth: 0.25 }, falloff: 'across' },
  furnishes: true,
  outputs: { feature: 'feature', region: 'region' },
  build({ outline: drawn, spacing, treeHeight, variation, falloff, kind, model, curved }, context) {
    const outline = splineOf(drawn, true, curved, context);
    const weight = fadeOutside(distanceToOutline(outline, context, falloff), falloff);
    const scattered = context.job(spotsJob, { outline, spacing, variation, size: world.size });
    return {
      feature: {
        key: context.key,
        weight,
        forest: weight,
        furnish(field) {
          const trees = context.job(treesJob, { scattered, height: treeHeight, field });
          context.show({ kind: 'trees', trees, species: kind, model });
          return trees;
        },
      },
      region: { outline },
    };
  },
});
