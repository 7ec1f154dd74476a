import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'subtract',
  title: 'Subtract',
  help: 'Takes b from a.',
  formula: 'a − b',
  keywords: ['minus', 'difference', '-'],
  inputs: { a: input.number(0), b: input.number(0) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.sub(b) }),
});
