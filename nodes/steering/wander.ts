import { defineNode, input, Random, self, vec3, world } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineNode({
  type: 'wander',
  title: 'Wander',
  help: 'Meanders. Each agent remembers a whim, a direction that drifts at random, and leans towards it.',
  formula: 'whim ← unit(whim + restlessness × √Δt × random);  force = weight × whim',
  keywords: ['random', 'roam', 'noise', 'drift', 'explore'],
  inputs: {
    restlessness: input.amount(1.5, '/√s', [0, 10], { rate: 'agent', help: 'How fast the whim changes.' }),
    climb: input.float(0.4, { range: [0, 1], rate: 'agent', help: 'How much of the whim may point up or down.' }),
    weight: weightInput(3, 20, 'N'),
  },
  outputs: { force: 'vec3' },
  build({ restlessness, climb, weight }, context) {
    const whim = context.remember('whim', Random.byAgent(context.key).direction());
    const nudge = Random.byStep(context.key).coarseInCube().mul(restlessness.mul(world.timeStep.sqrt()));
    const next = whim.value.add(nudge).mul(self.freedom).unit();
    whim.keep(next);
    return { force: next.mul(vec3(1, climb, 1)).mul(weight) };
  },
});
