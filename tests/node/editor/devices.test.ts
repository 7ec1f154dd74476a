import { expect, test } from 'vitest';
import { acceptedHere } from '../../../src/editor/devices';

const MAC = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15';
const WINDOWS = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0';

test('an iPad, which calls itself a Mac, may choose any file, and a computer only those of the right kind', () => {
  const iPad = { userAgent: MAC, maxTouchPoints: 5 };
  expect(acceptedHere('.glb,.png', iPad)).toBe('');
  expect(acceptedHere('image/*', iPad)).toBe('image/*');
  expect(acceptedHere('.glb,.png', { userAgent: MAC, maxTouchPoints: 0 })).toBe('.glb,.png');
  expect(acceptedHere('.glb,.png', { userAgent: WINDOWS, maxTouchPoints: 10 })).toBe('.glb,.png');
});
