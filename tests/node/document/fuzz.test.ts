import { expect, test } from 'vitest';
import { GraphError } from '../../../src/document/problems';
import { TARGETS } from '../../support/fuzz';
import { seeded } from '../../support/graphs';
import { mutations } from '../../support/mutate';

// `FUZZ_TIMES=50 FUZZ_SEED=2 npx vitest run fuzz` tries fifty times as many inputs, and other ones.
const [times, seed] = [process.env.FUZZ_TIMES, process.env.FUZZ_SEED].map((text) => Number(text ?? 1));

test.each(Object.entries(TARGETS))(
  '%s: each damaged input gives a result or a clear error',
  async (_, target) => {
    const change = mutations(seeded(seed * 7919));
    const outcomes = new Set();
    for (let left = target.quick * times; left > 0; left--) {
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
  120_000 * times,
);
