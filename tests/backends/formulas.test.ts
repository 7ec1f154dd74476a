import { describe, test } from 'vitest';
import { backends } from '../support/backends';
import { expectArithmetic, formulaTrial } from '../support/formulas';
import { IS_LONG } from '../support/long';

const SEEDS = Array.from({ length: IS_LONG ? 40 : 2 }, (_, index) => 1000 + index);

describe.each(backends)('on $name', (backend) => {
  test.each(SEEDS)('random formulas agree with plain arithmetic, on seed %i', (seed) =>
    expectArithmetic(formulaTrial(seed, 20), backend),
  );
});
