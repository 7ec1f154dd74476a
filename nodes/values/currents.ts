import { defineNode } from '../../src/sdk';
import { CURRENT_INPUTS, currentAt } from '../shared/maths/currents';

export default defineNode({
  type: 'currents',
  title: 'Currents',
  help: 'A smooth field of eddies that drifts with time, read where the agent is. It is about 1 long.',
  formula: 'curl of noise(p / size, time × change)',
  keywords: ['curl noise', 'turbulence', 'flow', 'eddies', 'vector field'],
  inputs: { ...CURRENT_INPUTS },
  outputs: { vector: 'vec3' },
  build: (inputs, context) => ({ vector: currentAt(inputs, context.key) }),
});
