import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'minimum',
  title: 'Minimum',
  help: 'The smaller of two numbers, axis by axis for vectors.',
  formula: 'min(a, b)',
  keywords: ['min', 'lesser'],
  keepsPositions: true,
  inputs: { a: input.number(0), b: input.number(0) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.min(b) }),
});
