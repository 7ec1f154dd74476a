import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'logarithm',
  title: 'Logarithm',
  help: 'The natural logarithm. At and below zero it is about −69.',
  formula: 'ln(value)',
  keywords: ['log', 'ln'],
  inputs: { value: input.number(1) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.log() }),
});
