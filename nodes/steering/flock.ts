import { defineGroup, from, input } from '../../src/sdk';
import { FLOCK_PRESETS } from '../shared/agents/animal-presets';
import { weightInput, metresInput } from '../shared/steering/inputs';
import { NEAREST_INPUT } from '../shared/neighbours/nearest';

export default defineGroup({
  type: 'flock',
  title: 'Flock',
  help: 'The three rules, wandering and drag in one node. Give it and Species the presets of the same animal.',
  formula: 'Separation + Alignment + Cohesion + Wander + Drag',
  keywords: ['boids', 'flocking', 'school', 'herd', 'swarm', 'preset', 'starlings', 'fish', 'sheep'],
  presets: FLOCK_PRESETS,
  inputs: {
    radius: metresInput(4, 20, 'How far it sees.'),
    viewAngle: input.amount(300, '°', [0, 360], { max: 360 }),
    nearest: NEAREST_INPUT,
    distance: { ...metresInput(2, 10, 'Nearer neighbours than this push it away.'), seenWithin: 'radius' },
    separation: weightInput(16, 30, 'm²/s²'),
    alignment: weightInput(2.5),
    cohesion: weightInput(1, 10, '/s²'),
    wander: weightInput(2, 40, 'N'),
    restlessness: input.amount(1.5, '/√s', [0, 10], { help: 'How fast its wandering changes.' }),
    drag: weightInput(0, 5),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    near: {
      type: 'neighbours',
      inputs: { radius: from('in.radius'), viewAngle: from('in.viewAngle'), nearest: from('in.nearest') },
    },
    apart: {
      type: 'separation',
      inputs: { neighbours: from('near'), distance: from('in.distance'), weight: from('in.separation') },
    },
    align: { type: 'alignment', inputs: { neighbours: from('near'), weight: from('in.alignment') } },
    gather: { type: 'cohesion', inputs: { neighbours: from('near'), weight: from('in.cohesion') } },
    roam: { type: 'wander', inputs: { restlessness: from('in.restlessness'), weight: from('in.wander') } },
    slow: { type: 'drag', inputs: { weight: from('in.drag') } },
    total: { type: 'weighted-sum', inputs: { forces: from('apart', 'align', 'gather', 'roam', 'slow') } },
    out: { type: 'group-output', inputs: { force: from('total') } },
  },
});
