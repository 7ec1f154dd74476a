import { defineNode, float, input, samplePosition, smoothStep, vec3 } from '../../src/sdk';
import type { Float, Int, Vec3 } from '../../src/sdk';
import { erodedHeight } from '../shared/terrain/eroded-peak';
import { CENTRE_INPUT, seedOf, VARIATION_INPUT } from '../shared/terrain/feature-inputs';
import { circleRegion, inRadii } from '../shared/terrain/outlines';
import { layeredNoise, mapNoise } from '../shared/terrain/relief';
import { onlyWhere } from '../shared/terrain/sampling';

const OCTAVES = 4;

export default defineNode({
  type: 'mountain',
  title: 'Mountain',
  help: 'A peak with ridges. With little roughness it is a rounded hill.',
  formula: 'height × mix(mix(dome, cone × ridged noise, roughness), eroded peak, erosion), within the radius',
  keywords: ['hill', 'peak', 'ridge', 'summit', 'erosion', 'alp'],
  inputs: {
    centre: CENTRE_INPUT,
    radius: input.amount(25, 'm', [1, 200], { rate: 'sample' }),
    height: input.float(14, { unit: 'm', range: [0, 100], rate: 'sample' }),
    roughness: input.fraction(0.6, { rate: 'sample' }),
    variation: { ...VARIATION_INPUT, help: 'Each number gives other ridges.' },
    mix: input.choice(['add', 'blend', 'replace']),
    warp: input.fraction(0, {
      rate: 'sample',
      variant: (amount) => +(amount > 0),
      starter: 0.5,
      help: 'Bends the ridges and the foot.',
    }),
    erosion: input.fraction(0, {
      rate: 'sample',
      variant: (amount) => +(amount > 0) + +(amount >= 1),
      starter: 1,
      help: 'Wears it into branching valleys with sharp crests between.',
    }),
  },
  sizes: { radius: { start: 18 }, height: { start: 10, isHeight: true } },
  outputs: { feature: 'feature', region: 'region' },
  build({ centre, radius, height, roughness, variation, mix, warp, erosion }, context) {
    const seed = seedOf(variation, context);
    const out = inRadii(samplePosition, centre, radius).length();
    const { profile } = onlyWhere(out.lt(1), { profile: 0 }, (point) => {
      const straight = inRadii(point, centre, radius);
      const local = context.variantOf('warp') === 0 ? straight : warped(straight, warp, seed);
      const young = (): Float => youngProfile(local, roughness, seed);
      if (context.variantOf('erosion') === 0) return { profile: young() };
      const crags = layeredNoise(local.mul(4), seed, (noise) => noise.abs());
      const worn = erodedHeight(local, seed, context).mul(float(1).sub(crags.mul(roughness).mul(0.35)));
      return { profile: context.variantOf('erosion') === 2 ? worn : young().mix(worn, erosion) };
    });
    return {
      feature: { key: context.key, weight: smoothStep(1, 0.8, out), shape: { mix, height: profile.mul(height) } },
      region: circleRegion(centre, radius),
    };
  },
});

/** The push dies away towards the radius, so the foot still ends there. */
function warped(local: Vec3, amount: Float, seed: Int): Vec3 {
  const push = (channel: number): Float => mapNoise(local.mul(2.1).add(0.43), seed.hash(channel));
  const room = float(1).sub(local.dot(local));
  return local.add(vec3(push(OCTAVES), 0, push(OCTAVES + 1)).mul(amount.mul(room).mul(0.3)));
}

function youngProfile(local: Vec3, roughness: Float, seed: Int): Float {
  // Noise only ever shrinks the foot, so nothing reaches beyond the radius.
  const uneven = local.length().mul(local.mul(1.3).noise(seed).add(1).mul(roughness).mul(0.2).add(1));
  const cone = float(1).sub(uneven).max(0);
  const ridged = cone.mul(cone.sqrt()).mul(ridges(local.mul(1.7), seed).mul(0.75).add(0.45));
  return smoothStep(1, 0, uneven).mix(ridged, roughness);
}

/** From 0 in the valleys to 1 on the crests. */
function ridges(point: Vec3, seed: Int): Float {
  let total = float(0);
  for (let octave = 0; octave < OCTAVES; octave++) {
    const at = point.mul(2 ** octave).add(vec3(0.37 * octave, 0.5, 0.61 * octave));
    const crest = float(1).sub(at.noise(seed.hash(octave)).abs());
    total = total.add(crest.mul(crest).mul(2 ** -octave / (2 - 2 ** (1 - OCTAVES))));
  }
  return total;
}
