import { defineNode, input, vec3 } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineNode({
  type: 'weighted-sum',
  role: 'sum',
  title: 'Weighted Sum',
  help: 'Adds forces up, and scales the total. Each rule brings its own weight, so this one fades a whole behaviour in and out.',
  formula: 'weight × Σ forces',
  keywords: ['blend', 'combine', 'total', 'mix', 'add forces', 'enable'],
  inputs: { forces: input.many('vec3', { unit: 'N', isNeeded: true }), weight: weightInput(1, 2, '') },
  outputs: { force: 'vec3' },
  build: ({ forces, weight }) => ({ force: forces.reduce((sum, force) => sum.add(force), vec3(0)).mul(weight) }),
});
