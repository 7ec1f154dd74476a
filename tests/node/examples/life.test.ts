import { describe, expect, test } from 'vitest';
import { allHistograms } from '../../../src/simulation/measures/histograms';
import { agentsOf, length } from '../../support/graphs';
import { longTest } from '../../support/long';
import { least, most } from '../../support/outcomes';
import { runExample } from '../../support/seeds';

const STEPS_A_SECOND = 20;
const TEN_SEEDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const warningsOf = (simulation) => [...simulation.advice(), ...simulation.warningsOfRun()];

describe('wolf-sheep-grass', () => {
  function census(seed, seconds, changes) {
    const simulation = runExample('wolf-sheep-grass', seed, changes);
    const counts = { sheep: [], wolves: [] };
    for (let second = 0; second < seconds; second++) {
      simulation.step(STEPS_A_SECOND);
      simulation.species.forEach(({ name }, index) => counts[name].push(simulation.agents(index).ids.length));
    }
    return { ...counts, simulation };
  }

  /** The seconds at which a count is the highest of the 20 s on either side. A swing takes about 65 s. */
  const peaksOf = (counts) =>
    [...counts.keys()].filter((at) => {
      const from = Math.max(0, at - 20);
      const around = counts.slice(from, at + 21);
      return at > 0 && at < counts.length - 5 && from + around.indexOf(most(around)) === at;
    });

  function expectSwings(seed, seconds, swings) {
    const { sheep, wolves, simulation } = census(seed, seconds);
    expect(least([...sheep, ...wolves])).toBeGreaterThan(10);
    for (const counts of [sheep, wolves].map((all) => all.slice(-80)))
      expect(most(counts) / least(counts)).toBeGreaterThan(2);
    const lags = peaksOf(wolves).map((peak) => peak - peaksOf(sheep).findLast((before) => before <= peak));
    expect(lags.length).toBeGreaterThanOrEqual(swings);
    // In Lotka and Volterra's model the lag is a quarter of a swing. Past a half, the wolves would lead.
    expect(least(lags)).toBeGreaterThan(5);
    expect(most(lags)).toBeLessThan(30);
    expect(warningsOf(simulation)).toEqual([]);
  }

  test('the first peak of wolves follows that of sheep', () => expectSwings(1, 50, 1));

  longTest.each(TEN_SEEDS)('both last 300 s and swing, with the wolves behind, on seed %i', (seed) =>
    expectSwings(seed, 300, 4),
  );

  test.each([{ wolves: { count: 0 } }, { firstWolves: { value: 0 } }])('with no wolves none is born: %j', (changes) => {
    const { sheep, wolves } = census(1, 10, changes);
    expect([most(wolves), sheep.at(-1) > sheep[0]]).toEqual([0, true]);
  });
});

describe('evolving-prey', () => {
  /** Of the hares, which all start at 3 m/s. */
  function speedAfter(seed, seconds, changes) {
    const simulation = runExample('evolving-prey', seed, changes);
    simulation.step(seconds * STEPS_A_SECOND);
    const speeds = agentsOf(simulation, 'prey').map(({ v }) => length(v));
    expect(speeds.length).toBeGreaterThan(250);
    // One that has just been born still moves at its parent's speed.
    expect(allHistograms(simulation).flat()).toMatchObject([{ mean: expect.closeTo(mean(speeds), 1) }]);
    expect(warningsOf(simulation)).toEqual([]);
    return mean(speeds);
  }
  const NO_FOXES = { foxCount: { value: 0 } };

  // Chance alone moves the mean by about 0.2 m/s in this time.
  test('hares grow faster under foxes', () => expect(speedAfter(1, 80)).toBeGreaterThan(3.7));

  longTest.each(TEN_SEEDS)('they do so only with foxes and with mutation, on seed %i', (seed) => {
    expect(speedAfter(seed, 150)).toBeGreaterThan(4.5);
    expect(Math.abs(speedAfter(seed, 150, NO_FOXES) - 3)).toBeLessThan(0.75);
    expect(speedAfter(seed, 20, { mutation: { value: 0 } })).toBeCloseTo(3, 3);
  });
});
