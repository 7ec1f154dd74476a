import { DEFAULT_NEIGHBOURS, defineNode, float, neighbourIn, procedure, self, vec3 } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/inputs';
import { comesBefore } from '../shared/rank';

export default defineNode({
  type: 'nearest',
  title: 'Nearest',
  help: 'The nearest neighbour, for Pursue, Evade and the following rules. Its Neighbours node says which species, and how far to look.',
  formula: 'the neighbour with the least |d|',
  keywords: ['closest', 'prey', 'predator', 'leader', 'target', 'quarry'],
  inputs: { neighbours: NEIGHBOURS_INPUT },
  outputs: { mover: 'mover', found: 'bool', distance: 'float', id: 'float' },
  build({ neighbours = DEFAULT_NEIGHBOURS }) {
    const other = neighbourIn(neighbours);
    const { offset, velocity, id } = procedure((block) => {
      const [least, whose] = [block.variable(float(3e38)), block.variable(float(-1))];
      const [where, motion] = [block.variable(vec3(0)), block.variable(vec3(0))];
      block.forEachNeighbour(neighbours, (visit) => {
        visit.when(comesBefore(other, { distanceSquared: visit.get(least), id: visit.get(whose) }), (nearer) => {
          nearer.set(least, other.distanceSquared);
          nearer.set(whose, other.id);
          nearer.set(where, other.offset);
          nearer.set(motion, other.velocity);
        });
      });
      return { offset: block.get(where), velocity: block.get(motion), id: block.get(whose) };
    });
    const found = id.ge(0);
    // With nobody in sight the distance is as far as it can see, so that "nearer than" is false.
    const distance = found.select(offset.length(), neighbours.radius);
    return { mover: { position: self.position.add(offset), velocity, present: found }, found, distance, id };
  },
});
