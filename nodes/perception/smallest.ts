import { countOf, reduce } from '../../src/sdk';
import { defineReduction } from '../shared/neighbours/reduction';

export default defineReduction(
  {
    type: 'smallest',
    title: 'Smallest',
    help: 'The least of a value over the neighbours, or zero if there are none.',
    formula: 'min valueⱼ',
    keywords: ['min', 'nearest'],
  },
  (set, value, where) =>
    countOf(set, where)
      .gt(0)
      .select(reduce('min', set, value, where), 0),
);
