import { defineNode, input, Random } from '../../src/sdk';
import { LAUNCH_INPUTS, launchVelocity } from '../shared/agents/launch';

export default defineNode({
  type: 'spawn-box',
  title: 'Spawn in Box',
  help: 'Starts agents at random places inside a box.',
  formula: 'p = centre + size × random within ±½',
  keywords: ['start', 'emit', 'cube', 'rectangle'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    size: input.vector([20, 10, 20], { unit: 'm', min: 0, rate: 'constant' }),
    ...LAUNCH_INPUTS,
  },
  sizes: { size: 'across' },
  outputs: { spawn: 'spawn' },
  build(inputs, context) {
    const { centre } = inputs;
    const half = inputs.size.mul(0.5);
    context.show({ kind: 'spawn', region: { shape: 'box', centre, half } });
    const position = centre.add(Random.byPlacing(context.key).inCube().mul(half));
    return { spawn: { position, velocity: launchVelocity(inputs, context.key) } };
  },
});
