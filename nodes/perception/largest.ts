import { countOf, reduce } from '../../src/sdk';
import { defineReduction } from '../shared/neighbours/reduction';

export default defineReduction(
  {
    type: 'largest',
    title: 'Largest',
    help: 'The greatest of a value over the neighbours, or zero if there are none.',
    formula: 'max valueⱼ',
    keywords: ['max', 'furthest'],
  },
  (set, value, where) =>
    countOf(set, where)
      .gt(0)
      .select(reduce('max', set, value, where), 0),
);
