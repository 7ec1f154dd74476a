import { expect, test } from 'vitest';
import { MIXES, sampleOfMixes, tryMix } from '../../support/feature-mixes';
import { IS_LONG } from '../../support/long';

const mixes = process.env.EVERY_MIX ? MIXES : sampleOfMixes(1).filter((_, index) => IS_LONG || index % 2 === 0);

test.each(mixes.map((mix) => [mix.kinds.join(' + '), mix.seed, mix]))(
  '%s, drawn from seed %i, holds together in every order',
  (_, __, mix) => expect(tryMix(mix).faults).toEqual([]),
);
