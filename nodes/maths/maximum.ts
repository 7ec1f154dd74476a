import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'maximum',
  title: 'Maximum',
  help: 'The larger of two numbers, axis by axis for vectors.',
  formula: 'max(a, b)',
  keywords: ['max', 'greater'],
  keepsPositions: true,
  inputs: { a: input.number(0), b: input.number(0) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.max(b) }),
});
