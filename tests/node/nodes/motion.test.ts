import { describe, expect, test } from 'vitest';
import { STATE } from '../../../src/ir/columns';
import { distance, length, node, wire } from '../../support/graphs';
import { after, degreesBetween, FLAT, least, most, OPEN, record, steered } from '../../support/outcomes';

const moved = (how, rule, agents, species = {}, settings = OPEN) =>
  steered({ how, ...(rule && { rule }) }, agents, { motion: wire('how'), ...species }, settings);
const EAST = [{ p: [0, 15, 0], v: [8, 0, 0] }];

test.each([
  [[0, 0, 1], 45],
  [[0, 1, 0], 45],
  [[-1, 0, 0], 90],
])('Turn Limit turns to %j at exactly its rate', (direction, steps) => {
  const rule = node('set-velocity', { velocity: direction.map((part) => part * 8) });
  const track = [...EAST, ...record(moved(node('turn-limit', { rate: 100 }), rule, EAST), 3).flat()];
  for (let step = 0; step < steps; step++) expect(degreesBetween(track[step].v, track[step + 1].v)).toBeCloseTo(2, 2);
  expect(degreesBetween(track[steps + 1].v, direction)).toBeLessThan(0.05);
});

test('Constant Speed holds whatever pushes, and above the maxSpeed of its species', () => {
  const track = record(moved(node('constant-speed', { speed: 11 }), node('seek', { weight: 9 }), EAST), 5).flat();
  expect(most(track.map(({ v }) => Math.abs(length(v) - 11)))).toBeLessThan(1e-4);
});

test('a species refuses two constant speeds', () => {
  const two = { one: node('constant-speed'), other: node('constant-speed') };
  expect(() => steered(two, EAST, { motion: wire('one', 'other') })).toThrow('one Constant Speed, not 2');
});

test('Wind carries an agent beyond its speed limit and leaves its own velocity alone', () => {
  const [{ p, v }] = after(moved(node('wind', { velocity: [20, 0, 5] }), undefined, EAST), 2);
  expect(distance(p, [56, 15, 10])).toBeLessThan(1e-3);
  expect(v).toEqual([8, 0, 0]);
});

test('gusts blow different places different ways', () => {
  const still = [{ p: [0, 0, 0] }, { p: [17, 0, 9] }];
  const [a, b] = after(moved(node('wind', { velocity: [0, 0, 0], gusts: 4 }), undefined, still, {}, FLAT), 1);
  expect(Math.abs(distance(a.p, b.p) - distance(still[0].p, still[1].p))).toBeGreaterThan(0.3);
});

test('Wind cannot blow an agent through a wall', () => {
  const nodes = {
    wall: node('box', { centre: [9, 15, 0], size: [0.01, 900, 900] }),
    rule: node('avoid', { obstacles: wire('wall') }),
    gale: node('wind', { velocity: [300, 0, 0] }),
  };
  expect(most(record(steered(nodes, EAST, { motion: wire('gale') }), 1).map(([{ p }]) => p[0]))).toBeLessThan(9);
});

describe('Flight', () => {
  const flying = (inputs, rule, agents = EAST) => moved(node('flight', inputs), rule, agents, { maxSpeed: 40 });
  const bankOf = (simulation) => simulation.table(0).get(0, STATE.bank);

  test('left alone it flies level at √(thrust / drag)', () => {
    const [{ p, v }] = after(flying({ thrust: 9, drag: 0.04 }), 20);
    expect(p[1]).toBeCloseTo(15, 2);
    expect(distance(v, [15, 0, 0])).toBeLessThan(0.01);
  });

  test('below its stalling speed it sinks', () => {
    expect(after(flying({ lift: 0.05 }), 1)[0].p[1]).toBeLessThan(13);
  });

  test('it turns by banking, at the radius v² / (g tan bank), and holds its height', () => {
    const nodes = {
      how: node('flight', { thrust: 6, maxBank: 45 }),
      rule: node('along-heading', { vector: [0, 0, 50] }),
    };
    const simulation = steered(nodes, EAST, { motion: wire('how'), maxSpeed: 40 });
    after(simulation, 10);
    const track = record(simulation, 8).flat();
    expect(bankOf(simulation)).toBeCloseTo(Math.PI / 4, 3);
    const xs = track.map(({ p }) => p[0]);
    expect((most(xs) - least(xs)) / 2).toBeCloseTo(length(track[0].v) ** 2 / 9.81, 0);
    expect(track.at(-1).p[1]).toBeCloseTo(15, 0);
  });

  test('angular drag slows the roll, and with no bank it cannot turn', () => {
    const right = node('head-for', { direction: [0, 0, 1] });
    const early = (angularDrag) => {
      const simulation = flying({ angularDrag }, right);
      after(simulation, 0.2);
      return bankOf(simulation);
    };
    expect(early(60)).toBeGreaterThan(0);
    expect(early(60)).toBeLessThan(early(10) / 2);
    expect(after(flying({ maxBank: 0 }, right), 3)[0].p[2]).toBe(0);
  });

  test.each([-1, 1])('it stays between floor and ceiling when pulled %i upwards', (up) => {
    const heights = record(
      flying({ floor: 5, ceiling: 25 }, node('head-for', { direction: [1, up, 0], weight: 9 })),
      10,
    ).map(([{ p }]) => p[1]);
    expect(most(heights.map((y) => Math.abs(y - 15)))).toBeLessThanOrEqual(10);
    expect((heights.at(-1) - 15) * up).toBeGreaterThan(7);
  });
});
