// What users stored with a release must mean the same in every later one. The samples never change.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { timelineIn } from '../../../src/bake/timeline';
import { parseDocument } from '../../../src/document/parse';
import { FIELD_LANE, sampleField } from '../../../src/ir/scene';
import { tryGoals } from '../../../src/study/goals';
import { readHandIn } from '../../../src/study/hand-in';
import { MarkScheme } from '../../../src/study/marking';
import { readSweep, runsOf } from '../../../src/study/sweep';
import { bodyOf } from '../../../src/viewport/shapes/models';
import { agentsOf, simulate } from '../../support/graphs';

const sample = (name) => readFileSync(`tests/samples/${name}`);

test('a file of version 1 keeps its heightmap, model, individuals, timeline and sweep', () => {
  const document = parseDocument(sample('graphs-1/carried.json'));
  const simulation = simulate(document);
  // The heightmap is heightmaps/slope.asc, with cells of 30 m and its lowest point at 0.
  const heightAt = (column, row) => sampleField(simulation.ground, column * 30 - 285, row * 30 - 75, FIELD_LANE.height);
  for (const [column, row] of [[2, 1], [10, 3], [17, 4]]) expect(heightAt(column, row)).toBeCloseTo(7 * column + 31 * row, 0); // prettier-ignore
  expect(agentsOf(simulation)[1].p).toEqual([15, expect.closeTo(7 * 10 + 31 * 3, 0), 15]);
  const nose = bodyOf(simulation.species[0].look).mesh().floats.slice(0, 3);
  expect([...nose]).toEqual([0.5, -0.125, 0].map((part) => expect.closeTo(part, 3)));
  expect(timelineIn(document)).toEqual({ preRoll: 2, fps: 30, firstFrame: 5, lastFrame: 95 });
  expect(
    runsOf(document, readSweep(document)).map(({ values, seed }) => [...values, seed].map(Number).join(' ')),
  ).toEqual(['1 1', '1 2', '2 1', '2 2', '3 1', '3 2']);
});

test('a hand-in of version 1, exported as a page, still passes its lesson', () => {
  const { start, goals } = new MarkScheme(parseDocument(sample('graphs-1/lesson.json')));
  const { document, name, answers, ignored } = readHandIn(start, sample('hand-in-1.html.txt'));
  expect({ name, ignored, answered: Object.keys(answers).length }).toEqual({
    name: 'Student 1',
    ignored: [],
    answered: 1,
  });
  expect(goals.length).toBeGreaterThan(0);
  expect(tryGoals(start, goals).some(({ isMet }) => isMet)).toBe(false);
  expect(tryGoals(document, goals).every(({ isMet }) => isMet)).toBe(true);
});
