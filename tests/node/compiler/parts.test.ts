import { describe, expect, test } from 'vitest';
import { node, wire } from '../../support/graphs';
import { mean, most, probe, share } from '../../support/outcomes';

const close = (expected) => [expected].flat().map((value) => expect.closeTo(value, 3));
const constant = (value) => node('parameter', { value });
const firstOf = (read) => (steps) => read(steps)[0][0];
const inRow = (...xs) => xs.map((x) => ({ p: [x, 0, 0] }));

test.each([
  ['absolute', { value: [-1, 2, -3] }, [1, 2, 3]],
  ['floor', { value: [-1.5, 2.9, 3] }, [-2, 2, 3]],
  ['square-root', { value: [9, 2, -4] }, [3, Math.SQRT2, 0]],
  ['exponential', { value: 1 }, Math.E],
  ['logarithm', { value: 10 }, Math.LN10],
  ['sine', { angle: 30 }, 0.5],
  ['sine.cosine', { angle: 120 }, -0.5],
  ['power', { base: 4, exponent: 1.5 }, 8],
  ['power', { base: -2, exponent: 3 }, -8],
  ['power', { base: -2, exponent: -2 }, 0.25],
  ['power', { base: -2, exponent: 0.5 }, 0],
  ['power', { base: 0, exponent: 0 }, 1],
  ['modulo', { value: [7, -1, 6], divisor: 3 }, [1, 2, 0]],
  ['modulo', { value: [41, 47, 82], divisor: 41 }, [0, 6, 0]],
  ['smooth-step', { value: 3, start: 2, end: 6 }, 0.15625],
  ['distance', { a: [1, 2, 3], b: [4, 6, 3] }, 5],
  ['angle', { a: [2, 0, 0], b: [-1, 1, 0] }, 135],
  ['angle.turn', { a: [2, 0, 0], b: [0, 5, 1] }, -90],
  ['rotate', { vector: [1, 2, 0] }, [0, 2, -1]],
  ['project', { vector: [1, 2, 3], direction: [0, 0, -5] }, [0, 0, 3]],
  ['project.reflected', { vector: [1, 2, 3] }, [1, -2, 3]],
  ['along-heading', { vector: [1, 2, 3], heading: [0, 0, -4] }, [3, 2, -1]],
  ['greater-than', { a: 1, b: 1 }, 0],
  ['equal', { a: 1, b: 1.0005 }, 1],
  ['and', { b: false }, 0],
  ['or', { b: true }, 1],
  ['not', {}, 1],
  ...[
    [-5, 2],
    [0.5, 3],
    [1, 10],
    [2, 5],
    [9, 0],
  ].map(([value, result]) => [
    'curve',
    {
      value,
      points: [
        [0, 2],
        [1, 4],
        [1, 10],
        [3, 0],
      ],
    },
    result,
  ]),
  ['curve', { value: 3, points: [[7, 2]] }, 2],
])('%s of %j', (output, inputs, expected) => {
  const type = output.split('.')[0];
  const [result] = probe({ [type]: node(type, inputs) }, output)();
  expect(result.slice(0, [expected].flat().length)).toEqual(close(expected));
});

test('a curve that doubles back is refused', () => {
  expect(() =>
    probe(
      {
        bent: node('curve', {
          points: [
            [0, 0],
            [2, 1],
            [1, 1],
          ],
        }),
      },
      'bent',
    ),
  ).toThrow('point 3 lies before point 2');
});

describe('mixing', () => {
  const forces = {
    none: constant([0, 0, 0]),
    east: constant([6, 0, 0]),
    up: constant([0, 8, 0]),
    south: constant([0, 0, 9]),
  };
  const all = wire('none', 'east', 'up', 'south');

  test.each([
    ['weighted-sum', { forces: all, weight: 0.5 }, [3, 4, 4.5]],
    ['priority', { forces: all, budget: 10 }, [6, 4, 0]],
    ['priority', { forces: all, budget: 99 }, [6, 8, 9]],
    ['first-active', { forces: all }, [6, 0, 0]],
    ['first-active', { forces: all, threshold: 7 }, [0, 8, 0]],
    ['first-active', { forces: wire('none') }, [0, 0, 0]],
  ])('%s of %j', (type, inputs, expected) => {
    expect(probe({ ...forces, mixed: node(type, inputs) }, 'mixed')()[0]).toEqual(close(expected));
  });

  test('Smooth goes 63% of the way in its time', () => {
    const nodes = {
      clock: node('time'),
      on: node('greater-than', { a: wire('clock.step') }),
      eased: node('smooth', { value: wire('on'), seconds: 0.5 }),
    };
    expect(firstOf(probe(nodes, 'eased'))(33)).toBeCloseTo(1 - 1 / Math.E, 3);
  });
});

describe('perception', () => {
  const row = inRow(0, 1, -2, 3, 9);
  const cohesionOver = (view) =>
    firstOf(probe({ view, pull: node('cohesion', { neighbours: wire('view') }) }, 'pull', row))();

  test('a band keeps those from its inner distance up to its outer', () => {
    expect(cohesionOver(node('band', { inner: 2, outer: 3 }))).toBeCloseTo(-2, 4);
  });

  test.each([
    ['linear', (0.75 - 2 * 0.5 + 3 * 0.25) / 1.5],
    ['smooth', (15 ** 2 - 2 * 12 ** 2 + 3 * 7 ** 2) / (15 ** 2 + 12 ** 2 + 7 ** 2)],
    ['inverse', 1 / (1 + 1 / 2 + 1 / 3)],
    ['inverse-square', (1 - 1 / 2 + 1 / 3) / (1 + 1 / 4 + 1 / 9)],
  ])('%s weighting gives a weighted mean', (falloff, expected) => {
    expect(cohesionOver(node('weigh-by-distance', { falloff }))).toBeCloseTo(expected, 4);
  });

  test('a band keeps the blind angle of the neighbours that it narrows', () => {
    const nodes = {
      front: node('neighbours', { viewAngle: 200 }),
      ring: node('band', { neighbours: wire('front'), inner: 1.5 }),
    };
    expect(firstOf(probe(nodes, 'ring.count', row))()).toBe(1);
  });

  test('Nearest names the nearest, and nobody when none is in sight', () => {
    expect(probe({ it: node('nearest') }, 'it.id', row)().map(([id]) => id)).toEqual([1, 0, 0, 1, -1]);
  });

  test.each([
    [undefined, 1],
    [wire('others'), 2],
    ['all', 3],
  ])('species %j has %i in sight', (species, count) => {
    const nodes = { others: node('species'), near: node('neighbours', { species }) };
    expect(firstOf(probe(nodes, 'near.count', { flock: inRow(0, 1), others: inRow(2, 3) }))()).toBe(count);
  });
});

describe('chance and time', () => {
  const many = Array.from({ length: 4000 }, (_, index) => ({ p: [index * 0.05, 0, 0] }));
  const drawing = (source, output = 'source') => {
    const read = probe({ source }, output, many);
    return () => read().map(([x]) => x);
  };

  test('Random by agent lasts, and by step does not', () => {
    const [kept, fresh] = ['agent', 'step'].map((per) => drawing(node('random', { per, low: 2, high: 6 })));
    const values = kept();
    expect(share(values, (value) => value >= 2 && value <= 6)).toBe(1);
    expect(share(values, (value) => value < 3)).toBeCloseTo(0.25, 1.3);
    expect(kept()).toEqual(values);
    const first = fresh();
    const second = fresh();
    expect(mean(first.map((value, id) => Math.abs(value - second[id])))).toBeCloseTo(4 / 3, 1);
  });

  test('a normal number lies within one deviation 68% of the time', () => {
    const values = drawing(node('random'), 'source.normal')();
    expect(mean(values)).toBeCloseTo(0, 1);
    expect(share(values, (value) => Math.abs(value) < 1)).toBeCloseTo(0.683, 1.3);
  });

  test('Noise varies with place, smoothly', () => {
    const values = drawing(node('noise'))();
    expect(most(values.map(Math.abs))).toBeGreaterThan(0.3);
    expect(most(values.slice(1).map((value, index) => Math.abs(value - values[index])))).toBeLessThan(0.03);
  });

  test.each([
    [true, 4],
    [false, 0],
  ])('Keyframes with loop %s', (loop, later) => {
    const read = firstOf(
      probe(
        {
          keys: node('keyframes', {
            keys: [
              [0, 0],
              [1, 8],
              [2, 0],
            ],
            loop,
          }),
        },
        'keys',
      ),
    );
    expect([read(17), read(9 * 16)]).toEqual(close([2, later]));
  });
});
