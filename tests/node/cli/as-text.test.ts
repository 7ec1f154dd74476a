import { expect, test } from 'vitest';
import { fromText, toText } from '../../../src/threads/as-text';

test('what goes to the browser as text comes back whole', () => {
  const floats = Float32Array.from({ length: 20_000 }, (_, at) => Math.tan(at));
  const value = {
    numbers: [NaN, -Infinity, -0, 0.1],
    start: new Map([['herd', { ids: Uint32Array.of(7, 2 ** 32 - 1), positions: floats.subarray(3), none: undefined }]]),
    likeTags: [['undefined'], ['number', '1'], JSON.parse('{ "__proto__": null }')],
  };
  expect(fromText(toText(value))).toStrictEqual(value);
});
