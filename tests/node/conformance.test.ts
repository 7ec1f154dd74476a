import { expect, test } from 'vitest';
import { main } from '../../conformance/main';
import { orderOf } from '../../conformance/order';
import { startOf } from '../support/graphs';

function run(args, parts) {
  const lines = [];
  const print = (line) => lines.push(line);
  return { code: main(args, import.meta.dirname, { log: print, error: print }, parts), text: lines.join('\n') };
}

test('Vicsek and Couzin lie inside every band', () => {
  const { code, text } = run(['models']);
  expect(text).toContain('models: 8 of 8 passed.');
  expect(code).toBe(0);
});

test('a miss, an empty part and a part that does not exist each exit 1, and a wrong call exits 2', () => {
  const models = (...passes) => new Map([['models', () => passes.map((passed) => ({ passed, report: 'a check' }))]]);
  expect(run([], models(true)).code).toBe(0);
  expect(run(['.'], models(true, false))).toEqual({ code: 1, text: expect.stringContaining('1 of 2 passed') });
  expect(run(['models'], models()).code).toBe(1);
  expect(run(['.', 'orca', 'models'], models(true))).toEqual({
    code: 1,
    text: expect.stringContaining('orca: 0 checked'),
  });
  expect(run(['modles'])).toEqual({ code: 2, text: expect.stringContaining('"modles" is neither') });
});

test('a ring mills and a column is polarised', () => {
  const ring = [0, 1, 2, 3, 4, 5]
    .map((step) => (step * Math.PI) / 3)
    .map((angle) => ({
      p: [9 + Math.cos(angle), 4, Math.sin(angle)],
      v: [-3 * Math.sin(angle), 0, 3 * Math.cos(angle)],
    }));
  expect(orderOf(startOf(ring))).toEqual({ polarisation: expect.closeTo(0, 5), milling: expect.closeTo(1, 5) });
  expect(orderOf(startOf(ring.map(({ p }) => ({ p, v: [2, 0, 0] }))))).toEqual({
    polarisation: expect.closeTo(1, 5),
    milling: expect.closeTo(0, 5),
  });
});
