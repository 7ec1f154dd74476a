import { input } from '../../../src/sdk';

export const FADE_FORMULA = 'its say in the sum is weight × exp(−(distance / reach)²)';

export const FIELD_STRENGTH = {
  reach: input.amount(50, 'm', [5, 300], { rate: 'constant', help: 'How far it holds its own against other fields.' }),
  weight: input.float(1, { min: 0, range: [0, 5], rate: 'constant' }),
};
