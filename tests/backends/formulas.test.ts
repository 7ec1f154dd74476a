import { describe, test } from 'vitest';
import { backends } from '../support/backends';
import { expectArithmetic, formulaTrial } from '../support/formulas';
import { IS_LONG } from '../support/long';

// The neighbour loop of 1017 makes some thirty choices, which software GL cannot compile as branches.
const SEEDS = IS_LONG ? Array.from({ length: 40 }, (_, index) => 1000 + index) : [1000, 1017];

describe.each(backends)('on $name', (backend) => {
  test.each(SEEDS)('random formulas agree with plain arithmetic, on seed %i', (seed) =>
    expectArithmetic(formulaTrial(seed, 20), backend),
  );
});
