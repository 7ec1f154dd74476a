import { sumOf } from '../../src/sdk';
import { defineReduction } from '../shared/neighbours/reduction';

export default defineReduction(
  {
    type: 'sum',
    title: 'Sum',
    help: 'The total of a value over the neighbours.',
    formula: 'Σ valueⱼ',
    keywords: ['total', 'accumulate'],
  },
  sumOf,
);
