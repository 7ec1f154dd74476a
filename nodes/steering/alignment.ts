import { defineGroup, from } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'alignment',
  title: 'Alignment',
  help: 'Steers towards the average velocity of the neighbours.',
  formula: 'weight × (mean of vⱼ − v)',
  keywords: ['align', 'velocity matching', 'heading', 'copy'],
  inputs: { neighbours: NEIGHBOURS_INPUT, weight: weightInput(2) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    each: { type: 'each-neighbour', inputs: { neighbours: from('in.neighbours') } },
    mean: { type: 'mean', inputs: { value: from('each.relativeVelocity') } },
    scale: { type: 'multiply', inputs: { a: from('mean'), b: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
