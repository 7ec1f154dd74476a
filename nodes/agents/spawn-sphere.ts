import { defineNode, input, Random, self, vec3 } from '../../src/sdk';
import { LAUNCH_INPUTS, launchVelocity } from '../shared/agents/launch';

export default defineNode({
  type: 'spawn-sphere',
  title: 'Spawn in Sphere',
  help: 'Starts agents evenly through a ball, or over a disc if they keep to the ground.',
  formula: 'p = centre + radius × a random point in the unit ball',
  keywords: ['start', 'emit', 'ball', 'circle', 'disc'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    radius: input.amount(10, 'm', [0, 100], { rate: 'constant' }),
    ...LAUNCH_INPUTS,
  },
  sizes: { radius: 'up' },
  outputs: { spawn: 'spawn' },
  build(inputs, context) {
    const { centre, radius } = inputs;
    context.show({ kind: 'spawn', region: { shape: 'sphere', centre, half: vec3(radius) } });
    const random = Random.byPlacing(context.key);
    const dimensions = self.freedom.y.add(2);
    const reach = random.fork(0).uniform().log().div(dimensions).exp().mul(radius);
    return {
      spawn: { position: centre.add(random.direction().mul(reach)), velocity: launchVelocity(inputs, context.key) },
    };
  },
});
