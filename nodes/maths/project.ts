import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'project',
  title: 'Project',
  help: 'Splits a vector into its parts along and across a direction, and mirrors it in the plane across it.',
  formula: 'along = (vector · n) n;  across = vector − along;  reflected = vector − 2 × along',
  keywords: ['reflect', 'bounce', 'mirror', 'parallel', 'perpendicular', 'reject'],
  inputs: { vector: input.vector([0, 0, 0]), direction: input.vector([0, 1, 0]) },
  outputs: { along: 'vec3', across: 'vec3', reflected: 'vec3' },
  build({ vector, direction }) {
    const along = direction.unit().mul(vector.dot(direction.unit()));
    return { along, across: vector.sub(along), reflected: vector.sub(along.mul(2)) };
  },
});
