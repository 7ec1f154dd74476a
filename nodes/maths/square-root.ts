import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'square-root',
  title: 'Square Root',
  help: 'The square root. That of a negative number is 0.',
  formula: '√value',
  keywords: ['sqrt', 'root'],
  inputs: { value: input.number(1) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.sqrt() }),
});
