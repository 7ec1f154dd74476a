import { defineGroup, from, input } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'match-velocity',
  role: 'accelerator',
  title: 'Match Velocity',
  help: 'Eases the velocity towards a given one. Most other rules end in this.',
  formula: 'weight × (velocity − v)',
  keywords: ['desired velocity', 'steer', 'converge'],
  inputs: { velocity: input.vector([4, 0, 0], { unit: 'm/s', isCapped: true }), weight: weightInput(2) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    change: { type: 'subtract', inputs: { a: from('in.velocity'), b: from('self.velocity') } },
    level: { type: 'level-for-walkers', inputs: { vector: from('change') } },
    scale: { type: 'multiply', inputs: { a: from('level'), b: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
