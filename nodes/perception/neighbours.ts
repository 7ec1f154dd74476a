import {
  countOf,
  defineNode,
  float,
  input,
  narrowed,
  neighbourIn,
  neighbourSet,
  procedure,
  radians,
  self,
} from '../../src/sdk';
import type { Bool, Float, Neighbour, NeighbourSet } from '../../src/sdk';
import { capacityFor, NEAREST_INPUT } from '../shared/neighbours/nearest';
import { comesBefore, type Rank } from '../shared/neighbours/rank';

export default defineNode({
  type: 'neighbours',
  role: 'neighbours',
  title: 'Neighbours',
  help: 'The other agents that an agent can see. Wire it into the rules that should share this view.',
  formula: '|d| < radius, and d within viewAngle / 2 of the heading',
  keywords: [
    'neighbors',
    'perception',
    'vision',
    'field of view',
    'k nearest',
    'topological',
    'flockmates',
    'blind angle',
  ],
  inputs: {
    radius: input.amount(4, 'm', [0, 20], { rate: 'agent' }),
    viewAngle: input.amount(360, '°', [0, 360], {
      max: 360,
      rate: 'agent',
      help: 'The whole cone, not half of it. The rest of 360° is the blind angle behind.',
    }),
    nearest: NEAREST_INPUT,
    species: input.many('species', {
      help: 'Whom to look for. Unwired, the agent\'s own species. In a file, "all" means every species.',
    }),
  },
  outputs: { neighbours: 'neighbours', count: 'float' },
  build({ radius, viewAngle, nearest, species }, context) {
    const whom = species.length > 0 ? species : 'own';
    const threshold = viewAngle.ge(360).select(-2, radians(viewAngle).mul(0.5).cos());
    const isInView = ({ offset, distance }: Neighbour): Bool => offset.dot(self.heading).ge(threshold.mul(distance));
    let neighbours = neighbourSet(whom, radius, { accepts: isInView });
    const capacity = capacityFor(nearest, context);
    if (capacity > 0) {
      const last = furthestKept(neighbours, nearest, capacity);
      neighbours = narrowed(neighbours, { accepts: (other) => nearest.lt(1).or(comesBefore(last, other).not()) });
    }
    return { neighbours, count: countOf(neighbours) };
  },
});

/** Keeps the nearest in order by insertion, and gives the rank of the last. */
function furthestKept(set: NeighbourSet, wanted: Float, capacity: number): Rank {
  const count = wanted.toInt().clamp(1, capacity);
  return procedure((block) => {
    const distances = block.array('float', capacity);
    const ids = block.array('float', capacity);
    block.repeat(count, capacity, (fill, index) => fill.write(distances, index, float(3e38)));
    const lastDistance = block.variable(float(3e38));
    const lastId = block.variable(float(0));
    block.forEachNeighbour(set, (visit) => {
      const other = neighbourIn(set);
      visit.when(comesBefore(other, { distanceSquared: visit.get(lastDistance), id: visit.get(lastId) }), (insert) => {
        const gap = insert.variable(count.sub(1));
        insert.repeat(count.sub(1), capacity, (shift) => {
          const to = shift.get(gap);
          const ahead = { distanceSquared: shift.read(distances, to.sub(1)), id: shift.read(ids, to.sub(1)) };
          shift.breakIf(comesBefore(ahead, other));
          shift.write(distances, to, ahead.distanceSquared);
          shift.write(ids, to, ahead.id);
          shift.set(gap, to.sub(1));
        });
        insert.write(distances, insert.get(gap), other.distanceSquared);
        insert.write(ids, insert.get(gap), other.id);
        insert.set(lastDistance, insert.read(distances, count.sub(1)));
        insert.set(lastId, insert.read(ids, count.sub(1)));
      });
    });
    return { distanceSquared: block.get(lastDistance), id: block.get(lastId) };
  });
}
