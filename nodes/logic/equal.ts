import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'equal',
  title: 'Equal',
  help: 'Whether two numbers are the same, within a tolerance.',
  formula: '|a − b| ≤ tolerance',
  keywords: ['compare', 'same', 'is', '='],
  inputs: { a: input.float(0), b: input.float(0), tolerance: input.float(0.001, { min: 0, range: [0, 1] }) },
  outputs: { result: 'bool' },
  build: ({ a, b, tolerance }) => ({ result: a.sub(b).abs().le(tolerance) }),
});
