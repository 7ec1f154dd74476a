import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { STATE } from '../../../src/ir/columns';
import { agentsOf, distance, length, polarisation, simulate } from '../../support/graphs';
import {
  after,
  centreOf,
  degreesBetween,
  distanceToLine,
  example,
  gapTo,
  least,
  mean,
  most,
  nearestTo,
  share,
  solidsOf,
  spreadOf,
} from '../../support/outcomes';

const run = (name, changes) => simulate(example(name, changes));
const watch = (simulation, name, seconds, every = 0.2) =>
  Array.from({ length: Math.round(seconds / every) }, () => after(simulation, every, name));
const nearestGap = (simulation, agents, onMap) =>
  least(solidsOf(simulation).map((solid) => least(agents.map(({ p }) => gapTo(solid, p, onMap)))));
const withNearest = (agents, among = agents) => agents.slice(0, 150).map((agent) => [agent, nearestTo(agent, among)]);
const localDisorder = (agents) => mean(withNearest(agents).map(([a, b]) => degreesBetween(a.v, b.v)));

/** The sizes of the groups that links shorter than a gap join, largest first. */
function groupSizes(agents, gap) {
  const sizes = [];
  let left = agents;
  while (left.length > 0) {
    const group = [left[0]];
    left = left.slice(1);
    for (const {
      p: [x, y, z],
    } of group)
      left = left.filter(
        (other) =>
          (other.p[0] - x) ** 2 + (other.p[1] - y) ** 2 + (other.p[2] - z) ** 2 > gap ** 2 || !group.push(other),
      );
    sizes.push(group.length);
  }
  return sizes.sort((a, b) => b - a);
}

test('the obstacle course is run by steering alone, and the flock keeps moving', () => {
  const simulation = run('obstacle-course', { dodge: { solid: false } });
  after(simulation, 5, 'birds');
  const frames = watch(simulation, 'birds', 15);
  expect(nearestGap(simulation, frames.flat())).toBeGreaterThan(0);
  expect(mean(frames.at(-1).map(({ v }) => v[0]))).toBeGreaterThan(8);
});

test('birds on the figure of eight keep to the corridor and take both loops', () => {
  const { points, width } = example('follow-the-path').nodes.route.inputs;
  const simulation = run('follow-the-path');
  after(simulation, 10, 'birds');
  const frames = watch(simulation, 'birds', 26, 2);
  expect(most(frames.flat().map(({ p }) => distanceToLine(p, [...points, points[0]])))).toBeLessThan(width / 2);
  const xsOf = (id) => frames.map((agents) => agents[id].p[0]);
  expect(share(frames[0], ({ id }) => most(xsOf(id)) > 25 && least(xsOf(id)) < -25)).toBe(1);
});

test('hawks keep close to starlings, and starlings keep clear of hawks', () => {
  const gaps = (changes) => {
    const simulation = run('hawks-and-starlings', { starlings: { count: 500 }, ...changes });
    after(simulation, 5, 'hawks');
    return Array.from({ length: 50 }, () =>
      after(simulation, 0.4, 'hawks').map((hawk) =>
        agentsOf(simulation, 'starlings').map(({ p }) => distance(p, hawk.p)),
      ),
    ).flat();
  };
  const inReach = (all) => mean(all.map((distances) => distances.filter((gap) => gap < 4).length));
  const usual = gaps({});
  expect(mean(usual.map(least))).toBeLessThan(mean(gaps({ chase: { weight: 0 } }).map(least)) * 0.6);
  expect(inReach(usual)).toBeLessThan(inReach(gaps({ escape: { weight: 0 } })) / 4);
});

test('birds bank between the nine columns without touching, and are turned back at the edge', () => {
  const simulation = run('nine-columns', { dodge: { solid: false } });
  after(simulation, 3, 'birds');
  const frames = watch(simulation, 'birds', 45, 0.5);
  const seen = frames.flat();
  expect(solidsOf(simulation).length).toBe(9);
  expect(nearestGap(simulation, seen)).toBeGreaterThan(0);
  const out = seen.map(({ p }) => Math.max(Math.abs(p[0]), Math.abs(p[2])));
  expect(most(out)).toBeLessThan(350);
  expect(share(out, (reach) => reach < 190)).toBeGreaterThan(0.4);
  expect(localDisorder(frames.at(-1))).toBeLessThan(25);
  const table = simulation.table(0);
  const banks = [...table.read(STATE.bank, table.rowsById())];
  expect(mean(banks.map(Math.abs))).toBeGreaterThan(0.15);
});

describe('blue and yellow', () => {
  const settled = (changes) => {
    const simulation = run('blue-and-yellow', changes);
    const blue = after(simulation, 15, 'blue');
    return { simulation, blue, all: [...blue, ...agentsOf(simulation, 'yellow')] };
  };

  test('each keeps to its own colour, and out of the circles until the switch is off', () => {
    const { simulation, blue, all } = settled({});
    expect(share(withNearest(blue, all), ([, other]) => blue.includes(other))).toBeGreaterThan(0.8);
    expect(nearestGap(simulation, watch(simulation, 'blue', 5).flat(), true)).toBeGreaterThan(0);
    expect(simulation.update(example('blue-and-yellow', { avoidance: { value: false } }))).toMatchObject({
      accepted: true,
      compiled: false,
    });
    expect(nearestGap(simulation, watch(simulation, 'blue', 10).flat(), true)).toBeLessThan(-2);
  });

  test('each slider does what it says', () => {
    const gap = ({ blue }) => mean(withNearest(blue).map(([a, b]) => distance(a.p, b.p)));
    const [usual, ...without] = [
      {},
      { separationWeight: { value: 0 } },
      { alignmentWeight: { value: 0 } },
      { cohesionWeight: { value: 0 } },
    ].map(settled);
    expect(gap(without[0])).toBeLessThan(gap(usual) / 2);
    expect(localDisorder(without[1].blue)).toBeGreaterThan(localDisorder(usual.blue) * 2);
    expect(gap(without[2])).toBeGreaterThan(gap(usual) * 1.2);
  });
});

test('the fish go round their loop as one school', () => {
  const { points, width } = example('fish-school').nodes.loop.inputs;
  const frames = watch(run('fish-school'), 'fish', 40, 1).slice(4);
  expect(share(frames.flat(), ({ p }) => distanceToLine(p, [...points, points[0]]) < width / 2)).toBeGreaterThan(0.99);
  for (const point of points) expect(least(frames.map((fish) => distance(centreOf(fish), point)))).toBeLessThan(8);
  expect(groupSizes(frames.at(-1), 3)[0]).toBeGreaterThan(400);
});

test('the murmuration holds together alone, and the hawk splits it', () => {
  const secondLargest = (changes) =>
    most(
      watch(run('murmuration', { starlings: { count: 500 }, ...changes }), 'starlings', 30, 1)
        .slice(3)
        .map((birds) => groupSizes(birds, 5)[1] ?? 0),
    );
  expect(secondLargest({ hawk: { count: 0 } })).toBeLessThan(50);
  expect(secondLargest({})).toBeGreaterThan(100);
});

test('sheep graze until the dog comes, run from it, can be driven into the pen, and settle again', () => {
  const simulation = run('sheep-and-dog');
  const pace = (sheep) => mean(sheep.map(({ v }) => length(v)));
  const grazing = after(simulation, 10, 'sheep');
  expect(pace(grazing)).toBeLessThan(0.5);
  const isPenned = ({ p }) => p[0] > 8 && p[0] < 24 && Math.abs(p[2]) < 11;
  const paces = Array.from({ length: 600 }, () => {
    // The dog gets behind whichever sheep is furthest from the pen.
    const fromPen = ({ p }) => distance(p, [14, 0, 0]);
    const { p } = agentsOf(simulation, 'sheep').reduce((a, b) => (fromPen(b) > fromPen(a) ? b : a));
    simulation.setPlayer([p[0] + (6 * (p[0] - 14)) / fromPen({ p }), 0, p[2] + (6 * p[2]) / fromPen({ p })]);
    return pace(after(simulation, 0.05, 'sheep'));
  });
  expect(most(paces)).toBeGreaterThan(1.2);
  expect(share(agentsOf(simulation, 'sheep'), isPenned)).toBeGreaterThan(0.7);
  expect(spreadOf(agentsOf(simulation, 'sheep'))).toBeLessThan(spreadOf(grazing));
  simulation.setPlayer(undefined);
  expect(pace(after(simulation, 10, 'sheep'))).toBeLessThan(0.5);
});

test('the dam breaks, and the water settles level and within 5% of its rest density', () => {
  const simulation = run('dam-break');
  expect(most(agentsOf(simulation).map(({ p }) => p[0]))).toBeLessThan(-7);
  const water = after(simulation, 60, 'water');
  expect(most(water.map(({ v }) => length(v)))).toBeLessThan(0.5);
  // Down is along z. The outermost metre is left out, where the tank's wall holds a film.
  const levels = [-27, -18, -9, 0, 9, 18].map((from) =>
    least(water.filter(({ p }) => p[0] >= from && p[0] < from + 9).map(({ p }) => p[2])),
  );
  expect(most(levels) - least(levels)).toBeLessThan(0.5);
  const kernel = (r) => (10 / (Math.PI * 2 ** 2)) * Math.max(0, 1 - r / 2) ** 3;
  const below = water.filter(({ p }) => p[2] > most(levels) + 2);
  const errors = below.map(({ p }) =>
    Math.abs(water.reduce((sum, other) => sum + kernel(Math.hypot(p[0] - other.p[0], p[2] - other.p[2])), 0) / 2 - 1),
  );
  expect(below.length).toBeGreaterThan(600);
  expect(most(errors)).toBeLessThan(0.05);
});

test('five animals use the presets, and each moves in its own way', () => {
  const { nodes } = example('five-animals');
  for (const animal of Object.keys(library.get('flock').presets)) {
    const values = library.get('species').presets[animal];
    expect(nodes[animal.toLowerCase()].inputs).toMatchObject(values);
    expect(nodes[`${animal.toLowerCase()}Flock`].inputs).toEqual(library.get('flock').presets[animal]);
  }
  const simulation = run('five-animals');
  after(simulation, 20, 'sheep');
  const [starlings, fish, butterflies, sheep, insects] = ['starlings', 'fish', 'butterflies', 'sheep', 'insects'].map(
    (name) => agentsOf(simulation, name),
  );
  const pace = (agents) => mean(agents.map(({ v }) => length(v)));
  expect(most([starlings, fish].map(localDisorder))).toBeLessThan(25);
  expect(least([butterflies, insects].map(localDisorder))).toBeGreaterThan(60);
  expect(pace(starlings)).toBeGreaterThan(pace(fish) * 2);
  expect(pace(sheep)).toBeLessThan(0.7);
  expect(spreadOf(insects)).toBeLessThan(spreadOf(butterflies) / 2);
  expect(polarisation(insects)).toBeLessThan(0.25);
});
