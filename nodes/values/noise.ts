import { defineNode, float, input, saltOf, self, vec3, world, type Float } from '../../src/sdk';
import { metresInput } from '../shared/steering/inputs';

export default defineNode({
  type: 'noise',
  title: 'Noise',
  help: 'Smooth noise from −1 to 1, which neighbouring places share.',
  formula: 'noise(position / size + time × change)',
  keywords: ['perlin', 'simplex', 'turbulence', 'organic', 'smooth random'],
  inputs: {
    position: input.optional('vec3', { unit: 'm', help: "Unwired, the agent's own." }),
    size: metresInput(10, 100, 'The width of a feature.'),
    change: input.float(0, { unit: '/s', range: [0, 5], help: 'How fast it shifts. On terrain it does not.' }),
  },
  outputs: { value: 'float', vector: 'vec3' },
  build({ position = self.position, size, change }, context) {
    // The ground stands still, and is the same for every seed.
    const isGround = [position, size].some((value) => value.rate === 'sample');
    const drift = isGround ? float(0) : world.time.mul(change);
    const seed = isGround ? saltOf(context.key) : world.seed.hash(saltOf(context.key));
    const at = position.div(size).add(vec3(0.31, drift.add(0.47), 0.73));
    const channel = (index: number): Float => at.noise(seed.hash(index));
    return { value: channel(0), vector: vec3(channel(1), channel(2), channel(3)) };
  },
});
