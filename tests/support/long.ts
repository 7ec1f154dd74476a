import { test } from 'vitest';

/** `npm test -- --long` adds the tests that do not fit in ten minutes. */
export const IS_LONG = Boolean(import.meta.env.VITE_LONG_TESTS);
export const longTest = test.runIf(IS_LONG);
