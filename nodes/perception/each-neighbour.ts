import { DEFAULT_NEIGHBOURS, defineNode, neighbourIn, self } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';

export default defineNode({
  type: 'each-neighbour',
  title: 'Each Neighbour',
  help: 'Facts about each neighbour in turn. Mean or Sum turns them back into one value.',
  formula: 'offset = pⱼ − p',
  keywords: ['offset', 'distance', 'neighbor', 'for each', 'loop'],
  inputs: { neighbours: NEIGHBOURS_INPUT },
  outputs: {
    offset: 'vec3',
    distance: 'float',
    direction: 'vec3',
    velocity: 'vec3',
    relativeVelocity: 'vec3',
    id: 'float',
  },
  build({ neighbours = DEFAULT_NEIGHBOURS }) {
    const neighbour = neighbourIn(neighbours);
    return { ...neighbour, relativeVelocity: neighbour.velocity.sub(self.velocity) };
  },
});
