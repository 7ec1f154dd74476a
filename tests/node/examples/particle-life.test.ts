import { describe, expect, test } from 'vitest';
import { agentsOf, length, node, simulate } from '../../support/graphs';
import { changed, example, probe } from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';

const SIDE = 30;
const KINDS = 6;
const VALUES = example('particle-life').nodes.attractions.inputs.values;

/** A quarter of the example, as dense, after 8 s. */
function settled(seed, values) {
  const document = example('particle-life', { particles: { count: 300 }, attractions: { values } });
  const simulation = simulate({ ...document, seed, world: { ...document.world, size: [SIDE, 30, SIDE] } });
  simulation.step(400);
  const agents = agentsOf(simulation);
  const gap = (a, b) => length(a.p.map((part, axis) => ((part - b.p[axis] + 1.5 * SIDE) % SIDE) - SIDE / 2));
  const nearest = (agent) =>
    agents.filter((other) => other !== agent).reduce((a, b) => (gap(agent, a) < gap(agent, b) ? a : b));
  return {
    alike: agents.filter((agent) => nearest(agent).id % KINDS === agent.id % KINDS).length / agents.length,
    speed: agents.reduce((sum, { v }) => sum + length(v), 0) / agents.length,
  };
}

test.each(SEEDS)(
  'particles sort themselves by kind, and crawl only while the table is lopsided, on seed %i',
  (seed) => {
    const lopsided = settled(seed, VALUES);
    const even = settled(
      seed,
      VALUES.map((row, i) => row.map((value, j) => (value + VALUES[j][i]) / 2)),
    );
    // Mixed at random, one nearest neighbour in six is alike.
    expect(lopsided.alike).toBeGreaterThan(0.6);
    // Equal and opposite forces can only lose their energy to friction.
    expect(lopsided.speed).toBeGreaterThan(3 * even.speed);
  },
);

describe('a Table', () => {
  const values = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const lookUp = (inputs) => probe({ table: node('table', { values, ...inputs }) }, 'table')()[0][0];

  test('gives the cell that is nearest to a row and a column', () => {
    const places = [
      [0, 0],
      [0, 2],
      [1, 0],
      [0.6, 1.4],
      [-3, 9],
      [1e30, -1e30],
    ];
    expect(places.map(([row, column]) => lookUp({ row, column }))).toEqual([1, 3, 4, 5, 3, 4]);
  });

  test('takes new values and a new size with no compile', () => {
    const document = example('particle-life', { particles: { count: 12 } });
    const update = simulate(document).update(changed(document, { attractions: { values } }));
    expect(update).toMatchObject({ accepted: true, compiled: false });
  });

  test.each([
    [[], 'rows of numbers'],
    [[1, 2], 'rows of numbers'],
    [[[1, 2], [3]], 'Row 1 should be 2 numbers'],
    [[[1e39]], 'too large'],
    [[Array(65).fill(0)], 'limit of 64'],
  ])('refuses the values %#', (wrong, words) => {
    expect(() => lookUp({ values: wrong })).toThrow(words);
  });
});
