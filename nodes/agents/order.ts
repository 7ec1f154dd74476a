import { defineNode, self } from '../../src/sdk';

export default defineNode({
  type: 'order',
  title: 'Order',
  help: 'The place that a game has sent the agent to, or else where it is. Agents follow an order with no node. Steer by this position to follow it in your own way, or use given to change a mode.',
  keywords: ['command', 'send', 'go to', 'game', 'click', 'rts'],
  inputs: {},
  outputs: { position: 'vec3', given: 'bool' },
  // Outside a game it never holds. As a plain no, it would have the rules that wait for it warned of as unused.
  build: (_, { isInGame }) => ({ position: self.orderedGoal, given: isInGame ? self.hasOrder : self.id.lt(0) }),
});
