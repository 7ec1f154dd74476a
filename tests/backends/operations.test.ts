import { describe, expect, test } from 'vitest';
import { float, int, procedure, vec3 } from '../../src/sdk';
import { backends, evaluate } from '../support/backends';
import { seeded } from '../support/graphs';

const random = seeded(7);
const between = (low, high) =>
  Array.from({ length: 301 }, () => [0, 1].map(() => Math.fround(low + random() * (high - low))));

describe.each(backends)('on $name', (backend) => {
  test.each([
    ['sin', (a) => a.sin(), Math.sin, between(-200, 200)],
    ['cos', (a) => a.cos(), Math.cos, between(-200, 200)],
    ['acos', (a) => a.acos(), Math.acos, [[-1], [1], ...between(-1, 1)]],
    ['atan2', (a, b) => a.atan2(b), Math.atan2, between(-5, 5)],
    ['exp', (a) => a.exp(), Math.exp, between(-30, 30)],
    ['log', (a) => a.log(), Math.log, [...between(1e-3, 3), ...between(1, 1e9)]],
  ])('%s matches the standard library', (_, build, reference, rows) => {
    const misses = evaluate(backend, build, rows).map(
      (value, index) => Math.abs(value - reference(...rows[index])) / Math.max(1, Math.abs(value)),
    );
    expect(Math.max(...misses)).toBeLessThan(2e-6);
  });

  test.each([
    ['division by zero', (a, b) => a.div(b), [3, 0], 0],
    ['the root of a negative', (a) => a.sqrt(), [-4], 0],
    ['the unit vector of zero', (a, b, c) => vec3(a, b, c).unit().x, [0, 0, 0], 0],
    ['arccos beyond 1', (a) => a.acos(), [1.5], 0],
    ['the angle of zero', (a, b) => a.atan2(b), [0, 0], 0],
  ])('%s is defined', (_, build, row, expected) => {
    expect(evaluate(backend, build, [row])).toEqual([expected]);
  });

  test('random bits are those of 32-bit arithmetic', () => {
    const hash = (state, next) => {
      const low = (value) => BigInt.asUintN(32, value);
      let bits = low(BigInt(state) + (BigInt(next) + 1n) * 0x9e3779b9n);
      bits = low((bits ^ (bits >> 16n)) * 0x7feb352dn);
      bits = low((bits ^ (bits >> 15n)) * 0x846ca68bn);
      return Number((bits ^ (bits >> 16n)) >> 8n) / 2 ** 24;
    };
    const rows = between(-1e7, 1e7).map((row) => row.map(Math.round));
    expect(evaluate(backend, (a, b) => a.toInt().hash(b.toInt()).toUnitInterval(), rows)).toEqual(
      rows.map(([a, b]) => hash(a, b)),
    );
  });

  test('loops, branches and arrays run differently for each row', () => {
    const countPrimes = (limit) =>
      procedure((block) => {
        const primes = block.array('float', 32);
        const found = block.variable(int(0));
        block.repeat(limit.toInt().sub(1), 120, (outer, turn) => {
          const candidate = turn.add(2).toFloat();
          const isPrime = outer.variable(float(1));
          outer.repeat(outer.get(found), 32, (inner, index) => {
            const prime = inner.read(primes, index);
            inner.when(candidate.add(0.5).div(prime).floor().mul(prime).eq(candidate), (divides) => {
              divides.set(isPrime, float(0));
              divides.breakIf(prime.gt(0));
              divides.set(isPrime, float(1));
            });
          });
          outer.when(outer.get(isPrime).gt(0), (keep) => {
            keep.write(primes, keep.get(found), candidate);
            keep.set(found, keep.get(found).add(1));
          });
        });
        return { count: block.get(found).toFloat() };
      }).count;
    // The last is stopped by the cap, at 121.
    expect(evaluate(backend, countPrimes, [[0], [2], [10], [100], [30], [1e9]])).toEqual([0, 1, 4, 25, 10, 30]);
  });
});
