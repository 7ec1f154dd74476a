import { defineNode, input, self, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'priority',
  title: 'Priority',
  help: 'Spends a budget of force on its wires in order, so that the first gets all it needs and the last gets what is left.',
  formula: 'each force is cut to the budget less the lengths of those before it',
  keywords: ['budget', 'arbitration', 'allocate', 'truncated running sum', 'order'],
  inputs: {
    forces: input.many('vec3', { unit: 'N', isNeeded: true, help: 'The most urgent first.' }),
    budget: input.amount(20, 'N', [0, 100]),
  },
  outputs: { force: 'vec3', left: 'float' },
  build({ forces, budget }) {
    let force = vec3(0);
    let left = budget;
    for (const wanted of forces) {
      const level = wanted.mul(self.freedom);
      force = force.add(level.limit(left));
      left = left.sub(level.length()).max(0);
    }
    return { force, left };
  },
});
