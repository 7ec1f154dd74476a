import { defineNode, input } from '../../src/sdk';
import { wallJob } from '../shared/solids/walls';
import { SOLID_COLOUR } from '../shared/solids/solid';

export default defineNode({
  type: 'wall',
  title: 'Wall',
  help: 'A wall along a line that you draw on the map. It stands on the ground.',
  keywords: ['obstacle', 'fence', 'maze', 'room', 'corridor', 'barrier'],
  readsGround: true,
  inputs: {
    line: input.outline([[-12, -6], [0, -6], [0, 6]], { unit: 'm', min: 2 }), // prettier-ignore
    closed: input.bool(false, { rate: 'constant' }),
    thickness: input.amount(0.3, 'm', [0.05, 3], { min: 0.01, rate: 'constant' }),
    height: input.amount(2.5, 'm', [0.2, 40], { rate: 'constant' }),
    colour: SOLID_COLOUR,
  },
  sizes: { thickness: { growth: 0.5 }, height: { growth: 0.5, isHeight: true, barsFliers: true } },
  outputs: { obstacle: 'obstacle' },
  build({ colour, ...shape }, context) {
    const wall = context.job(wallJob, { ...shape, ground: context.ground?.field });
    context.show({ kind: 'solids', list: wall, colour });
    return { obstacle: wall };
  },
});
