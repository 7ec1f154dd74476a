import { describe, test } from 'vitest';
import { backends, gpu } from '../support/backends';
import { expectArithmetic, formulaTrial } from '../support/formulas';
import { IS_LONG } from '../support/long';

const SEEDS = Array.from({ length: IS_LONG ? 40 : 2 }, (_, index) => 1000 + index);

/** Software GL never finishes the shaders of some later seeds, such as 1010, 1013 and 1017. docs/formulas.md has the limit. */
const MOST_ON_GPU = 10;

describe.each(backends)('on $name', (backend) => {
  test.each(backend === gpu ? SEEDS.slice(0, MOST_ON_GPU) : SEEDS)(
    'random formulas agree with plain arithmetic, on seed %i',
    (seed) => expectArithmetic(formulaTrial(seed, 20), backend),
  );
});
