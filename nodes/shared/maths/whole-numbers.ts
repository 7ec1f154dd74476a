import type { Float } from '../../../src/sdk';

/** How often one whole number goes into another. The half keeps a GPU's rough division from falling just short. */
export function quotient(count: Float, divisor: Float | number): Float {
  return count.add(0.5).div(divisor).floor();
}

export function remainder(count: Float, divisor: Float | number): Float {
  return count.sub(quotient(count, divisor).mul(divisor));
}
