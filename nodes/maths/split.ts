import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'split',
  title: 'Split',
  help: 'The three parts of a vector.',
  formula: '(x, y, z) = vector',
  keywords: ['separate', 'components', 'xyz'],
  inputs: { vector: input.vector([0, 0, 0]) },
  outputs: { x: 'float', y: 'float', z: 'float' },
  build: ({ vector }) => ({ x: vector.x, y: vector.y, z: vector.z }),
});
