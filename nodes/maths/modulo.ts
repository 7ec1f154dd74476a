import { defineNode, input, vec3 } from '../../src/sdk';

export default defineNode({
  type: 'modulo',
  title: 'Modulo',
  help: 'What is left after taking whole divisors away. It has the sign of the divisor.',
  formula: 'value − divisor × ⌊value / divisor⌋',
  keywords: ['mod', 'remainder', 'wrap', 'repeat', 'fraction', '%'],
  inputs: { value: input.number(0), divisor: input.float(1, { range: [0, 10] }) },
  outputs: { result: 'number' },
  build({ value, divisor }) {
    // A vector over a number goes by its reciprocal, which can fall just short of a whole number.
    const quotient = value.div(value.type === 'vec3' ? vec3(divisor) : divisor);
    return { result: value.sub(quotient.floor().mul(divisor)) };
  },
});
