import { defineNode, float, input, samplePosition, smoothStep } from '../../src/sdk';
import { CENTRE_INPUT, falloffInput, seedOf, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { circleRegion, inRadii } from '../shared/terrain/outlines';
import { rollingNoise } from '../shared/terrain/relief';
import { onlyWhere } from '../shared/terrain/sampling';

export default defineNode({
  type: 'crater',
  title: 'Crater',
  help: 'A bowl with a raised rim. Added to the top of a mountain, it makes a volcano.',
  formula: '−depth at the centre, rising as distance² to rim at the radius, and easing to 0 over the falloff',
  keywords: ['volcano', 'caldera', 'pit', 'bowl', 'impact', 'hollow'],
  inputs: {
    centre: CENTRE_INPUT,
    radius: input.amount(12, 'm', [1, 100], { rate: 'sample' }),
    depth: input.float(4, { unit: 'm', range: [0, 50], rate: 'sample' }),
    rim: input.float(2, { unit: 'm', range: [0, 30], rate: 'sample', help: 'The height of its edge.' }),
    roughness: input.fraction(0.4, { rate: 'sample' }),
    variation: VARIATION_INPUT,
    falloff: falloffInput(10),
    mix: input.choice(['add', 'blend', 'replace']),
  },
  sizes: { radius: 'across', depth: 'up', rim: 'up', falloff: 'across' },
  outputs: { feature: 'feature', region: 'region' },
  build({ centre, radius, depth, rim, roughness, variation, falloff, mix }, context) {
    const seed = seedOf(variation, context);
    const out = inRadii(samplePosition, centre, radius).length();
    const foot = falloff.div(radius.max(1e-3)).max(1e-4).add(1);
    const { height } = onlyWhere(out.lt(foot), { height: 0 }, (point) => {
      const unevenness = rollingNoise(inRadii(point, centre, radius).mul(1.8), seed)
        .sub(0.5)
        .mul(roughness);
      const ragged = out.mul(unevenness.mul(0.5).add(1));
      const crest = rim.mul(unevenness.mul(1.5).add(1));
      const beyondRim = ragged.sub(1).div(foot.sub(1));
      const apron = float(1).sub(beyondRim).saturate();
      return { height: ragged.lt(1).select(depth.neg().mix(crest, ragged.mul(ragged)), crest.mul(apron)) };
    });
    return {
      feature: { key: context.key, weight: smoothStep(foot, 1, out), shape: { mix, height } },
      region: circleRegion(centre, radius),
    };
  },
});
