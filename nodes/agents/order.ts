import { defineNode, self } from '../../src/sdk';

export default defineNode({
  type: 'order',
  title: 'Order',
  help: 'The place that a game has sent the agent to, or else where it is. Agents follow an order with no node. Steer by this position to follow it in your own way, or use given to change a mode.',
  keywords: ['command', 'send', 'go to', 'game', 'click', 'rts'],
  inputs: {},
  outputs: { position: 'vec3', given: 'bool' },
  build: () => ({ position: self.orderedGoal, given: self.hasOrder }),
});
