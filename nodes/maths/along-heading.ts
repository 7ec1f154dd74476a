import { defineNode, input, self, vec3 } from '../../src/sdk';
import { rightOf } from '../shared/agents/pose';

export default defineNode({
  type: 'along-heading',
  title: 'Along Heading',
  help: 'Turns "ahead, above and to the right" into a vector in the world.',
  formula: 'x × ahead + y × up + z × right',
  keywords: ['local to world', 'frame', 'relative', 'transform'],
  inputs: { vector: input.vector([1, 0, 0]), heading: input.optional('vec3', { help: "Unwired, the agent's own." }) },
  outputs: { result: 'vec3' },
  build({ vector, heading = self.heading }) {
    const hasHeading = heading.length().gt(0);
    const ahead = hasHeading.select(heading.unit(), vec3(1, 0, 0));
    const isLeaning = ahead.flat().length().gt(1e-6);
    const right = isLeaning.select(rightOf(ahead).unit(), vec3(0, 0, 1));
    return { result: ahead.mul(vector.x).add(right.cross(ahead).mul(vector.y)).add(right.mul(vector.z)) };
  },
});
