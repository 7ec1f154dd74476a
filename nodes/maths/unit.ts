import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'unit',
  title: 'Unit Vector',
  help: 'The direction of a vector, with length 1. That of zero is zero.',
  formula: 'vector / |vector|',
  keywords: ['normalise', 'normalize', 'direction'],
  inputs: { vector: input.vector([0, 0, 0]) },
  outputs: { unit: 'vec3' },
  build: ({ vector }) => ({ unit: vector.unit() }),
});
