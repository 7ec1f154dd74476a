import { defineGroup, from } from '../../src/sdk';
import { weightInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'hold-altitude',
  title: 'Hold Altitude',
  help: 'Keeps a height above the ground or the water, and levels off as it gets there. At 0 it lands.',
  formula: 'weight × (altitude − height above the surface − 1.5 s × vertical speed), upwards',
  keywords: ['height', 'hover', 'level', 'depth', 'terrain following'],
  inputs: { altitude: { ...metresInput(12, 100), isForFliers: true }, weight: weightInput(2, 10, '/s²') },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    ground: { type: 'ground' },
    velocity: { type: 'split', inputs: { vector: from('self.velocity') } },
    wanted: { type: 'add', inputs: { a: from('in.altitude'), b: from('ground.water') } },
    // Terrain holds a flier half its length up. One that pressed lower on a slope would slide down it.
    isSloping: { type: 'greater-than', inputs: { a: from('ground.slope'), b: 0.01 } },
    standing: { type: 'multiply', inputs: { a: from('self.size'), b: 0.5 } },
    resting: { type: 'maximum', inputs: { a: from('wanted'), b: from('standing') } },
    height: { type: 'select', inputs: { condition: from('isSloping'), yes: from('resting'), no: from('wanted') } },
    error: { type: 'subtract', inputs: { a: from('height'), b: from('ground.altitude') } },
    coming: { type: 'multiply', inputs: { a: from('velocity.y'), b: 1.5 } },
    rest: { type: 'subtract', inputs: { a: from('error'), b: from('coming') } },
    scale: { type: 'multiply', inputs: { a: from('rest'), b: from('in.weight') } },
    up: { type: 'combine', inputs: { y: from('scale') } },
    out: { type: 'group-output', inputs: { force: from('up') } },
  },
});
