import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'distance',
  title: 'Distance',
  help: 'How far apart two points are.',
  formula: '|a − b|',
  keywords: ['gap', 'range', 'how far'],
  inputs: { a: input.vector([0, 0, 0]), b: input.vector([0, 0, 0]) },
  outputs: { distance: 'float' },
  build: ({ a, b }) => ({ distance: a.sub(b).length() }),
});
