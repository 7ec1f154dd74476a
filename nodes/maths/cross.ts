import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'cross',
  title: 'Cross Product',
  help: 'A vector at right angles to both, by the right-hand rule.',
  formula: 'a × b',
  keywords: ['perpendicular', 'normal'],
  inputs: { a: input.vector([1, 0, 0]), b: input.vector([0, 1, 0]) },
  outputs: { result: 'vec3' },
  build: ({ a, b }) => ({ result: a.cross(b) }),
});
