// What the examples' descriptions promise of edits, which are made while they run, and of longer runs.

import { expect, test } from 'vitest';
import { measure } from '../../../src/simulation/measures';
import { agentsOf, distance, length, polarisation, simulate } from '../../support/graphs';
import { after, changed, example, least, mean, most, nearestTo, share } from '../../support/outcomes';
import { countOf } from '../../support/routes';

/** Runs an example for some seconds, and then changes it. */
function edited(document, seconds, changes) {
  const simulation = simulate(document);
  simulation.step(Math.round(seconds / simulation.settings.timeStep));
  expect(simulation.update(changed(document, changes)).accepted).toBe(true);
  return simulation;
}

const watch = (simulation, name, seconds, every) =>
  Array.from({ length: Math.round(seconds / every) }, () => after(simulation, every, name));

test('each of the three rules’ weights does its own thing', () => {
  const document = example('three-rules', { boids: { count: 150 } });
  const settled = (changes) => {
    const boids = after(edited(document, 5, changes), 10, 'boids');
    const pairs = boids.map((boid) => [boid, nearestTo(boid, boids)]);
    return { gap: mean(pairs.map(([a, b]) => distance(a.p, b.p))), order: mean(pairs.map(polarisation)) };
  };
  const usual = settled({});
  expect(settled({ apart: { weight: 0 } }).gap).toBeLessThan(usual.gap / 2);
  expect(settled({ gather: { weight: 0 } }).gap).toBeGreaterThan(usual.gap * 1.2);
  // Two unrelated headings have 0.64.
  expect(usual.order).toBeGreaterThan(0.95);
  expect(settled({ align: { weight: 0 } }).order).toBeLessThan(0.85);
});

test('widening Couzin’s zone of orientation gives a swarm, a torus and then parallel flight', () => {
  const simulation = simulate(example('couzin'));
  const phases = [0, 1.5, 12].map((value) => {
    simulation.update(example('couzin', { orientation: { value } }));
    after(simulation, 25, 'fish');
    const order = measure(simulation, 0, ['polarisation', 'milling']);
    return Object.keys(order).filter((name) => order[name] > 0.5);
  });
  expect(phases).toEqual([[], ['milling'], ['polarisation']]);
});

test('birds follow a dragged waypoint, and gather at the end of a path that is opened', () => {
  const document = example('follow-the-path', { birds: { count: 30 } });
  const points = document.nodes.route.inputs.points.with(2, [31, 32, 30]);
  const simulation = edited(document, 5, { route: { points } });
  const frames = watch(simulation, 'birds', 30, 0.5);
  // The old corridor passed 17 m from it.
  expect(share(frames[0], ({ id }) => frames.some((birds) => distance(birds[id].p, points[2]) < 8))).toBe(1);
  simulation.update(changed(document, { route: { closed: false } }));
  expect(most(after(simulation, 40, 'birds').map(({ p }) => distance(p, points.at(-1))))).toBeLessThan(9);
});

test('on the obstacle course birds steer round a moved ball, and turn later with a short look ahead', () => {
  const document = example('obstacle-course', { birds: { count: 100 }, dodge: { solid: false } });
  const centre = [-18, 13, 2];
  const gapsWith = (lookAhead) => {
    const simulation = edited(document, 2, { ball1: { centre }, dodge: { lookAhead } });
    after(simulation, 2, 'birds');
    const seen = watch(simulation, 'birds', 15, 0.1).flat();
    return seen.map(({ p }) => distance(p, centre) - 7);
  };
  const [early, late] = [12, 1].map(gapsWith);
  expect(least(early)).toBeGreaterThan(0);
  expect(least(late)).toBeLessThan(least(early) - 0.3);
});

test('the flock in the maze plans again when its goal and a wall are dragged', () => {
  const position = [-26, 0, 16];
  const document = example('maze', { birds: { count: 20 } });
  const simulation = edited(document, 8, { exit: { position: [26, 0, 15] } });
  expect(most(after(simulation, 35, 'birds').map(({ p }) => distance(p, [26, 0, 15])))).toBeLessThan(10);
  simulation.update(changed(document, { exit: { position }, wall3: { line: [[-2, 20], [-2, -12], [14, -12]] } })); // prettier-ignore
  expect(most(after(simulation, 35, 'birds').map(({ p }) => distance(p, position)))).toBeLessThan(10);
});

test('the flock that leaves the cup comes home again', () => {
  const frames = watch(simulate(example('out-of-the-cup', { birds: { count: 15 } })), 'birds', 45, 0.5);
  const isBack = ({ id }) => {
    const behind = frames.findIndex((birds) => birds[id].p[2] < -10);
    return behind >= 0 && frames.slice(behind).some((birds) => distance(birds[id].p, [0, 7.5, -1]) < 6);
  };
  expect(share(frames[0], isBack)).toBe(1);
});

test('roaming groups go round a ball that is dragged into their way', () => {
  const simulation = edited(example('roaming-groups'), 5, { ball2: { centre: [8, 11, 4], radius: 6 } });
  const before = countOf(simulation, 'arrived', 'reds');
  const seen = watch(simulation, 'reds', 30, 0.2).flat();
  const gaps = seen.map(({ p }) => distance(p, [8, 11, 4]) - 6);
  expect(least(gaps)).toSatisfy((gap) => gap > 0 && gap < 4);
  expect(countOf(simulation, 'arrived', 'reds') - before).toBeGreaterThan(2);
});

test('with narrow gaps turned off, the agents report their goal unreachable and wait', () => {
  const simulation = edited(example('narrow-gap'), 0.1, { plan: { narrowGaps: false } });
  const agents = after(simulation, 5, 'agents');
  expect(countOf(simulation, 'unreachable')).toBe(30);
  expect(most(agents.map(({ v }) => length(v)))).toBeLessThan(0.1);
});

test('a door that is dragged wider lets more people out', () => {
  const document = example('room-and-door');
  const { line } = document.nodes.room.inputs;
  const outThrough = (half) => {
    const simulation = edited(document, 1, { room: { line: line.with(0, [0, half]).with(-1, [0, -half]) } });
    return after(simulation, 12, 'people').filter(({ p }) => p[0] > 0).length;
  };
  // The flow through a door follows its width.
  expect(outThrough(1.4)).toBeGreaterThan(outThrough(0.7) * 1.5);
});

test.each([0.2, 6])('people on the ring who all meet at once get through, looking %f s ahead', (value) => {
  const simulation = simulate(example('circle-swap', { spread: { value: 0 }, ahead: { value } }));
  const starts = agentsOf(simulation);
  expect(
    most(after(simulation, 39, 'people').map(({ p, id }) => length(p.map((x, axis) => x + starts[id].p[axis])))),
  ).toBeLessThan(0.3);
});
