import type { Easing, Key, Literal, Value } from '../../../src/sdk';

/** By the number that a Keyframes node gives, what it is made from. */
export const KEYED = new WeakMap<Value, { keys: Literal<readonly Key[]>; easing: Easing; loop: Value<'bool'> }>();
