import { defineGroup, from } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'cohesion',
  title: 'Cohesion',
  help: 'Steers towards the middle of the neighbours.',
  formula: 'weight × mean of d',
  keywords: ['gather', 'attract', 'flock centring', 'together'],
  inputs: { neighbours: NEIGHBOURS_INPUT, weight: weightInput(1, 10, '/s²') },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    each: { type: 'each-neighbour', inputs: { neighbours: from('in.neighbours') } },
    mean: { type: 'mean', inputs: { value: from('each.offset') } },
    scale: { type: 'multiply', inputs: { a: from('mean'), b: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
