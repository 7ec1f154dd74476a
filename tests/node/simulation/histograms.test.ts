import { expect, test } from 'vitest';
import { histogramLines } from '../../../src/cli/histogram-text';
import { histogramsCsv } from '../../../src/study/readings';
import { measure } from '../../../src/simulation/measures';
import { allHistograms, countIntoBins, edgeOf } from '../../../src/simulation/measures/histograms';
import { graph, node, simulate, wire } from '../../support/graphs';
import { changed } from '../../support/outcomes';

const count = (values, bins, low = 0, high = 0) =>
  countIntoBins(Float32Array.from(values), { bins, low: Math.fround(low), high: Math.fround(high) });

test('a bin holds its low end, the last its high end too, and the rest are counted apart', () => {
  expect(count([0.05, 0.1, 0.2, 0.3, 0.35, 0.7, 0.71, 9], 6, 0.1, 0.7)).toMatchObject({
    low: 0.1,
    high: 0.7,
    counts: [1, 1, 2, 0, 0, 1],
    below: 1,
    above: 2,
  });
});

test.each([
  [[3.1, 3.9, 4.6], 4, [3, 3.5, 4, 4.5, 5], [1, 1, 0, 1]],
  [[0, 1, 1, 3], 20, [0, 1, 2, 3, 4], [1, 2, 0, 1]],
  [[2.5, 2.5], 20, [2.4, 2.6], [2]],
  [[-1.5, 1.5], 1, [-5, 0, 5], [1, 1]],
  [[-3e38, 3e38], 2, [-5e38, 0, 5e38], [1, 1]],
  [[], 20, [0, 1], [0]],
])('ends that follow %j are round', (values, bins, edges, counts) => {
  const histogram = count(values, bins);
  expect(histogram.counts).toEqual(counts);
  expect(edges.map((_, bin) => edgeOf(histogram, bin))).toEqual(edges);
});

const ids = graph({
  me: node('self'),
  life: node('birth-and-death', { startWith: 10 }),
  all: node('species', { count: 50, life: wire('life') }),
  spread: node('histogram', { value: wire('me.id'), name: 'id', bins: 2, low: 1, high: 8 }),
});

test('only the living count, and the bins change with no compile', () => {
  const simulation = simulate(ids);
  expect(allHistograms(simulation)).toEqual([[]]);
  simulation.step();
  expect(allHistograms(simulation)).toEqual([
    [{ name: 'id', low: 1, high: 8, counts: [4, 4], below: 1, above: 1, mean: 4.5 }],
  ]);
  simulation.update(changed(ids, { spread: { bins: 3, low: 0, high: 12 } }));
  expect([allHistograms(simulation)[0][0].counts, simulation.compiles, simulation.advice()]).toEqual([
    [4, 4, 2],
    1,
    [],
  ]);
});

test('an agent that has just been born counts with its own value, in a Plot too', () => {
  const simulation = simulate(
    graph({
      young: node('offspring', { meanWait: 0 }),
      all: node('species', { life: wire('young') }),
      size: node('gene', { start: 7, mutation: 0 }),
      spread: node('histogram', { value: wire('size') }),
      least: node('plot', { value: wire('size'), summary: 'smallest' }),
    }),
  );
  simulation.step(2);
  expect([allHistograms(simulation)[0][0], measure(simulation).plot]).toMatchObject([{ low: 7, counts: [40] }, 7]);
});

test('it is saved with a row for each bin, and printed with a bar', () => {
  const histogram = { name: 'id', low: 1, high: 8, counts: [4, 2], below: 0, above: 1, mean: 4.5 };
  const readings = [{ steps: 5, time: 0.1, species: [{ name: 'all', values: {}, histograms: [histogram] }] }];
  expect(histogramsCsv([{ readings }]).split('\n')).toEqual([
    'step,time,species,histogram,low,high,count',
    '5,0.1,all,id,1,4.5,4',
    '5,0.1,all,id,4.5,8,2',
    '5,0.1,all,id,8,,1',
    '',
  ]);
  expect(histogramLines('all', histogram)).toEqual([
    '  all: "id", mean 4.5',
    `    1 to 4.5  4 ${'#'.repeat(40)}`,
    `    4.5 to 8  2 ${'#'.repeat(20)}`,
    `     above 8  1 ${'#'.repeat(10)}`,
  ]);
});
