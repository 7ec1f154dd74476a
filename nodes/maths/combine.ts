import { defineNode, input, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'combine',
  title: 'Combine',
  help: 'A vector from three numbers.',
  formula: '(x, y, z)',
  keywords: ['vector', 'join', 'xyz'],
  inputs: { x: input.float(0), y: input.float(0), z: input.float(0) },
  outputs: { vector: 'vec3' },
  build: ({ x, y, z }) => ({ vector: vec3(x, y, z) }),
});
