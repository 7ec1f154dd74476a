import { expect, test } from 'vitest';
import { checkFlocks } from '../../../conformance/parts/models';

test('Vicsek and Couzin lie inside every band, on two of the five seeds that the command runs', () => {
  const checks = [...checkFlocks([1, 2])];
  expect(checks).toHaveLength(8);
  expect(checks.filter(({ passed }) => !passed)).toEqual([]);
});
