import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'arrive',
  title: 'Arrive',
  help: 'Heads for a target, slows down near it and stops there, if minSpeed is 0.',
  formula: 'weight × (desired − v), where the desired speed falls from maxSpeed at slowingRadius to 0 at the target',
  keywords: ['stop', 'land', 'park', 'go to', 'slow down'],
  inputs: {
    target: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    slowingRadius: metresInput(8, 40, 'It starts to brake sooner if its weight is too low to stop in this.'),
    weight: weightInput(4),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    marker: { type: 'target', inputs: { position: from('in.target') } },
    towards: { type: 'detour', inputs: { target: from('marker') } },
    steer: {
      type: 'approach',
      inputs: { offset: from('towards'), slowingRadius: from('in.slowingRadius'), weight: from('in.weight') },
    },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
