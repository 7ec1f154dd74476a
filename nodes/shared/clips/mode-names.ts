import type { Value } from '../../../src/sdk';

/** By the `mode` that a Modes node gives, the names of its modes. */
export const MODE_NAMES = new WeakMap<Value, readonly string[]>();
