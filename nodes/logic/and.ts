import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'and',
  title: 'And',
  help: 'Whether both hold.',
  formula: 'a ∧ b',
  keywords: ['both', 'all', 'boolean', '&&'],
  inputs: { a: input.bool(true), b: input.bool(true) },
  outputs: { result: 'bool' },
  build: ({ a, b }) => ({ result: a.and(b) }),
});
