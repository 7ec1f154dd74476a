import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, moverInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'evade',
  title: 'Evade',
  help: 'Runs from where a threat is going to be, harder the nearer it is.',
  formula: 'weight × (1 − distance / radius) × (maxSpeed × unit(−predicted offset) − v), within the radius',
  keywords: ['escape', 'prey', 'dodge', 'run away', 'evasion'],
  inputs: {
    threat: moverInput(),
    radius: metresInput(15, 60, 'Further away than this, it takes no notice.'),
    lookAhead: input.amount(0.3, 's', [0, 5], {
      help: 'The furthest ahead that it predicts. At 0 it goes by where the other is now.',
    }),
    weight: weightInput(8, 20),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    track: { type: 'track', inputs: { mover: from('in.threat'), lookAhead: from('in.lookAhead') } },
    nearness: { type: 'ramp', inputs: { value: from('track.distance'), start: from('in.radius'), end: 0 } },
    fear: { type: 'multiply', inputs: { a: from('nearness'), b: from('track.present') } },
    urgency: { type: 'multiply', inputs: { a: from('fear'), b: from('in.weight') } },
    away: { type: 'negate', inputs: { value: from('track.predicted') } },
    steer: { type: 'head-for', inputs: { direction: from('away'), weight: from('urgency') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
