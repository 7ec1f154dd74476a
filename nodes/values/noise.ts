import { defineNode, input, saltOf, self, vec3, world, type Float } from '../../src/sdk';
import { metresInput } from '../shared/inputs';

export default defineNode({
  type: 'noise',
  title: 'Noise',
  help: 'Smooth noise from −1 to 1, which neighbouring places share.',
  formula: 'noise(position / size + time × change)',
  keywords: ['perlin', 'simplex', 'turbulence', 'organic', 'smooth random'],
  inputs: {
    position: input.optional('vec3', { unit: 'm', help: "Unwired, the agent's own." }),
    size: metresInput(10, 100, 'The width of a feature.'),
    change: input.float(0, { unit: '/s', range: [0, 5], help: 'How fast it shifts.' }),
  },
  outputs: { value: 'float', vector: 'vec3' },
  build({ position = self.position, size, change }, context) {
    const drift = world.time.mul(change);
    const at = position.div(size).add(vec3(0.31, drift.add(0.47), 0.73));
    const channel = (index: number): Float => at.noise(world.seed.hash(saltOf(context.key)).hash(index));
    return { value: channel(0), vector: vec3(channel(1), channel(2), channel(3)) };
  },
});
