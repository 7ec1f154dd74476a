import { expect, test } from 'vitest';
import { node } from '../../support/graphs';
import { landOf as namedLand, square } from '../../support/land';
import { distanceToLine, least, most } from '../../support/outcomes';

const plateau = (height, mix, x = 0, falloff = 4) =>
  node('plateau', { outline: square(x, 0, 10), height, mix, falloff });

/** The ground of some features, wired in the order given. */
const landOf = (...features) =>
  namedLand(Object.fromEntries(features.map((feature, index) => [`feature${index}`, feature])));

test.each([
  ['one plateau gives its height', [plateau(5, 'blend')], 5],
  ['blends give their mean', [plateau(2, 'blend'), plateau(6, 'blend', 5), plateau(13, 'blend', -5)], 7],
  ['adds give their sum', [plateau(2, 'add'), plateau(-6, 'add', 5)], -4],
  ['adds stand on the mean of the blends', [plateau(1, 'add'), plateau(2, 'blend'), plateau(6, 'blend')], 5],
  ['a replace wins wherever it is wired', [plateau(3, 'replace'), plateau(20, 'add'), plateau(9, 'blend')], 3],
  ['the last replace wins', [plateau(3, 'replace'), plateau(8, 'replace'), plateau(1, 'replace')], 1],
  ['a blend elsewhere does not count', [plateau(4, 'blend'), plateau(20, 'blend', 25)], 4],
])('%s', (_, features, expected) => {
  expect(landOf(...features).height(0)).toBeCloseTo(expected, 5);
});

test.each(['blend', 'add', 'replace'])(
  'with mix %s a plateau is whole up to its outline, and fades to 0 over its falloff',
  (mix) => {
    const { height } = landOf(plateau(6, mix));
    expect([height(10), height(14), height(25)]).toEqual([6, 0, 0]);
    expect(height(12)).toBeCloseTo(3, 3);
    for (let x = 10; x < 14; x += 0.5) expect(height(x + 0.5)).toBeLessThan(height(x));
  },
);

test('with no falloff a plateau is a cliff', () => {
  const { height } = landOf(plateau(6, 'blend', 0, 0));
  expect([height(10), height(10.5)]).toEqual([6, 0]);
});

test('a mountain peaks near its height and ends at its radius', () => {
  const { height } = landOf(node('mountain', { radius: 20, height: 10, roughness: 0 }));
  expect(height(0)).toBeCloseTo(10, 3);
  expect([height(20.5), height(0, -20.5)]).toEqual([0, 0]);
});

test('a lake on a mountainside is level, and dry outside its outline', () => {
  const { height, water } = landOf(node('lake', { outline: square(8, 0, 8), level: 4 }), node('mountain'));
  for (const [x, z] of [
    [1, 0],
    [8, 0],
    [15, 7],
    [4, -6],
  ]) {
    expect(water(x, z)).toBeGreaterThan(0);
    expect(height(x, z) + water(x, z)).toBeCloseTo(4, 4);
  }
  expect([water(17), water(-1), water(28)]).toEqual([0, 0, 0]);
});

test('a road is cut level through a mountain', () => {
  const { height } = landOf(
    node('road', {
      line: [
        [-30, 0],
        [30, 0],
      ],
      height: 2,
    }),
    node('mountain'),
  );
  for (const x of [-25, -5, 0, 12]) for (const z of [-2, 0, 2]) expect(height(x, z)).toBeCloseTo(2, 5);
  expect(height(0, 8)).toBeGreaterThan(4);
});

test('trees stand on the ground inside their outline, off water and roads, however they are wired', () => {
  const features = [
    node('forest', { outline: square(0, 0, 25), spacing: 2 }),
    node('lake', { outline: square(-10, -10, 7), falloff: 0 }),
    node('road', {
      line: [
        [-30, 12],
        [30, 12],
      ],
      mix: 'blend',
    }),
    node('mountain', { centre: [12, 0, -8], radius: 14, height: 4 }),
  ];
  for (const { trees, height } of [landOf(...features), landOf(...features.toReversed())]) {
    expect(trees.length).toBeGreaterThan(400);
    expect(most(trees.map(([x, y, z]) => Math.abs(y - height(x, z))))).toBeLessThan(1e-4);
    expect(most(trees.map(([x, , z]) => Math.max(Math.abs(x), Math.abs(z))))).toBeLessThanOrEqual(25);
    expect(least(trees.map(([x, , z]) => Math.max(Math.abs(x + 10), Math.abs(z + 10))))).toBeGreaterThan(6.9);
    expect(
      least(
        trees.map(([x, , z]) =>
          distanceToLine(
            [x, z],
            [
              [-30, 12],
              [30, 12],
            ],
          ),
        ),
      ),
    ).toBeGreaterThan(2);
  }
});

test('a curved forest bulges past the sides of its square, and no tree stands on a cliff', () => {
  const mesa = node('plateau', { outline: square(0, 0, 6), height: 30, falloff: 4 });
  const { trees } = landOf(node('forest', { outline: square(0, 0, 20), spacing: 1.5, curved: true }), mesa);
  const out = trees.map(([x, , z]) => Math.max(Math.abs(x), Math.abs(z)));
  expect(most(out)).toBeGreaterThan(22);
  expect(least(out)).toBeLessThan(3);
  expect(trees.filter(([, y]) => y > 3 && y < 27)).toEqual([]);
});
