import { expect, test } from 'vitest';
import { Simulation } from '../../../src/simulation/simulation';
import { agentsOf, length } from '../../support/graphs';
import { IS_LONG, longTest } from '../../support/long';
import { example, mean, share } from '../../support/outcomes';
import { sidesOf, toSegment } from '../../support/towns';

const SEEDS = IS_LONG ? [1, 2, 3, 4, 5] : [1, 2];

/** When each person crossed the line of the door, and where. */
function exits(seed, speed) {
  const simulation = new Simulation({ ...example('social-forces', { haste: { value: speed } }), seed });
  const crossings = new Map();
  while (simulation.time < 120 && crossings.size < 120) {
    simulation.step(20);
    const people = agentsOf(simulation);
    for (const { id, p } of people) {
      const isOut = p[0] > 0 || p[0] < -12 || Math.abs(p[2]) > 6;
      if (isOut && !crossings.has(id)) crossings.set(id, { time: simulation.time, p });
    }
  }
  return [...crossings.values()];
}

test('social forces need no more than 12 nodes', () => {
  const { nodes, groups } = example('social-forces');
  expect([Object.keys(nodes).length <= 12, groups]).toEqual([true, undefined]);
});

test.each(SEEDS)('everyone leaves by the door, at the flow of a real crowd, with seed %i', (seed) => {
  const crossings = exits(seed, 1.3);
  expect(crossings.filter(({ p }) => Math.hypot(p[0], p[2]) < 0.6)).toHaveLength(120);
  // Measured flows through doors are between 1.2 and 1.9 people a second for each metre.
  const flow = 120 / crossings.at(-1).time / 1.2;
  expect(flow).toBeGreaterThan(1.2);
  expect(flow).toBeLessThan(1.9);
});

longTest.each(SEEDS)('hurrying at 5 m/s instead of 3 gets the room empty hardly any sooner, with seed %i', (seed) => {
  const [brisk, frantic] = [3, 5].map((speed) => exits(seed, speed).at(-1).time);
  expect(frantic / brisk).toBeGreaterThan(0.85);
});

test.each(SEEDS)('followers run along the walls at the gap that is set, with seed %i', (seed) => {
  for (const gap of [2, 4]) {
    const document = { ...example('wall-following', { gap: { value: gap } }), seed };
    const simulation = new Simulation(document);
    simulation.step(750);
    const sides = sidesOf(document.nodes.island.inputs.outline);
    const gapOf = ({ p: [x, , z] }) =>
      Math.min(
        40 - Math.abs(x),
        28 - Math.abs(z),
        Math.hypot(x - 19, z) - 9,
        ...sides.map((side) => toSegment([x, z], side)),
      );
    const followers = agentsOf(simulation);
    expect(share(followers, (each) => Math.abs(gapOf(each) - gap) < 0.5)).toBeGreaterThan(0.85);
    expect(mean(followers.map(({ v }) => length(v)))).toBeGreaterThan(5.5);
  }
});
