import { describe, expect, test } from 'vitest';
import stalls from '../../cases/flight-stalls.json';
import { AXES, faultInFlight, flightsOf, FLOOR, STALL } from '../../support/flights';
import { IS_LONG } from '../../support/long';
import { distance, graph, length, node, simulate, wire } from '../../support/graphs';
import { after, changed, least, most, record, steered } from '../../support/outcomes';

test('200 birds keep flying round a Roadmap’s goal', () => {
  const birds = after(simulate(stalls), 60, 'birds');
  expect(least(birds.map(({ v }) => length(v)))).toBeGreaterThan(STALL);
  expect(least(birds.map(({ p }) => p[1]))).toBeGreaterThan(FLOOR + 5);
  expect(most(birds.map(({ p }) => distance(p, [-20, 12, -15])))).toBeLessThan(10);
});

test('the library’s steering nodes are found, with the planners and crowds', () => {
  expect(AXES.steering).toEqual(expect.arrayContaining(['arrive', 'roadmap', 'grid-planner', 'orca', 'flock']));
});

// FLIGHTS=40 gives each node that many.
// Laying a floor is slow, and does nothing for birds.
const flights = flightsOf(Number(process.env.FLIGHTS ?? 1), 1);
test.each(flights.filter(({ motion }) => IS_LONG || motion !== 'walk-on'))(
  'birds stay up with $steering: goal $goal, land $land, edges $edges, motion $motion, seed $seed',
  (flight) => expect(faultInFlight(flight)).toBeUndefined(),
);

describe.each([
  ['a bare floor', {}],
  ['terrain', { land: node('terrain', { resolution: 9 }) }],
])('over %s', (_, land) => {
  const START = [{ p: [-20, 15, 0], v: [0, 0, 8] }];
  const perching = (floor, target) =>
    graph(
      {
        ...land,
        rule: node('arrive', { target }),
        wings: node('flight', { floor }),
        flock: node('species', { steering: wire('rule'), motion: wire('wings') }),
      },
      { world: { size: [80, 30, 80], edges: 'bounce' } },
    );

  test.each([0, FLOOR])('with a floor of 0 a bird lands and stays, and takes off again to a floor of %i', (floor) => {
    const simulation = simulate(perching(0, [10, 0, 5]), undefined, { flock: START });
    const [landed] = after(simulation, 30);
    expect(distance(landed.p, [10, 0, 5])).toBeLessThan(0.6);
    expect(length(landed.v)).toBeLessThan(0.1);
    simulation.update(perching(floor, [-10, 15, 0]));
    after(simulation, 10);
    const track = record(simulation, 10).flat();
    expect(least(track.map(({ p }) => p[1]))).toBeGreaterThan(10);
    expect(least(track.map(({ v }) => length(v)))).toBeGreaterThan(STALL);
  });

  test('with no thrust it glides down to its floor', () => {
    const simulation = simulate(changed(perching(FLOOR, [10, 20, 5]), { wings: { thrust: 0 } }), undefined, {
      flock: START,
    });
    expect(after(simulation, 45)[0].p[1]).toBeCloseTo(FLOOR, 1);
    expect(simulation.warnings()).toEqual([]);
  });
});

test.each([
  [{}, { maxSpeed: 3 }, /stalls below 4\.0 m\/s.*no faster than 3\.0 m\/s/],
  [{ thrust: 0.27 }, {}, /stalls below 4\.0 m\/s.*gives only 3\.0 m\/s/],
])('Flight says when it cannot stay up, with %o and %o', (inputs, species, message) => {
  const simulation = steered({ wings: node('flight', inputs) }, undefined, { motion: wire('wings'), ...species });
  expect(simulation.warnings()).toMatchObject([
    { path: ['wings'], severity: 'warning', message: expect.stringMatching(message) },
  ]);
});

test('a bird that flies into the wedge between two columns gets out and up again', () => {
  const nodes = {
    left: node('column', { base: [5, 0, -2.9], radius: 3, height: 30 }),
    right: node('column', { base: [5, 0, 2.9], radius: 3, height: 30 }),
    rule: node('avoid', { obstacles: wire('left', 'right'), lookAhead: 0, margin: 0, weight: 1e-6 }),
    wings: node('flight'),
  };
  const [{ p, v }] = after(steered(nodes, [{ p: [-5, 6, 0], v: [8, 0, 0] }], { motion: wire('wings') }), 12);
  expect(length(v)).toBeGreaterThan(STALL);
  expect(p[1]).toBeGreaterThan(FLOOR + 1);
});
