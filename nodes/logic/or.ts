import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'or',
  title: 'Or',
  help: 'Whether either holds.',
  formula: 'a ∨ b',
  keywords: ['either', 'any', 'boolean', '||'],
  inputs: { a: input.bool(false), b: input.bool(false) },
  outputs: { result: 'bool' },
  build: ({ a, b }) => ({ result: a.or(b) }),
});
