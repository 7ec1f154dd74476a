import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'mix',
  title: 'Mix',
  help: 'Goes from a at 0 to b at 1.',
  formula: 'a + (b − a) × amount',
  keywords: ['lerp', 'blend', 'interpolate'],
  keepsPositions: true,
  inputs: { a: input.number(0), b: input.number(1), amount: input.float(0.5, { range: [0, 1] }) },
  outputs: { result: 'number' },
  build: ({ a, b, amount }) => ({ result: a.mix(b, amount) }),
});
