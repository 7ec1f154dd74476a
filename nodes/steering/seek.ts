import { defineGroup, from, input } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'seek',
  title: 'Seek',
  help: 'Steers straight for a target at top speed, and swings back after passing it.',
  formula: 'weight × (maxSpeed × unit(target − p) − v)',
  keywords: ['goal', 'attract', 'chase', 'go to', 'target'],
  inputs: { target: input.vector([0, 15, 0], { unit: 'm', isPlace: true }), weight: weightInput(0.5, 5) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    marker: { type: 'target', inputs: { position: from('in.target') } },
    towards: { type: 'detour', inputs: { target: from('marker') } },
    steer: { type: 'head-for', inputs: { direction: from('towards'), weight: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
