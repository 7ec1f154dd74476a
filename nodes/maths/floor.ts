import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'floor',
  title: 'Floor',
  help: 'Rounds down to a whole number.',
  formula: '⌊value⌋',
  keywords: ['round', 'integer', 'truncate'],
  inputs: { value: input.number(0) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.floor() }),
});
