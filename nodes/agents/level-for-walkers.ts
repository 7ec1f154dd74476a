import { defineNode, input, self } from '../../src/sdk';

export default defineNode({
  type: 'level-for-walkers',
  title: 'Level for Walkers',
  help: 'Drops the upward part of a vector for walkers and in 2D, and leaves it whole for fliers.',
  formula: '(x, 0, z) on the ground, and otherwise (x, y, z)',
  keywords: ['flatten', 'plane', 'horizontal', 'project'],
  keepsPositions: true,
  inputs: { vector: input.vector([0, 0, 0]) },
  outputs: { result: 'vec3' },
  build: ({ vector }) => ({ result: vector.mul(self.freedom) }),
});
