import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'multiply',
  role: 'product',
  title: 'Multiply',
  help: 'Multiplies numbers, scales a vector, or multiplies two vectors axis by axis.',
  formula: 'a × b',
  keywords: ['scale', 'times', 'product', 'weight', '*'],
  inputs: { a: input.number(1), b: input.number(1) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.mul(b) }),
});
