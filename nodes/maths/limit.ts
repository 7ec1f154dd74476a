import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'limit',
  title: 'Limit Length',
  help: 'Shortens a vector that is longer than a length.',
  formula: 'vector × min(1, length / |vector|)',
  keywords: ['truncate', 'cap', 'clamp magnitude'],
  inputs: { vector: input.vector([0, 0, 0]), length: input.float(1, { min: 0, range: [0, 20] }) },
  outputs: { result: 'vec3' },
  build: ({ vector, length }) => ({ result: vector.limit(length) }),
});
