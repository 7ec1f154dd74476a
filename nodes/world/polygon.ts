import { defineNode, input } from '../../src/sdk';
import { outlineInput } from '../shared/maths/outline-distance';
import { prismJob } from '../shared/solids/prism';
import { SOLID_COLOUR } from '../shared/solids/solid';

export default defineNode({
  type: 'polygon',
  title: 'Polygon',
  help: 'A block of any outline that you draw on the map. It stands on the ground.',
  keywords: ['obstacle', 'prism', 'building', 'outline', 'shape', 'extrude'],
  readsGround: true,
  inputs: {
    outline: outlineInput([[-5, -4], [4, -5], [6, 2], [0, 6], [-6, 2]]), // prettier-ignore
    height: input.amount(4, 'm', [0.2, 40], { rate: 'constant' }),
    colour: SOLID_COLOUR,
  },
  sizes: { height: { isHeight: true, barsFliers: true } },
  outputs: { obstacle: 'obstacle' },
  build({ outline, height, colour }, context) {
    const prism = context.job(prismJob, { outline, height, ground: context.ground?.field });
    context.show({ kind: 'prism', prism, colour });
    return { obstacle: prism };
  },
});
