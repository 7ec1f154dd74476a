import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, moverInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'pursue',
  title: 'Pursue',
  help: 'Steers for where its quarry is going to be.',
  formula:
    'weight × (maxSpeed × unit(offset + quarry velocity × t) − v), where t = min(distance / maxSpeed, lookAhead)',
  keywords: ['chase', 'hunt', 'intercept', 'predator', 'pursuit'],
  inputs: {
    quarry: moverInput(),
    lookAhead: input.amount(2, 's', [0, 5], {
      help: 'The furthest ahead that it predicts. At 0 it goes by where the other is now.',
    }),
    weight: weightInput(3),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    track: { type: 'track', inputs: { mover: from('in.quarry'), lookAhead: from('in.lookAhead') } },
    urgency: { type: 'multiply', inputs: { a: from('track.present'), b: from('in.weight') } },
    steer: { type: 'head-for', inputs: { direction: from('track.predicted'), weight: from('urgency') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
