import { defineNode, float, input, self } from '../../src/sdk';
import { nearestPlayer } from '../shared/steering/mover';
import { OTHER_PLAYERS } from '../shared/steering/other-players';

export default defineNode({
  type: 'player',
  title: 'Player',
  help: 'The player, who follows the pointer over the viewport and is absent when it leaves, or else walks with the keys. Where a game has several, it is the one nearest to each agent.',
  formula: 'nearness = 1 − |offset| / radius within the radius, and otherwise 0',
  keywords: ['mouse', 'pointer', 'cursor'],
  hostValues: [OTHER_PLAYERS],
  inputs: { radius: input.amount(20, 'm', [0, 60], { rate: 'constant' }) },
  outputs: { position: 'vec3', velocity: 'vec3', present: 'bool', offset: 'vec3', nearness: 'float', mover: 'mover' },
  build({ radius }, context) {
    context.show({ kind: 'player', radius });
    const player = nearestPlayer(context);
    const offset = player.position.sub(self.position).mul(self.freedom);
    const nearness = player.present.select(radius.sub(offset.length()).div(radius).saturate(), float(0));
    return { ...player, offset, nearness, mover: player };
  },
});
