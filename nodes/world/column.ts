import { defineNode, input, vec3 } from '../../src/sdk';
import { SOLID_COLOUR, SOLID_LOOK, solidObstacle } from '../shared/solids/solid';

export default defineNode({
  type: 'column',
  title: 'Column',
  help: 'An upright cylinder for Avoid to steer round.',
  keywords: ['obstacle', 'cylinder', 'pillar', 'tower', 'post'],
  inputs: {
    base: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    radius: input.amount(3, 'm', [0.1, 30], { rate: 'constant' }),
    height: input.amount(30, 'm', [1, 100], { rate: 'constant' }),
    colour: SOLID_COLOUR,
    look: SOLID_LOOK,
  },
  sizes: { radius: 'across', height: 'up' },
  outputs: { obstacle: 'obstacle' },
  build({ base, radius, height, colour, look }, context) {
    const half = height.mul(0.5);
    return solidObstacle(context, 'column', base.add(vec3(0, half, 0)), vec3(radius, half, radius), { colour, look });
  },
});
