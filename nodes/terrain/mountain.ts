import {
  defineNode,
  float,
  input,
  saltOf,
  samplePosition,
  smoothStep,
  vec3,
  type Float,
  type Int,
  type Vec3,
} from '../../src/sdk';

const OCTAVES = 4;

export default defineNode({
  type: 'mountain',
  title: 'Mountain',
  help: 'A peak with ridges. With little roughness it is a rounded hill.',
  formula: 'height × mix(dome, cone × ridged noise, roughness), within the radius',
  keywords: ['hill', 'peak', 'ridge', 'summit'],
  inputs: {
    centre: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', isPlace: true, help: 'Its height does not count.' }),
    radius: input.float(25, { unit: 'm', min: 0, range: [1, 200], rate: 'sample' }),
    height: input.float(14, { unit: 'm', range: [0, 100], rate: 'sample' }),
    roughness: input.float(0.6, { min: 0, max: 1, range: [0, 1], rate: 'sample' }),
    variation: input.float(1, {
      integer: true,
      range: [1, 20],
      rate: 'constant',
      help: 'Each number gives other ridges.',
    }),
    mix: input.choice(['add', 'blend', 'replace']),
  },
  outputs: { feature: 'feature' },
  build({ centre, radius, height, roughness, variation, mix }, context) {
    const seed = saltOf(context.key).hash(variation.toInt());
    const local = samplePosition.sub(centre).flat().div(radius.max(1e-3));
    const out = local.length();
    // Noise only ever shrinks the foot, so nothing reaches beyond the radius.
    const uneven = out.mul(local.mul(1.3).noise(seed).add(1).mul(roughness).mul(0.2).add(1));
    const dome = smoothStep(1, 0, uneven);
    const cone = float(1).sub(uneven).max(0);
    const crags = cone.mul(cone.sqrt()).mul(ridges(local.mul(1.7), seed).mul(0.75).add(0.45));
    return {
      feature: {
        key: context.key,
        weight: smoothStep(1, 0.8, out),
        shape: { mix, height: dome.mix(crags, roughness).mul(height) },
      },
    };
  },
});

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
