import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'greater-than',
  title: 'Greater Than',
  help: 'Whether a is above b.',
  formula: 'a > b',
  keywords: ['compare', 'more', 'threshold', '>'],
  inputs: { a: input.float(1), b: input.float(0) },
  outputs: { result: 'bool' },
  build: ({ a, b }) => ({ result: a.gt(b) }),
});
