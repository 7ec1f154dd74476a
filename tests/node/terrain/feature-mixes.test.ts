import { expect, test } from 'vitest';
import { MIXES, sampleOfMixes, tryMix } from '../../support/feature-mixes';

const mixes = process.env.EVERY_MIX ? MIXES : sampleOfMixes(1);

test.each(mixes.map((mix) => [mix.kinds.join(' + '), mix.seed, mix]))(
  '%s, drawn from seed %i, holds together in every order',
  (_, __, mix) => expect(tryMix(mix).faults).toEqual([]),
);
