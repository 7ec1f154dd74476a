import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'length',
  title: 'Length',
  help: 'How long a vector is.',
  formula: '|vector|',
  keywords: ['magnitude', 'norm'],
  inputs: { vector: input.vector([0, 0, 0]) },
  outputs: { length: 'float' },
  build: ({ vector }) => ({ length: vector.length() }),
});
