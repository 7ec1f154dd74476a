import { defineNode, float, input, vec3, type Float, type Numeric } from '../../src/sdk';

/** Whole exponents of up to this many bits are multiplied out, so that 2 ^ 9 is 512 to the last digit. */
const EXACT_BITS = 5;

export default defineNode({
  type: 'power',
  title: 'Power',
  help: 'Raises a number, or each part of a vector, to a power. A negative base needs a whole exponent, and otherwise gives 0.',
  formula: 'base ^ exponent',
  keywords: ['pow', 'square', 'cube', 'exponent', '^'],
  inputs: { base: input.number(1), exponent: input.number(2, { range: [-4, 4] }) },
  outputs: { result: 'number' },
  build({ base, exponent }) {
    if (base.type === 'float' && exponent.type === 'float') return { result: raised(base as Float, exponent as Float) };
    const along = (axis: 'x' | 'y' | 'z'): Float => {
      const part = (value: Numeric): Float => (value.type === 'vec3' ? value[axis] : (value as Float));
      return raised(part(base), part(exponent));
    };
    return { result: vec3(along('x'), along('y'), along('z')) };
  },
});

/** Where the exponent is a constant, only one of the two ways leaves any code. */
function raised(base: Float, exponent: Float): Float {
  const isWhole = exponent.fract().eq(0);
  const size = base.eq(0).select(0, base.abs().log().mul(exponent).exp());
  const sign = isWhole.select(exponent.mul(0.5).fract().mul(-4).add(1), 0);
  const isExact = isWhole.and(exponent.abs().lt(2 ** EXACT_BITS));
  return isExact.select(multipliedOut(base, exponent), base.lt(0).select(size.mul(sign), size));
}

function multipliedOut(base: Float, exponent: Float): Float {
  let square = exponent.lt(0).select(float(1).div(base), base);
  let product = float(1);
  for (let bit = 0; bit < EXACT_BITS; bit++) {
    const isSet = exponent
      .abs()
      .mul(0.5 ** (bit + 1))
      .fract()
      .ge(0.5);
    product = isSet.select(square.mul(product), product);
    square = square.mul(square);
  }
  return product;
}
