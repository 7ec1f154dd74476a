import { defineGroup, from, input } from '../../src/sdk';
import { CURRENT_INPUTS } from '../shared/maths/currents';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'flow-field',
  title: 'Flow Field',
  help: 'Swims along a field of eddies, added to a flow of your own. Wire any function of position into flow to draw the field yourself.',
  formula: 'weight × (maxSpeed × unit(flow + swirl × currents) − v)',
  keywords: ['current', 'stream', 'curl noise', 'vector field', 'turbulence'],
  inputs: {
    flow: input.vector([0, 0, 0]),
    swirl: input.float(1, { min: 0, range: [0, 3], help: 'How much the eddies count beside the flow.' }),
    ...CURRENT_INPUTS,
    weight: weightInput(2),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    eddies: { type: 'currents', inputs: { size: from('in.size'), change: from('in.change') } },
    scale: { type: 'multiply', inputs: { a: from('eddies'), b: from('in.swirl') } },
    field: { type: 'add', inputs: { a: from('scale'), b: from('in.flow') } },
    steer: { type: 'head-for', inputs: { direction: from('field'), weight: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
