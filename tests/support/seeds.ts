import { test } from 'vitest';
import { simulate } from './graphs';
import { IS_LONG } from './long';
import { example } from './outcomes';

/** What a chaotic run must come to, it must come to on each of these. `SEEDS=4,5,6 npx vitest run` tries others. */
export const SEEDS = (process.env.SEEDS ?? (IS_LONG ? '1,2,3' : '1')).split(',').map(Number);

export const runExample = (name, seed, changes) => simulate({ ...example(name, changes), seed });

/** A test for each seed. On the `faulty` ones the product is known to fall short, and the test says when that is mended. */
export function testSeeds(name, faulty, check) {
  for (const seed of SEEDS) (faulty.includes(seed) ? test.fails : test)(`${name}, on seed ${seed}`, () => check(seed));
}

/** `FUZZ_TIMES=50 FUZZ_SEED=2` makes each fuzzer try fifty times as many inputs, and other ones. */
export const FUZZ_TIMES = Number(process.env.FUZZ_TIMES ?? 1);
export const fuzzSeed = (usual) => usual + 7919 * (Number(process.env.FUZZ_SEED ?? 1) - 1);
