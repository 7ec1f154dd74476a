import { meanOf } from '../../src/sdk';
import { defineReduction } from '../shared/neighbours/reduction';

export default defineReduction(
  {
    type: 'mean',
    title: 'Mean',
    help: 'The average of a value over the neighbours, or zero if there are none.',
    formula: 'Σ valueⱼ / n',
    keywords: ['average', 'centre'],
  },
  meanOf,
);
