import fc from 'fast-check';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { EditorStore } from '../../../src/editor/store';
import { namesIn } from '../../../src/editor/node-names';
import { speciesTitle, titlesAlong } from '../../../src/editor/panels/names';
import { graph } from '../../support/graphs';

const namesOf = (nodes) => [...namesIn({ nodes }, library).values()];
const wander = { type: 'wander' };
const species = { type: 'species' };

test.each([
  [{ drift: wander }, ['Wander']],
  [{ drift: wander, stroll: wander }, ['Wander (drift)', 'Wander (stroll)']],
  [{ wander, 'wander-2': wander, wander7: wander }, ['Wander', 'Wander 2', 'Wander 7']],
  [{ doves: species, townPeople: species }, ['Doves', 'Town people']],
  [{ species, 'species-2': species }, ['Species', 'Species 2']],
  [
    { birds: { ...species, title: 'Gulls' }, 'species-2': { ...species, title: 'Gulls' } },
    ['Gulls (birds)', 'Gulls 2'],
  ],
  [{ roam: wander, much: { type: 'parameter', title: 'Wander' } }, ['Wander (roam)', 'Wander']],
  [{ a: { type: 'no-such-node' }, b: { ...wander, title: ' ' } }, ['no-such-node', 'Wander']],
])('%j is called %j', (nodes, names) => {
  expect(namesOf(nodes)).toEqual(names);
});

test('no two nodes of a graph have one name', () => {
  const id = fc.constantFrom('wander', 'wander-2', 'wander2', 'species', 'Species', 'a', 'A', '2');
  const title = fc.constantFrom(undefined, 'Wander', 'Wander 2', 'Wander (a)', 'Species');
  const nodes = fc.dictionary(id, fc.record({ type: fc.constantFrom('wander', 'species'), title }));
  fc.assert(
    fc.property(nodes, (each) => new Set(namesOf(each)).size === Object.keys(each).length),
    { seed: 1, numRuns: 2000 },
  );
});

test('problems and charts use the same names', () => {
  const store = new EditorStore(library, graph({ doves: species, drift: wander, stroll: wander }));
  expect([titlesAlong(store, ['stroll']), speciesTitle(store, 'doves')]).toEqual([['Wander (stroll)'], 'Doves']);
});
