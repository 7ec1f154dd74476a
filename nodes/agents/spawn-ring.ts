import { defineNode, input, Random, self, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'spawn-ring',
  title: 'Spawn on Ring',
  help: 'Starts agents at rest, evenly round a level ring in order of id, and gives each the point opposite.',
  formula: 'p = centre + radius × (cos θ, 0, sin θ), where θ = 360° × id / places',
  keywords: ['start', 'circle', 'swap', 'antipodal', 'crowd'],
  inputs: {
    centre: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    radius: input.amount(20, 'm', [1, 100], { rate: 'agent', isReadBeforeBirth: true }),
    places: input.count(100, [2, 500], { min: 1, rate: 'constant', help: 'How many fill it.' }),
    jitter: input.amount(0.001, 'm', [0, 1], {
      rate: 'constant',
      help: 'The most that each is moved at random, so that no two are mirror images.',
    }),
  },
  sizes: { radius: 'across' },
  outputs: { spawn: 'spawn', opposite: 'vec3', fraction: 'float' },
  build({ centre, radius, places, jitter }, context) {
    const fraction = self.id.div(places).fract();
    const angle = fraction.mul(2 * Math.PI);
    const spoke = vec3(angle.cos(), 0, angle.sin()).mul(radius);
    const shaken = Random.byAgent(context.key).inCube().flat().mul(jitter);
    return {
      spawn: { position: centre.add(spoke).add(shaken), velocity: vec3(0) },
      opposite: centre.sub(spoke),
      fraction,
    };
  },
});
