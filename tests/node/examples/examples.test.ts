import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { mapValues } from '../../../src/document/edits';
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
import { runExample, SEEDS } from '../../support/seeds';
import { longTest } from '../../support/long';

/** In degrees between neighbours. Unrelated headings are 90° apart on average, and these cut that into thirds. */
const ORDERED = 30;
const DISORDERED = 60;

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

test.each(SEEDS)('the obstacle course is run by steering alone, and the flock keeps moving, on seed %i', (seed) => {
  const simulation = runExample('obstacle-course', seed, { dodge: { solid: false } });
  after(simulation, 5, 'birds');
  const frames = watch(simulation, 'birds', 15);
  expect(nearestGap(simulation, frames.flat())).toBeGreaterThan(0);
  // Their least speed, which they would not make along the course if they milled before the wall.
  expect(mean(frames.at(-1).map(({ v }) => v[0]))).toBeGreaterThan(6);
});

test.each(SEEDS)('birds on the figure of eight keep to the corridor and take both loops, on seed %i', (seed) => {
  const { points, width } = example('follow-the-path').nodes.route.inputs;
  const simulation = runExample('follow-the-path', seed);
  after(simulation, 10, 'birds');
  const frames = watch(simulation, 'birds', 26, 2);
  expect(most(frames.flat().map(({ p }) => distanceToLine(p, [...points, points[0]])))).toBeLessThan(width / 2);
  const xsOf = (id) => frames.map((agents) => agents[id].p[0]);
  expect(share(frames[0], ({ id }) => most(xsOf(id)) > 25 && least(xsOf(id)) < -25)).toBe(1);
});

test('hawks keep close to starlings, and starlings keep clear of hawks, pooled on seeds', () => {
  // Three hawks are too small a sample for one run to be judged alone.
  const gaps = (changes) =>
    SEEDS.flatMap((seed) => {
      const simulation = runExample('hawks-and-starlings', seed, { starlings: { count: 300 }, ...changes });
      after(simulation, 5, 'hawks');
      return Array.from({ length: 50 }, () => {
        const starlings = after(simulation, 0.4, 'starlings');
        return agentsOf(simulation, 'hawks').map((hawk) => starlings.map(({ p }) => distance(p, hawk.p)));
      }).flat();
    });
  const inReach = (all) => mean(all.map((distances) => distances.filter((gap) => gap < 4).length));
  const usual = gaps({});
  // A rule that did nothing would give a ratio of 1. The chase about halves the gap, and the escape empties the reach.
  expect(mean(usual.map(least)) / mean(gaps({ chase: { weight: 0 } }).map(least))).toBeLessThan(0.75);
  expect(inReach(usual) / inReach(gaps({ escape: { weight: 0 } }))).toBeLessThan(0.25);
});

test('starlings are red near a hawk, and pale far from it', () => {
  const simulation = runExample('hawks-and-starlings', 1, { starlings: { count: 300 } });
  const starlings = after(simulation, 5, 'starlings');
  const hawks = agentsOf(simulation, 'hawks');
  const { tints } = simulation.poses(simulation.species.findIndex(({ name }) => name === 'starlings'));
  const gaps = starlings.map((bird) => distance(bird.p, nearestTo(bird, hawks).p));
  expect(least(tints.filter((_, at) => gaps[at] < 9))).toBeGreaterThan(0.5);
  expect(most(tints.filter((_, at) => gaps[at] > 17))).toBe(0);
});

test.each(SEEDS)(
  'birds bank between the nine columns without touching, and are turned back at the edge, on seed %i',
  (seed) => {
    const simulation = runExample('nine-columns', seed, { birds: { count: 350 }, dodge: { solid: false } });
    after(simulation, 3, 'birds');
    const frames = watch(simulation, 'birds', 27, 0.5);
    const seen = frames.flat();
    expect(solidsOf(simulation).length).toBe(9);
    expect(nearestGap(simulation, seen)).toBeGreaterThan(0);
    const out = seen.map(({ p }) => Math.max(Math.abs(p[0]), Math.abs(p[2])));
    // The plain's edge. They would pass it within 20 s if nothing turned them.
    expect(most(out)).toBeLessThan(350);
    // An even spread would put 0.4 of them among the columns, and a flock that shunned the columns none.
    expect(share(out, (reach) => reach < 190)).toBeGreaterThan(0.2);
    expect(localDisorder(frames.at(-1))).toBeLessThan(ORDERED);
    const table = simulation.table(0);
    const banks = [...table.read(STATE.bank, table.rowsById())];
    // In radians. Level flight is 0, and a turn as wide as the plain takes about 0.25.
    expect(mean(banks.map(Math.abs))).toBeGreaterThan(0.15);
  },
);

describe.each(SEEDS)('blue and yellow, on seed %i', (seed) => {
  const settled = (changes) => {
    const simulation = runExample('blue-and-yellow', seed, changes);
    const blue = after(simulation, 15, 'blue');
    return { simulation, blue, all: [...blue, ...agentsOf(simulation, 'yellow')] };
  };

  test('each keeps to its own colour, and out of the circles until the switch is off', () => {
    const { simulation, blue, all } = settled({});
    // Half way from the even chance of a mixed flock to 1.
    expect(share(withNearest(blue, all), ([, other]) => blue.includes(other))).toBeGreaterThan(0.75);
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
    // A slider that did nothing would leave the gap as it is. Cohesion is the weakest, and changes it by a fifth or more.
    expect(gap(without[0])).toBeLessThan(gap(usual) / 2);
    expect(localDisorder(usual.blue)).toBeLessThan(ORDERED);
    expect(localDisorder(without[1].blue)).toBeGreaterThan(DISORDERED);
    expect(gap(without[2])).toBeGreaterThan(gap(usual) * 1.1);
  });
});

test.each(SEEDS)('the fish go round their loop as one school, on seed %i', (seed) => {
  const { points, width } = example('fish-school').nodes.loop.inputs;
  const frames = watch(runExample('fish-school', seed), 'fish', 40, 1).slice(4);
  expect(share(frames.flat(), ({ p }) => distanceToLine(p, [...points, points[0]]) < width / 2)).toBeGreaterThan(0.99);
  // Half the corridor's 10 m, and the 2.5 m by which a look once a second can miss the nearest moment.
  for (const point of points) expect(least(frames.map((fish) => distance(centreOf(fish), point)))).toBeLessThan(7.5);
  expect(groupSizes(frames.at(-1), 3)[0]).toBeGreaterThan(450 * 0.9);
  // Fish whose middles are a length apart cannot touch, whichever way they face.
  const { size } = example('fish-school').nodes.fish.inputs;
  const gapsIn = (fish) =>
    fish.map((one) => least(fish.flatMap((other) => (other === one ? [] : distance(one.p, other.p)))));
  const gaps = frames.filter((_, second) => second % 12 === 0).flatMap(gapsIn);
  expect(share(gaps, (gap) => gap < size)).toBeLessThan(0.02);
  expect(least(gaps)).toBeGreaterThan(size / 2);
});

longTest.each(SEEDS)(
  'the murmuration holds together alone, the hawk splits it, and it closes up, on seed %i',
  (seed) => {
    /** Steps until the largest group's share of the flock passes a test, and says whether it did in time. */
    const comesTo = (simulation, isMet, seconds) =>
      Array.from({ length: seconds }).some(() => {
        const birds = after(simulation, 1, 'starlings');
        return isMet(groupSizes(birds, 5)[0] / birds.length);
      });
    // Up to a tenth are stragglers, and more are a second flock.
    const alone = runExample('murmuration', seed, { starlings: { count: 500 }, hawk: { count: 0 } });
    expect(comesTo(alone, (largest) => largest < 0.9, 15)).toBe(false);
    const hunted = runExample('murmuration', seed, { starlings: { count: 500 } });
    expect(comesTo(hunted, (largest) => largest < 0.8, 40)).toBe(true);
    expect(comesTo(hunted, (largest) => largest > 0.9, 20)).toBe(true);
  },
);

// It starts on a grid and has no noise, so every seed gives the same run.
longTest('the dam breaks, and the water settles level and within 5% of its rest density', () => {
  const simulation = simulate(example('dam-break'));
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

test.each(SEEDS)('five animals use the presets, and each moves in its own way, on seed %i', (seed) => {
  const { nodes } = example('five-animals');
  for (const animal of Object.keys(library.get('flock').presets)) {
    const values = library.get('species').presets[animal];
    expect(nodes[animal.toLowerCase()].inputs).toMatchObject(values);
    const inputs = mapValues(nodes[`${animal.toLowerCase()}Flock`].inputs, (entry) =>
      entry.from ? nodes[entry.from].inputs.value : entry,
    );
    expect(inputs).toEqual(library.get('flock').presets[animal]);
  }
  const simulation = runExample('five-animals', seed);
  after(simulation, 20, 'sheep');
  const [starlings, fish, butterflies, sheep, insects] = ['starlings', 'fish', 'butterflies', 'sheep', 'insects'].map(
    (name) => agentsOf(simulation, name),
  );
  const pace = (agents) => mean(agents.map(({ v }) => length(v)));
  expect(most([starlings, fish].map(localDisorder))).toBeLessThan(ORDERED);
  expect(least([butterflies, insects].map(localDisorder))).toBeGreaterThan(DISORDERED);
  expect(pace(starlings)).toBeGreaterThan(pace(fish) * 2);
  expect(pace(sheep)).toBeLessThan(0.7);
  expect(spreadOf(insects)).toBeLessThan(spreadOf(butterflies) / 2);
  // Unrelated headings have about 1 / √count, and a flock nearly 1.
  expect(polarisation(insects)).toBeLessThan(0.25);
});
