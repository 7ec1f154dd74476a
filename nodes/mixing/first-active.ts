import { defineNode, input, self, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'first-active',
  title: 'First Active',
  help: 'Passes on only the first force that is not zero, so that an emergency silences everything after it.',
  formula: 'the first force longer than threshold, or else zero',
  keywords: ['first non-zero', 'override', 'fallback', 'arbitration', 'otherwise'],
  inputs: {
    forces: input.many('vec3', { unit: 'N', isNeeded: true, help: 'The most urgent first.' }),
    threshold: input.amount(0.001, 'N', [0, 5]),
  },
  outputs: { force: 'vec3' },
  build: ({ forces, threshold }) => ({
    force: forces.reduceRight(
      (later, force) => force.mul(self.freedom).length().gt(threshold).select(force, later),
      vec3(0),
    ),
  }),
});
