import { defineGroup, from } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'drag',
  title: 'Drag',
  help: 'Slows an agent in proportion to its speed, so that it comes to rest when nothing pushes it.',
  formula: '−weight × v, but never more than stops it in one step',
  keywords: ['friction', 'damping', 'brake', 'resistance', 'slow'],
  inputs: { weight: weightInput(1) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    clock: { type: 'time' },
    most: { type: 'divide', inputs: { a: from('self.mass'), b: from('clock.timeStep') } },
    gain: { type: 'minimum', inputs: { a: from('in.weight'), b: from('most') } },
    steer: { type: 'match-velocity', inputs: { velocity: [0, 0, 0], weight: from('gain') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
