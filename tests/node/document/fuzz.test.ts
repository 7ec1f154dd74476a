import { expect, test } from 'vitest';
import { GraphError } from '../../../src/document/problems';
import { TARGETS } from '../../support/fuzz';
import { seeded } from '../../support/graphs';
import { mutations } from '../../support/mutate';
import { FUZZ_TIMES, fuzzSeed } from '../../support/seeds';

test.each(Object.entries(TARGETS))(
  '%s: each damaged input gives a result or a clear error',
  async (_, target) => {
    const change = mutations(seeded(fuzzSeed(7919)));
    const outcomes = new Set();
    for (let left = target.quick * FUZZ_TIMES; left > 0; left--) {
      const input = target.make(change);
      try {
        await target.read(input);
        outcomes.add('read');
      } catch (error) {
        const isClear =
          error instanceof GraphError && error.message.length > 15 && !/\[object |undefined/.test(error.message);
        if (!isClear) throw new Error(`${error.message}\nThe input was ${input}`, { cause: error });
        outcomes.add('refused');
      }
    }
    expect(outcomes).toEqual(new Set(['read', 'refused']));
  },
  120_000 * FUZZ_TIMES,
);
