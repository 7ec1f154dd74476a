// A made-up past, in which the format has reached version 3. In version 1 a Species' `count` was called `number`, and
// until version 3 it was 7 if left out.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decodeFragment } from '../../../src/app/sharing/link';
import { readSource } from '../../../src/app/sharing/source';
import { readDocument } from '../../../src/cli/open-graph';
import { copyFragment } from '../../../src/document/fragments';
import { startOf } from '../../../src/document/lesson';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { emptyDocument } from '../../../src/document/types';
import { pageWithGraph, parseGraphFile } from '../../../src/formats/page';
import { loadFlock } from '../../../src/runtime/load';
import { readHandIn } from '../../../src/study/hand-in';

vi.mock('../../../src/document/version', () => ({ FORMAT_VERSION: 3 }));
vi.mock('../../../src/document/migrations', async (original) => {
  const { keepDefault, moveInput } = await original();
  return {
    MIGRATIONS: [
      { version: 2, migrate: moveInput('species', 'number', 'count') },
      { version: 3, migrate: keepDefault('species', 'count', 7) },
    ],
  };
});

const species = (inputs) => ({ type: 'species', ...(inputs && { inputs }) });
const open = (file) => parseDocument(JSON.stringify(file));
const OLD = { flockwright: 1, nodes: { birds: species({ number: 12 }), hawks: species() } };
const NEW = { flockwright: 3, nodes: { birds: species({ count: 12 }), hawks: species({ count: 7 }) } };
const TEXT = JSON.stringify(OLD);

test('migrations run in order, from the version of the file', () => {
  expect(open(OLD)).toEqual(NEW);
  expect(open({ ...OLD, flockwright: 2 }).nodes.birds.inputs).toEqual({ number: 12, count: 7 });
  expect(open({ ...OLD, flockwright: 3 })).toEqual({ ...OLD, flockwright: 3 });
});

test('a migrated graph is saved as the current version, as new and copied ones are', () => {
  expect(JSON.parse(serialiseDocument(open(OLD)))).toEqual(NEW);
  expect(emptyDocument().flockwright).toBe(3);
  expect(copyFragment(NEW, NEW, { ids: ['birds'], annotations: [] }).flockwright).toBe(3);
});

test('a newer version is refused, whatever its shape', () => {
  expect(() => open({ flockwright: 4, nodes: 7 })).toThrow(/newer version.*format 4; this one reads up to 3/);
});

test('a renamed input is followed into groups, a lesson and a sweep, on nodes of its type only', () => {
  const fileWith = (flockwright, input) => ({
    flockwright,
    nodes: { 'a.b': species({ [input]: 5 }), other: { type: 'from-2030', inputs: { number: 1 } } },
    groups: { g: { inputs: [], outputs: [], nodes: { inner: species({ [input]: { from: 'in.n' } }) } } },
    lesson: { steps: [{}], fixed: [`a.b.${input}`, 'other.number', 'a.b'], free: [`a.b.${input}`, 3] },
    sweep: { steps: 1, vary: [{ input: `a.b.${input}`, values: [1, 2] }, null] },
  });
  expect(open(fileWith(1, 'number'))).toEqual(fileWith(3, 'count'));
});

test("a lesson's starting graph is migrated too, and the lesson follows a node that the student deleted", () => {
  const lesson = { steps: [{}], free: ['birds.number'] };
  const work = open({ flockwright: 1, nodes: {}, lesson, progress: { start: OLD } });
  expect(startOf(work)).toEqual({ ...NEW, lesson: { steps: [{}], free: ['birds.count'] } });
});

test('unknown keys survive, at every level', () => {
  const fileWith = (version, input) =>
    `{"flockwright": ${version}, "future": [1], "constructor": 2, "__proto__": {"a": 3}, "world": {"tide": 4},
      "nodes": {"prototype": {"type": "species", "badge": 5, "inputs": {"${input}": 6, "__proto__": 7}}}}`;
  expect(serialiseDocument(parseDocument(fileWith(1, 'number')))).toBe(
    serialiseDocument(JSON.parse(fileWith(3, 'count'))),
  );
});

test.each(
  Object.entries({
    'a file': () => readSource({ kind: 'file', file: new File([TEXT], 'old.json') }),
    'an autosave': () => readSource({ kind: 'draft', draft: { text: TEXT } }),
    'pasted text': () => readSource({ kind: 'pasted', text: TEXT }),
    'an exported page': () => parseGraphFile(Buffer.from(pageWithGraph('<!doctype html></head>', 'old', TEXT))),
    'a link'() {
      const data = deflateSync(TEXT).toString('base64url');
      return decodeFragment(`#graph=1.${data.length}.${data}`);
    },
    'the command line'() {
      const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      writeFileSync(join(folder, 'old.json'), TEXT);
      return readDocument(join(folder, 'old.json'));
    },
  }),
)('%s is migrated', async (_, read) => {
  expect(await read()).toEqual(NEW);
});

test('copied nodes of an older version are migrated, and stay a fragment', () => {
  const copied = parseDocument(readFileSync('tests/samples/clipboard-1.json', 'utf8').replace('"count"', '"number"'));
  expect(copied).toMatchObject({ flockwright: 3, fragment: true, nodes: { birds: { inputs: { count: 12 } } } });
});

test('a hand-in of an older version is marked against a lesson of the current one', () => {
  const lesson = { steps: [{}], free: ['birds.count'] };
  const work = { ...OLD, nodes: { ...OLD.nodes, birds: species({ number: 30 }) } };
  const { document, ignored } = readHandIn({ ...NEW, lesson }, Buffer.from(JSON.stringify(work)));
  expect([document.nodes.birds.inputs, ignored]).toEqual([{ count: 30 }, []]);
});

test('the runtime runs an older graph as it ran then', async () => {
  const flock = await loadFlock(OLD);
  expect(['birds', 'hawks'].map((name) => flock.agents(name).ids.length)).toEqual([12, 7]);
});
