import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'clamp',
  title: 'Clamp',
  help: 'Holds a value between two bounds.',
  formula: 'min(max(value, low), high)',
  keywords: ['saturate', 'bound'],
  keepsPositions: true,
  inputs: { value: input.number(0), low: input.number(0), high: input.number(1) },
  outputs: { result: 'number' },
  build: ({ value, low, high }) => ({ result: value.clamp(low, high) }),
});
