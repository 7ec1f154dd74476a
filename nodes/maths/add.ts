import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'add',
  title: 'Add',
  help: 'Adds two numbers or vectors.',
  formula: 'a + b',
  keywords: ['plus', '+'],
  keepsPositions: true,
  inputs: { a: input.number(0), b: input.number(0) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.add(b) }),
});
