import { expect, test } from 'vitest';
import emitterHalf from '../../cases/emitter-half.json';
import doublesBack from '../../cases/path-doubles-back.json';
import { agentsOf, distance, node, simulate } from '../../support/graphs';
import { after, changed, FLAT, least, most, OPEN, record, steered } from '../../support/outcomes';

test.each([
  [200, 20, 10],
  [200, 20, 15],
  [200, 20, 5],
  [50, 500, 3],
  [100, 33, 3.1],
  [7, 1, 7],
])(
  'an Emitter of count %i, rate %f and lifetime %f holds the lesser of count and their product',
  (count, rate, lifetime) => {
    const simulation = simulate(changed(emitterHalf, { e: { rate, lifetime }, s: { count } }));
    after(simulation, lifetime + 0.1, 's');
    const alive = record(simulation, lifetime * 3, 's').map(({ length }) => length);
    const stated = Math.min(count, rate * lifetime);
    // A place is empty for the step of a birth, and at most rate × Δt of them are born together.
    const births = Math.ceil(rate * 0.02);
    expect(least(alive)).toBeGreaterThanOrEqual(stated - births - 1);
    expect(most(alive)).toBeLessThanOrEqual(stated + 1);
  },
);

test.each([
  ['2D', FLAT, [0, 0, 0]],
  ['3D', OPEN, [0, 0, 0]],
  ['3D, on the move', OPEN, [2, 0, 0]],
])('Avoid Agents parts agents that share a point, in %s', (_, settings, v) => {
  const agents = after(steered({ rule: node('avoid-agents') }, Array(5).fill({ p: [1, 0, 1], v }), {}, settings), 5);
  expect(least(agents.flatMap((a, at) => agents.slice(at + 1).map((b) => distance(a.p, b.p))))).toBeGreaterThan(0.5);
});

const WEST = [-20, 0, 0];
const EAST = [20, 0, 0];

test.each([
  ['exactly', [WEST, EAST, WEST], {}],
  ['a metre to one side', [WEST, EAST, [-20, 0, 1]], {}],
  ['round a narrow hairpin', [WEST, EAST, [20, 0, 0.5], [-20, 0, 0.5]], {}],
  ['twice', [WEST, EAST, [-10, 0, 0], [10, 0, 0]], {}],
  ['for a walker', [WEST, EAST, WEST], { maxSpeed: 1.4 }],
  ['for one that cannot stop', [WEST, EAST, WEST], { minSpeed: 4 }],
  ['as a loop of two points', [WEST, EAST], {}],
])('a path may double back %s', (_, points, people) => {
  const closed = points.length === 2;
  const start = { size: [2, 0, 2] };
  const simulation = simulate(
    changed(doublesBack, { way: { points, closed }, start, people: { ...people, count: 10 } }),
  );
  const ahead = agentsOf(simulation).map(() => (closed ? [EAST, WEST, EAST] : points.slice(1)));
  // A turn may be cut by about half the corridor's width of 6 m.
  for (const agents of record(simulation, 90, 'people'))
    for (const { id, p } of agents) if (ahead[id].length > 0 && distance(p, ahead[id][0]) < 4) ahead[id].shift();
  expect(ahead.flat()).toEqual([]);
  if (!closed && !people.minSpeed) expect(simulation.events()).toMatchObject([{ name: 'arrived', count: 10 }]);
});
