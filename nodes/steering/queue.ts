import { defineGroup, from } from '../../src/sdk';
import { NEIGHBOURS_INPUT, weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'queue',
  title: 'Queue',
  help: 'Brakes for whoever is just ahead, so that agents wait their turn at a door instead of pushing.',
  formula: '−weight × v × (1 − d / distance), for the nearest neighbour within 45° of the heading',
  keywords: ['wait', 'line', 'brake', 'doorway', 'traffic', 'headway'],
  inputs: {
    neighbours: NEIGHBOURS_INPUT,
    distance: metresInput(3, 10, "It sees no further than its neighbours' radius."),
    weight: weightInput(25, 50),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    each: { type: 'each-neighbour', inputs: { neighbours: from('in.neighbours') } },
    bearing: { type: 'dot', inputs: { a: from('each.direction'), b: from('self.heading') } },
    ahead: { type: 'greater-than', inputs: { a: from('bearing'), b: 0.707 } },
    nearness: { type: 'ramp', inputs: { value: from('each.distance'), start: from('in.distance'), end: 0 } },
    worst: { type: 'largest', inputs: { value: from('nearness'), where: from('ahead') } },
    urgency: { type: 'multiply', inputs: { a: from('worst'), b: from('in.weight') } },
    brake: { type: 'drag', inputs: { weight: from('urgency') } },
    out: { type: 'group-output', inputs: { force: from('brake') } },
  },
});
