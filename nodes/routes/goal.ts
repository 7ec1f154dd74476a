import { bool, defineNode, input, type Destination } from '../../src/sdk';
import { arrivalInputs, spotWithin } from '../shared/routes/goals';

export default defineNode({
  type: 'goal',
  title: 'Goal',
  help: 'A place for a planner to lead agents to. Wire the position to give each agent its own, or to move it.',
  keywords: ['destination', 'target', 'exit', 'go to', 'pathfinding'],
  inputs: {
    position: input.vector([20, 10, 0], { unit: 'm', rate: 'agent', isPlace: true }),
    ...arrivalInputs(1, 0),
  },
  outputs: { goal: 'goal' },
  build({ position, within, spread }, context) {
    if (position.varies === 0) context.show({ kind: 'target', position });
    const offset = spotWithin(spread, context.key);
    const destination: Destination = {
      centre: position,
      offset,
      radius: within,
      isLast: bool(true),
      isOptional: bool(false),
      settle() {},
    };
    return { goal: { pursue: () => destination } };
  },
});
