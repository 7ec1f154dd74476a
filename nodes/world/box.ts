import { defineNode, input, radians } from '../../src/sdk';
import { SOLID_COLOUR, SOLID_LOOK, solidObstacle } from '../shared/solids/solid';

export default defineNode({
  type: 'box',
  title: 'Box',
  help: 'A block or a wall for Avoid to steer round. To walkers and in 2D it is a rectangle.',
  keywords: ['obstacle', 'cube', 'wall', 'building', 'rectangle'],
  inputs: {
    centre: input.vector([0, 5, 0], { unit: 'm', rate: 'constant', isPlace: true }),
    size: input.vector([10, 10, 10], { unit: 'm', min: 0, rate: 'constant' }),
    colour: SOLID_COLOUR,
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    look: SOLID_LOOK,
  },
  sizes: { size: 'up' },
  outputs: { obstacle: 'obstacle' },
  build: ({ centre, size, colour, turn, look }, context) =>
    solidObstacle(context, 'box', centre, size.mul(0.5), { colour, look }, radians(turn)),
});
