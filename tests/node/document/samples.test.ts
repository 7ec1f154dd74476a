// What users stored with a release must mean the same in every later one. The samples never change.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeFragment } from '../../../src/app/sharing/link';
import { timelineIn } from '../../../src/bake/timeline';
import { unpackMesh } from '../../../src/document/mesh-shape';
import { parseDocument } from '../../../src/document/parse';
import { graphOfStep } from '../../../src/document/step-graphs';
import { FIELD_LANE, sampleField } from '../../../src/ir/scene';
import { loadFlock } from '../../../src/runtime';
import { tryGoals } from '../../../src/study/goals';
import { readHandIn } from '../../../src/study/hand-in';
import { MarkScheme } from '../../../src/study/marking';
import { readSweep, runsOf } from '../../../src/study/sweep';
import { bodyOf } from '../../../src/viewport/shapes/models';
import { cellsOf, totalOf } from '../../support/fields';
import { agentsOf, distance, simulate } from '../../support/graphs';
import { least, most } from '../../support/outcomes';
import { withAdditions } from '../../support/promises';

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

const opened = (name) => parseDocument(sample(`graphs-1/${name}.json`));
const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));

test('a formula keeps its lines and free names, a table its rows, and keys their vectors and easings', () => {
  const simulation = simulate(opened('formula'));
  // 3 × 5 − 5 along x. The first key holds (0, 2, 0) for a second, and the last then stays.
  simulation.step(5);
  expect(agentsOf(simulation)[0].v).toEqual(near([5, 1, 0]));
  simulation.step(10);
  expect(agentsOf(simulation)[0].v).toEqual(near([15, 2, 2]));
});

test('a painted map and a painted flow keep their levels and their way round', () => {
  const simulation = simulate(opened('painted-field'));
  const amounts = (isThere) =>
    new Set(
      cellsOf(simulation)
        .filter(isThere)
        .map(({ amount }) => amount / 2.5 ** 2),
    );
  expect([amounts(({ x }) => x < -10), amounts(({ x }) => x > 10)]).toEqual([new Set([1]), new Set([5])]);
  simulation.step(200);
  for (const { v } of agentsOf(simulation)) expect(v).toEqual(near([0, 0, 2], 1));
  expect(totalOf(simulation)).toBeLessThan(40 * 40 * 3 - 10);
});

test('a mesh keeps its size and its pictures', async () => {
  const flock = await loadFlock(opened('textured-mesh'));
  const [{ parts, pictures }] = await flock.meshes();
  expect(pictures).toHaveLength(3);
  expect(parts.reduce((sum, { indices, copies }) => sum + (indices.length / 3) * (copies.length / 12), 0)).toBe(264);
  const corners = [...unpackMesh(opened('textured-mesh').nodes.mesh.inputs.file).positions];
  const along = (axis) => corners.filter((_, at) => at % 3 === axis);
  expect([0, 1, 2].flatMap((axis) => [least(along(axis)), most(along(axis))])).toEqual(near([-20, 20, 0, 12, -20, 20]));
});

test('an animated model keeps its clips, their strides and its picture', async () => {
  const { clips, parts } = await (await loadFlock(opened('animated-model'))).model();
  expect(clips.map(({ name }) => name)).toEqual(['Armature|Idle', 'Armature|Run', 'Armature|Walk_Loop', 'Bow']);
  // The robot is 2 m tall, and its strides are 2.4 m and 1.2 m. Here it is 1 m tall.
  expect(clips.map(({ stride }) => stride)).toEqual(near([0, 1.2, 0.6, 0], 2));
  expect(parts.map(({ texture }) => texture?.mimeType)).toEqual([undefined, 'image/png']);
});

test('a level still leads from under its upper floor, round by the stairs', () => {
  const simulation = simulate(opened('level'));
  expect(agentsOf(simulation)[0].p[1]).toBeCloseTo(0, 0);
  simulation.step(800);
  expect(distance(agentsOf(simulation)[0].p, [4, 3, 0])).toBeLessThan(2.5);
});

test('a picture keeps its dark half, and text its place', () => {
  const simulation = simulate(opened('shapes'));
  const along = (axis) => agentsOf(simulation).map(({ p }) => p[axis]);
  expect(most(along(0)) - least(along(0))).toBeGreaterThan(10);
  expect(most(along(0))).toBeLessThan(0.5);
  simulation.step(400);
  for (const { p } of agentsOf(simulation)) expect(distance(p, [15, 15, 10])).toBeLessThan(6);
});

test('tracks keep their ids, times and places, in a file and in a link', async () => {
  const document = opened('tracks');
  expect(await decodeFragment(sample('link-1-tracks.txt').toString().trim())).toEqual(document);
  const simulation = simulate(document);
  simulation.step(50);
  // After 1 s they were recorded at (2, 5, −2) and (3, 5, 1), and the node moves them by (−2, 0, 0.5).
  expect(agentsOf(simulation).map(({ p }) => p)).toEqual([near([0, 5, -1.5]), near([1, 5, 1.5])]);
});

test('goals on inputs, wires and forces keep their meaning, and a hand-in the graph of each step', () => {
  const { start, goals } = new MarkScheme(opened('lesson-goals'));
  const bytes = sample('hand-in-1-steps.json');
  const met = (document) => tryGoals(document, goals).map(({ isMet }) => isMet);
  expect(met(start)).toEqual([false, false, false, false]);
  // The radius counts only once its node feeds the flock.
  expect(met(graphOfStep(parseDocument(bytes), 'see', start))).toEqual([false, true, false, false]);
  expect(met(readHandIn(start, bytes).document)).toEqual([true, true, true, true]);
});

test('freezing adds what is new to a list, and changes no entry', () => {
  const released = { seek: { defaults: { weight: 1 }, outputs: ['force'] } };
  const added = { seek: { defaults: { reach: 2 } }, gone: { outputs: ['value'] } };
  const present = {
    seek: { defaults: { weight: 9, reach: 9, way: 'up' }, choices: { way: ['up'] }, outputs: ['force', 'gap'] },
    sky: { defaults: {}, choices: {}, outputs: [] },
  };
  const after = withAdditions(added, present, released);
  expect(after).toEqual({
    seek: { defaults: { reach: 2, way: 'up' }, choices: { way: ['up'] }, outputs: ['force', 'gap'] },
    gone: { outputs: ['value'] },
    sky: { outputs: [] },
  });
  expect(withAdditions(after, present, released)).toEqual(after);
});

test.each(['carried', 'painted-field', 'level', 'animated-model', 'shapes', 'tracks'])(
  'a stray character in a file inside %s is named',
  (name) => {
    const text = sample(`graphs-1/${name}.json`).toString();
    for (const at of [2, 18]) {
      const spoilt = text.replace(new RegExp(`("data": ?".{${at}}).`), '$1%');
      expect(() => simulate(parseDocument(spoilt))).toThrow(/node ".*should be Base64/);
    }
  },
);
