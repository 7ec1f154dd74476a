import { defineNode, HOST_SOLIDS } from '../../src/sdk';

export default defineNode({
  type: 'game-obstacles',
  title: 'Game Obstacles',
  help: 'The obstacles that a game hands the runtime with setObstacles, however many and wherever they move. In the editor there are none.',
  keywords: ['runtime', 'host', 'dynamic', 'colliders', 'engine'],
  inputs: {},
  outputs: { obstacle: 'obstacle' },
  build: () => ({ obstacle: { solids: HOST_SOLIDS } }),
});
