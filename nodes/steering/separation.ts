import { defineGroup, from, input } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'separation',
  title: 'Separation',
  help: 'Steers away from neighbours that are too near, harder the nearer they are.',
  formula: 'weight × mean of −d / |d|² over those nearer than distance',
  keywords: ['repel', 'personal space', 'apart', 'collision'],
  inputs: {
    neighbours: NEIGHBOURS_INPUT,
    distance: input.amount(2, 'm', [0, 10], {
      seenWithin: 'neighbours',
      help: "It sees no further than its neighbours' radius.",
    }),
    weight: weightInput(8, 30, 'm²/s²'),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    each: { type: 'each-neighbour', inputs: { neighbours: from('in.neighbours') } },
    soften: { type: 'maximum', inputs: { a: from('each.distance'), b: 0.001 } },
    push: { type: 'divide', inputs: { a: from('each.direction'), b: from('soften') } },
    close: { type: 'less-than', inputs: { a: from('each.distance'), b: from('in.distance') } },
    mean: { type: 'mean', inputs: { value: from('push'), where: from('close') } },
    away: { type: 'negate', inputs: { value: from('mean') } },
    scale: { type: 'multiply', inputs: { a: from('away'), b: from('in.weight') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
