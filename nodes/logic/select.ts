import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'select',
  title: 'Select',
  help: 'One of two values, chosen by a condition.',
  formula: 'condition ? yes : no',
  keywords: ['if', 'branch', 'switch'],
  keepsPositions: true,
  inputs: { condition: input.bool(true), yes: input.number(1), no: input.number(0) },
  outputs: { result: 'number' },
  build: ({ condition, yes, no }) => ({ result: condition.select(yes, no) }),
});
