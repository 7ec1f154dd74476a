import { float, input, vec3, type Float, type Int, type Vec3 } from '../../src/sdk';

export const VARIATION_INPUT = input.float(1, {
  integer: true,
  range: [1, 20],
  rate: 'constant',
  help: 'Each number gives another shape.',
});

const OCTAVES = 3;

/** Noise with finer noise on it, from 0 to 1 and about one unit wide. */
export function rollingNoise(point: Vec3, seed: Int): Float {
  let total = float(0);
  for (let octave = 0; octave < OCTAVES; octave++) {
    const at = point.mul(2.1 ** octave).add(vec3(0.21 + 0.37 * octave, 0.5, 0.61 * octave));
    total = total.add(at.noise(seed.hash(octave)).mul(0.4 ** octave));
  }
  return total.mul(0.6).add(0.5).saturate();
}
