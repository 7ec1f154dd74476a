import { simulate } from './graphs';
import { example } from './outcomes';

/** What a chaotic run must come to, it must come to on each of these. `SEEDS=4,5,6 npx vitest run` tries others. */
export const SEEDS = (process.env.SEEDS ?? '1,2,3').split(',').map(Number);

export const runExample = (name, seed, changes) => simulate({ ...example(name, changes), seed });
