import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'modulo',
  title: 'Modulo',
  help: 'What is left after taking whole divisors away. It has the sign of the divisor.',
  formula: 'value − divisor × ⌊value / divisor⌋',
  keywords: ['mod', 'remainder', 'wrap', 'repeat', 'fraction', '%'],
  inputs: { value: input.number(0), divisor: input.float(1, { range: [0, 10] }) },
  outputs: { result: 'number' },
  build: ({ value, divisor }) => ({ result: value.sub(value.div(divisor).floor().mul(divisor)) }),
});
