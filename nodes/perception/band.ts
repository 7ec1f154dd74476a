import { countOf, DEFAULT_NEIGHBOURS, defineNode, input, narrowed } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';

export default defineNode({
  type: 'band',
  title: 'Distance Band',
  help: 'Only those neighbours that lie between two distances, such as a zone of attraction.',
  formula: 'inner ≤ |d| < outer',
  keywords: ['zone', 'ring', 'shell', 'range', 'couzin'],
  inputs: {
    neighbours: NEIGHBOURS_INPUT,
    inner: input.amount(1, 'm', [0, 20], { rate: 'agent' }),
    outer: input.amount(4, 'm', [0, 20], { rate: 'agent', help: "It sees no further than its neighbours' radius." }),
  },
  outputs: { neighbours: 'neighbours', count: 'float' },
  build({ neighbours = DEFAULT_NEIGHBOURS, inner, outer }) {
    const band = narrowed(neighbours, { accepts: ({ distance }) => distance.ge(inner).and(distance.lt(outer)) });
    return { neighbours: band, count: countOf(band) };
  },
});
