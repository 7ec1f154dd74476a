import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'divide',
  title: 'Divide',
  help: 'Divides a by b. Division by zero gives zero.',
  formula: 'a / b',
  keywords: ['ratio', 'over', '/'],
  inputs: { a: input.number(1), b: input.number(1) },
  outputs: { result: 'number' },
  build: ({ a, b }) => ({ result: a.div(b) }),
});
