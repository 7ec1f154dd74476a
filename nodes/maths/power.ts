import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'power',
  title: 'Power',
  help: 'Raises a number to a power. A negative base needs a whole exponent, and otherwise gives 0.',
  formula: 'base ^ exponent',
  keywords: ['pow', 'square', 'cube', 'exponent', '^'],
  inputs: { base: input.float(1), exponent: input.float(2, { range: [-4, 4] }) },
  outputs: { result: 'float' },
  build({ base, exponent }) {
    const size = base.eq(0).select(exponent.eq(0).toFloat(), base.abs().log().mul(exponent).exp());
    const sign = exponent.fract().eq(0).select(exponent.mul(0.5).fract().mul(-4).add(1), 0);
    return { result: base.lt(0).select(size.mul(sign), size) };
  },
});
