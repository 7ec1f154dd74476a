import { countOf, DEFAULT_NEIGHBOURS, defineNode } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';
import { WHERE_INPUT } from '../shared/neighbours/reduction';

export default defineNode({
  type: 'count',
  title: 'Count',
  help: 'How many neighbours meet a condition.',
  formula: 'n = Σ 1 where the condition holds',
  keywords: ['number of', 'density', 'crowding'],
  inputs: { neighbours: NEIGHBOURS_INPUT, where: WHERE_INPUT },
  outputs: { count: 'float' },
  build({ neighbours, where }, context) {
    const set = neighbours ?? where.set ?? DEFAULT_NEIGHBOURS;
    const count = countOf(set, where);
    context.explainReduction({ how: 'count', set, where, result: count });
    return { count };
  },
});
