import { defineNode, input, self, SUMMARIES } from '../../src/sdk';
import { Counted, COUNTED_INPUTS } from '../shared/neighbours/totals';

export default defineNode({
  type: 'over-species',
  title: 'Over Species',
  help: 'The mean, sum, smallest or largest of any value over all living agents of a species, for any species to read. Each of them works the value out for itself. Over none it is 0.',
  formula: 'the mean, sum, smallest or largest of value, axis by axis',
  keywords: [
    'average',
    'total',
    'global',
    'population',
    'all agents',
    'minimum',
    'maximum',
    'least',
    'greatest',
    'whole species',
  ],
  inputs: {
    value: input.number(0, {
      rate: 'agent',
      isNeeded: true,
      isWorkedOutBy: 'species',
      help: 'One that is not finite is left out.',
    }),
    summary: input.choice(SUMMARIES),
    ...COUNTED_INPUTS,
  },
  outputs: { value: 'number', count: 'float' },
  build({ value, summary, species, where }, context) {
    const all = new Counted(species, where.and(value.isFinite()));
    if (value === self.position && summary === 'mean' && context.edges === 'wrap')
      context.warn(
        'The mean of positions is wrong for a flock that lies across an edge. Use the centre of Whole Species.',
        {
          input: 'value',
        },
      );
    const isExtreme = summary === 'smallest' || summary === 'largest';
    const result = isExtreme ? all.extreme(summary === 'smallest' ? 'min' : 'max', value) : all[summary](value);
    return { value: result, count: all.count };
  },
});
