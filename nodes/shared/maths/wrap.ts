import type { Value } from '../../../src/sdk';

/** An offset between two places in a wrapping world, taken the short way round. */
export function shortWay<T extends 'float' | 'vec3'>(offset: Value<T>, period: Value<T>): Value<T> {
  return offset.sub(offset.div(period).add(0.5).floor().mul(period));
}
