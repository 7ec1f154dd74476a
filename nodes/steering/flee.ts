import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'flee',
  title: 'Flee',
  help: 'Runs from a place, harder the nearer it is.',
  formula: 'weight × (1 − distance / radius) × (maxSpeed × unit(p − target) − v), within the radius',
  keywords: ['run away', 'escape', 'repel', 'scare'],
  inputs: {
    target: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    radius: metresInput(15, 60, 'Further away than this, it takes no notice.'),
    weight: weightInput(4, 20),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    marker: { type: 'target', inputs: { position: from('in.target') } },
    offset: { type: 'subtract', inputs: { a: from('self.position'), b: from('marker') } },
    away: { type: 'level-for-walkers', inputs: { vector: from('offset') } },
    distance: { type: 'length', inputs: { vector: from('away') } },
    nearness: { type: 'ramp', inputs: { value: from('distance'), start: from('in.radius'), end: 0 } },
    urgency: { type: 'multiply', inputs: { a: from('nearness'), b: from('in.weight') } },
    steer: { type: 'head-for', inputs: { direction: from('away'), weight: from('urgency') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
