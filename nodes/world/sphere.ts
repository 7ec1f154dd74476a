import { defineNode, input, vec3 } from '../../src/sdk';
import { SOLID_COLOUR, SOLID_LOOK, solidObstacle } from '../shared/solids/solid';

export default defineNode({
  type: 'sphere',
  title: 'Sphere',
  help: 'A ball for Avoid to steer round. To walkers and in 2D it is a circle.',
  keywords: ['obstacle', 'ball', 'circle', 'rock'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    radius: input.amount(5, 'm', [0.1, 30], { rate: 'constant' }),
    colour: SOLID_COLOUR,
    look: SOLID_LOOK,
  },
  sizes: { radius: 'up' },
  outputs: { obstacle: 'obstacle' },
  build: ({ centre, radius, colour, look }, context) =>
    solidObstacle(context, 'sphere', centre, vec3(radius), { colour, look }),
});
