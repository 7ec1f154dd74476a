import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'exponential',
  title: 'Exponential',
  help: 'e to the power of a value.',
  formula: 'exp(value)',
  keywords: ['exp', 'decay', 'growth'],
  inputs: { value: input.number(0) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.exp() }),
});
