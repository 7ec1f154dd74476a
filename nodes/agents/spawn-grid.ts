import { defineNode, input, self, vec3 } from '../../src/sdk';
import { LAUNCH_INPUTS, launchVelocity } from '../shared/agents/launch';
import { quotient } from '../shared/maths/whole-numbers';

export default defineNode({
  type: 'spawn-grid',
  title: 'Spawn in Grid',
  help: 'Starts agents in even rows, by id: along x, then along z, then in layers upwards. On the ground the rows just go on.',
  formula: 'p = corner + spacing × (column, layer, row)',
  keywords: ['start', 'lattice', 'rows', 'block', 'regular', 'parade'],
  inputs: {
    corner: input.vector([-10, 10, -10], {
      unit: 'm',
      rate: 'constant',
      isPlace: true,
      help: 'Where the first agent stands.',
    }),
    spacing: input.vector([2, 2, 2], { unit: 'm', rate: 'constant' }),
    across: input.count(10, [1, 100], {
      min: 1,
      rate: 'constant',
      help: 'How many make a row, and how many rows make a layer.',
    }),
    ...LAUNCH_INPUTS,
  },
  outputs: { spawn: 'spawn' },
  build(inputs, context) {
    const across = inputs.across.floor().max(1);
    const row = quotient(self.id, across);
    const layer = quotient(row, across).mul(self.freedom.y);
    const place = vec3(self.id.sub(row.mul(across)), layer, row.sub(layer.mul(across)));
    return {
      spawn: { position: inputs.corner.add(place.mul(inputs.spacing)), velocity: launchVelocity(inputs, context.key) },
    };
  },
});
