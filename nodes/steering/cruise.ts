import { defineGroup, from, input } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'cruise',
  title: 'Cruise',
  help: 'Speeds up or slows down towards a comfortable speed, without turning.',
  formula: 'weight × (speed − |v|) × heading',
  keywords: ['preferred speed', 'throttle', 'pace', 'target speed'],
  inputs: { speed: input.amount(5, 'm/s', [0, 30], { isCapped: true }), weight: weightInput(2) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    desired: { type: 'multiply', inputs: { a: from('self.heading'), b: from('in.speed') } },
    steer: { type: 'match-velocity', inputs: { velocity: from('desired'), weight: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
