import { countOf, defineNode, input, narrowed, neighbourSet, radians, self } from '../../src/sdk';
import type { Bool, Neighbour } from '../../src/sdk';
import { furthestKept } from '../shared/neighbours/furthest-kept';
import { capacityFor, NEAREST_INPUT } from '../shared/neighbours/nearest';
import { comesBefore } from '../shared/neighbours/rank';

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
      const keepsAll = nearest.lt(1);
      const last = furthestKept(neighbours, nearest, capacity);
      // A little further, since a root is rounded and a search leaves out what is on its rim.
      const within = keepsAll.select(radius, last.distanceSquared.sqrt().mul(1.0001).add(1e-15));
      neighbours = narrowed(neighbours, { accepts: (other) => keepsAll.or(comesBefore(last, other).not()), within });
    }
    return { neighbours, count: countOf(neighbours) };
  },
});
