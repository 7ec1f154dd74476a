import { expect, test } from 'vitest';

test('these tests run in an isolated page, as the editor does', () => {
  expect(crossOriginIsolated).toBe(true);
});
