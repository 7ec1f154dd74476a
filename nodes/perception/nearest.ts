import { DEFAULT_NEIGHBOURS, defineNode, neighbourIn, self } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';
import { nearestIn } from '../shared/neighbours/nearest';

export default defineNode({
  type: 'nearest',
  title: 'Nearest',
  help: 'The nearest neighbour, for Pursue, Evade and the following rules. Its Neighbours node says which species, and how far to look.',
  formula: 'the neighbour with the least |d|',
  keywords: ['closest', 'prey', 'predator', 'leader', 'target', 'quarry'],
  inputs: { neighbours: NEIGHBOURS_INPUT },
  outputs: { mover: 'mover', found: 'bool', distance: 'float', id: 'float' },
  build({ neighbours = DEFAULT_NEIGHBOURS }) {
    const { offset, value: velocity, id } = nearestIn(neighbours, neighbourIn(neighbours).velocity);
    const found = id.ge(0);
    // With nobody in sight the distance is as far as it can see, so that "nearer than" is false.
    const distance = found.select(offset.length(), neighbours.radius);
    return { mover: { position: self.position.add(offset), velocity, present: found }, found, distance, id };
  },
});
