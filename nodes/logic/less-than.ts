import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'less-than',
  title: 'Less Than',
  help: 'Whether a is below b.',
  formula: 'a < b',
  keywords: ['compare', 'below', 'threshold', '<'],
  inputs: { a: input.float(0), b: input.float(1) },
  outputs: { result: 'bool' },
  build: ({ a, b }) => ({ result: a.lt(b) }),
});
