import { defineGroup, from, input } from '../../src/sdk';

export default defineGroup({
  type: 'gravity',
  title: 'Gravity',
  help: 'Accelerates every agent alike, whatever its mass.',
  formula: 'mass × acceleration',
  keywords: ['fall', 'weight', 'constant force', 'push'],
  inputs: { acceleration: input.vector([0, -9.81, 0], { unit: 'm/s²', isForFliers: true }) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    pull: { type: 'multiply', inputs: { a: from('in.acceleration'), b: from('self.mass') } },
    out: { type: 'group-output', inputs: { force: from('pull') } },
  },
});
