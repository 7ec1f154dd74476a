import { defineNode, input, SKY_KINDS } from '../../src/sdk';

export default defineNode({
  type: 'sky',
  title: 'Sky and Water',
  help: 'Puts the scene in daylight, at dusk or under water, with haze. It needs no wire, and changes only the picture.',
  keywords: ['fog', 'haze', 'sunset', 'evening', 'underwater', 'sea', 'ocean', 'light', 'background', 'atmosphere'],
  inputs: {
    kind: input.choice(SKY_KINDS),
    colour: input.colour('#3f7fcb', { help: 'Of the sky overhead, or of the water.' }),
    visibility: input.amount(0, 'm', [0, 2000], {
      rate: 'constant',
      help: 'The distance at which things are all but lost in the haze. At 0 it suits the size of the world.',
    }),
  },
  outputs: {},
  build({ kind, colour, visibility }, context) {
    context.show({ kind: 'sky', setting: kind, colour, visibility });
    return {};
  },
});
