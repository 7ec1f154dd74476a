import { defineGroup, from, input } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'head-for',
  title: 'Head For',
  help: "Reynolds' steering formula: the force that turns the velocity into top speed along a direction.",
  formula: 'weight × (maxSpeed × unit(direction) − v)',
  keywords: ['steer', 'desired velocity', 'direction', 'migrate'],
  inputs: { direction: input.vector([1, 0, 0]), weight: weightInput(1) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    level: { type: 'level-for-walkers', inputs: { vector: from('in.direction') } },
    unit: { type: 'unit', inputs: { vector: from('level') } },
    desired: { type: 'multiply', inputs: { a: from('unit'), b: from('self.maxSpeed') } },
    change: { type: 'subtract', inputs: { a: from('desired'), b: from('self.velocity') } },
    scale: { type: 'multiply', inputs: { a: from('change'), b: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
