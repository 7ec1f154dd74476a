import { input } from '../../src/sdk';

/** The most that can be kept when the number is wired, and so unknown to the compiler. */
export const WIRED_NEAREST = 32;

export const NEAREST_INPUT = input.float(0, {
  integer: true,
  min: 0,
  max: 256,
  range: [0, 16],
  rate: 'agent',
  help: `Keeps only this many of the nearest. 0 keeps all. When wired, at most ${WIRED_NEAREST}.`,
  variant: (count) => (count === 0 ? 0 : Math.max(8, 2 ** Math.ceil(Math.log2(count)))),
});
