import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'negate',
  title: 'Negate',
  help: 'Flips the sign of a number, or turns a vector round.',
  formula: '−value',
  keywords: ['opposite', 'reverse', 'invert'],
  inputs: { value: input.number(0) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.neg() }),
});
