import { float, operate, type Float } from './value';

/** Whole exponents of up to this many bits are multiplied out, so that 2 ^ 9 is 512 to the last digit. */
const EXACT_BITS = 5;

/**
 * A negative base needs a whole exponent, and otherwise gives 0. Only a constant exponent is written out here, where
 * most of it folds away. Any other would leave some eighty values for every pass of the compiler to walk.
 */
export function power(base: Float, exponent: Float): Float {
  return exponent.source.kind === 'constant' ? raised(base, exponent) : operate('power', 'float', base, exponent);
}

/** Where the exponent is a constant, only one of the two ways leaves any code. */
export function raised(base: Float, exponent: Float): Float {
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
