import { defineGroup, from, input } from '../../src/sdk';
import { weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'player-flee',
  title: 'Player Flee',
  help: 'Runs from the player, who follows the pointer. The nearer the player, the harder it runs. A flier near the ground takes off.',
  formula:
    'weight × (1 − distance / radius) × (maxSpeed × unit(p − player) − v), within the radius, tilted up as by Take Off',
  keywords: ['scare', 'mouse', 'pointer', 'cursor', 'predator', 'escape'],
  inputs: {
    radius: input.amount(20, 'm', [0, 60], { rate: 'constant' }),
    weight: weightInput(8, 20),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    player: { type: 'player', inputs: { radius: from('in.radius') } },
    urgency: { type: 'multiply', inputs: { a: from('player.nearness'), b: from('in.weight') } },
    away: { type: 'negate', inputs: { value: from('player.offset') } },
    upwards: { type: 'take-off', inputs: { direction: from('away') } },
    steer: { type: 'head-for', inputs: { direction: from('upwards'), weight: from('urgency') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
