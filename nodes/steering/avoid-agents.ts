import { defineGroup, from, input } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'avoid-agents',
  title: 'Avoid Agents',
  help: 'Predicts which neighbours it would run into, and steps aside in good time. Head on, both keep to their right.',
  formula:
    'weight × maxSpeed × Σ (1 − t / lookAhead) × (1 − miss / distance) × away, where t and miss are the time and the gap of closest approach',
  keywords: ['unaligned collision avoidance', 'predictive', 'dodge', 'pedestrians', 'crossing'],
  inputs: {
    neighbours: NEIGHBOURS_INPUT,
    distance: metresInput(2, 10, 'The gap between middles to pass at.'),
    lookAhead: input.amount(2, 's', [0, 5], { help: "It sees no further than its neighbours' radius." }),
    weight: weightInput(6, 20),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    each: { type: 'each-neighbour', inputs: { neighbours: from('in.neighbours') } },
    closing: { type: 'negate', inputs: { value: from('each.relativeVelocity') } },
    approach: { type: 'dot', inputs: { a: from('each.offset'), b: from('closing') } },
    speedSquared: { type: 'dot', inputs: { a: from('closing'), b: from('closing') } },
    time: { type: 'divide', inputs: { a: from('approach'), b: from('speedSquared') } },
    coming: { type: 'greater-than', inputs: { a: from('time'), b: 0 } },
    soon: { type: 'ramp', inputs: { value: from('time'), start: from('in.lookAhead'), end: 0 } },
    miss: { type: 'project', inputs: { vector: from('each.offset'), direction: from('closing') } },
    gap: { type: 'length', inputs: { vector: from('miss.across') } },
    narrow: { type: 'ramp', inputs: { value: from('gap'), start: from('in.distance'), end: 0 } },
    urgency: { type: 'multiply', inputs: { a: from('soon'), b: from('narrow') } },
    keepRight: { type: 'cross', inputs: { a: from('each.direction'), b: [0, 0.01, 0] } },
    aside: { type: 'subtract', inputs: { a: from('keepRight'), b: from('miss.across') } },
    away: { type: 'unit', inputs: { vector: from('aside') } },
    dodge: { type: 'multiply', inputs: { a: from('away'), b: from('urgency') } },
    total: { type: 'sum', inputs: { value: from('dodge'), where: from('coming') } },
    capped: { type: 'limit', inputs: { vector: from('total'), length: 1 } },
    strength: { type: 'multiply', inputs: { a: from('in.weight'), b: from('self.maxSpeed') } },
    scale: { type: 'multiply', inputs: { a: from('capped'), b: from('strength') } },
    out: { type: 'group-output', inputs: { force: from('scale') } },
  },
});
