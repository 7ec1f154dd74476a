import { DEFAULT_NEIGHBOURS, defineNode, float, input, narrowed } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';

export default defineNode({
  type: 'weigh-by-distance',
  title: 'Weigh by Distance',
  help: 'Makes near neighbours count for more in Mean and Sum, and so in Separation, Alignment and Cohesion.',
  formula: 'linear: 1 − |d| / radius;  smooth: (1 − |d|² / radius²)²;  inverse: 1 / |d|;  inverse-square: 1 / |d|²',
  keywords: ['falloff', 'weighting', 'kernel', 'fade', 'smooth'],
  inputs: { neighbours: NEIGHBOURS_INPUT, falloff: input.choice(['linear', 'smooth', 'inverse', 'inverse-square']) },
  outputs: { neighbours: 'neighbours' },
  build({ neighbours = DEFAULT_NEIGHBOURS, falloff }) {
    const weighted = narrowed(neighbours, {
      weight({ distance }) {
        const fraction = distance.div(neighbours.radius);
        const bell = float(1).sub(fraction.mul(fraction));
        const inverse = float(1).div(distance.max(1e-3));
        return {
          linear: float(1).sub(fraction),
          smooth: bell.mul(bell),
          inverse,
          'inverse-square': inverse.mul(inverse),
        }[falloff];
      },
    });
    return { neighbours: weighted };
  },
});
