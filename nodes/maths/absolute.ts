import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'absolute',
  title: 'Absolute',
  help: 'Drops the sign of a number, or of each part of a vector.',
  formula: '|value|',
  keywords: ['abs', 'magnitude', 'positive'],
  inputs: { value: input.number(0) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: value.abs() }),
});
