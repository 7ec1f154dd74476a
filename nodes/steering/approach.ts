import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'approach',
  title: 'Approach',
  help: 'Closes a gap as fast as it can without overshooting, and then keeps pace. Arrive and the following rules end in this.',
  formula:
    'weight × (velocity + offset × min(maxSpeed / slowingRadius, weight / (4 × mass)) − v), asking for no more than maxSpeed',
  keywords: ['close in', 'station keeping', 'brake', 'ease'],
  inputs: {
    offset: input.vector([0, 0, 0], { unit: 'm', help: 'From the agent to where it should be.' }),
    velocity: input.vector([0, 0, 0], { unit: 'm/s', help: 'How that place is moving.' }),
    slowingRadius: metresInput(8, 40),
    weight: weightInput(4),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    radius: { type: 'maximum', inputs: { a: from('in.slowingRadius'), b: 0.001 } },
    asked: { type: 'divide', inputs: { a: from('self.maxSpeed'), b: from('radius') } },
    inertia: { type: 'multiply', inputs: { a: from('self.mass'), b: 4 } },
    safe: { type: 'divide', inputs: { a: from('in.weight'), b: from('inertia') } },
    rate: { type: 'minimum', inputs: { a: from('asked'), b: from('safe') } },
    closing: { type: 'multiply', inputs: { a: from('in.offset'), b: from('rate') } },
    total: { type: 'add', inputs: { a: from('closing'), b: from('in.velocity') } },
    level: { type: 'level-for-walkers', inputs: { vector: from('total') } },
    desired: { type: 'limit', inputs: { vector: from('level'), length: from('self.maxSpeed') } },
    steer: { type: 'match-velocity', inputs: { velocity: from('desired'), weight: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
