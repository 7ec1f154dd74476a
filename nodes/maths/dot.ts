import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'dot',
  title: 'Dot Product',
  help: 'How far two vectors point the same way.',
  formula: 'a · b',
  keywords: ['inner', 'projection'],
  inputs: { a: input.vector([1, 0, 0]), b: input.vector([0, 1, 0]) },
  outputs: { result: 'float' },
  build: ({ a, b }) => ({ result: a.dot(b) }),
});
