import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'not',
  title: 'Not',
  help: 'The opposite of a yes or no.',
  formula: '¬value',
  keywords: ['invert', 'unless', 'boolean', '!'],
  inputs: { value: input.bool(false) },
  outputs: { result: 'bool' },
  build: ({ value }) => ({ result: value.not() }),
});
