import { defineNode, HostValue, type Solid } from '../../src/sdk';

export const GAME_OBSTACLES = new HostValue<readonly Solid[]>('obstacles', []);

export default defineNode({
  type: 'game-obstacles',
  title: 'Game Obstacles',
  help: 'The obstacles that a game hands the runtime with setObstacles, however many and wherever they move. In the editor there are none.',
  keywords: ['runtime', 'host', 'dynamic', 'colliders', 'engine'],
  hostValues: [GAME_OBSTACLES],
  inputs: {},
  outputs: { obstacle: 'obstacle' },
  build: () => ({ obstacle: { solids: GAME_OBSTACLES } }),
});
