import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { refusalOf } from '../../../src/editor/canvas/refusal';
import { labelAlong } from '../../../src/editor/panels/names';
import { EditorStore } from '../../../src/editor/store';
import { callAt, completionsAt, wantsAnotherLine } from '../../../src/features/formula/completion';
import { addSource, sourcesFor } from '../../../src/features/formula/sources';
import { withCells } from '../../../src/features/table/rows';
import { graph, node, wire } from '../../support/graphs';
import { changed } from '../../support/outcomes';

/** The bar is the caret. */
const at = (marked) => [marked.replace('|', ''), marked.indexOf('|')];

test.each([
  ['2 * mi|', ['mine', 'min(', 'mix(']],
  ['cl|(1, 2, 3)', ['clamp']],
  ['crowd = 1; cr| + 1; crush = 2', ['crowd', 'cross(']],
  ['sp|', ['speed']],
  ['mine|', []],
  ['v.x|', []],
  ['2 * |', []],
])('%j may become %j', (marked, expected) => {
  const { offers } = completionsAt(...at(marked), ['mine'], [{ name: 'speed', title: 'Self' }]);
  expect(offers.map(({ text }) => text)).toEqual(expected);
});

test('the help follows the caret through brackets and commas', () => {
  const { operator, operand } = callAt(...at('clamp(min(1, 2), (3 + |4), 5)'));
  expect([operator.name, operand]).toEqual(['clamp', 1]);
  expect(callAt(...at('abs(1) + |'))).toBeUndefined();
});

test('Enter starts a line after a name or an operator, and otherwise finishes', () => {
  const lines = ['a = 1|', 'a *|', 'a = 1\nabs(a)|', 'a == 1|'];
  expect(lines.map((marked) => wantsAnotherLine(...at(marked)))).toEqual([true, true, false, false]);
});

test('sliders and outputs are offered as wires, but none that the formula feeds', () => {
  const nodes = {
    gain: { ...node('parameter'), title: 'Top gain' },
    f: node('formula'),
    parts: node('split', { vector: wire('f') }),
  };
  const sources = sourcesFor(new EditorStore(library, graph(nodes)), 'f');
  expect(sources.find(({ name }) => name === 'topGain')).toMatchObject({ id: 'gain', output: 'value' });
  expect(sources.find(({ name }) => name === 'velocity')).toMatchObject({ type: 'self', id: undefined });
  expect(sources.filter(({ id }) => id === 'parts')).toEqual([]);
});

test('a wire that mends one error is not refused for the next, but one that breaks a sound formula is', () => {
  const refusalFor = (expression) => {
    const document = graph({ me: node('self'), f: node('formula', { expression }) });
    return refusalOf(new EditorStore(library, document), changed(document, { f: { a: wire('me.velocity') } }));
  };
  expect(refusalFor('dot(a - b, c - d)')).toBeUndefined();
  expect(refusalFor('sin(a)')).toContain('This takes a number');
});

test('cells from a spreadsheet widen a table, up to its limit', () => {
  expect(withCells([[1]], 0, 1, '2\t3\n4\n')).toEqual([
    [1, 2, 3],
    [0, 4, 0],
  ]);
  expect(() => withCells([[1]], 0, 0, '1\n'.repeat(65))).toThrow('limit of 64');
  expect(() => withCells([[1]], 0, 0, '1\tmany')).toThrow('should be a number');
});

test('a wire from a node of the graph comes before a function, and a node is added only once', () => {
  const store = new EditorStore(library, graph({ wall: node('nearest-obstacle'), f: node('formula') }));
  const offers = (marked) => completionsAt(...at(marked), [], sourcesFor(store, 'f')).offers;
  const helps = (marked) => offers(marked).map(({ help }) => help);
  expect(helps('distance|')).toEqual(['Wire from Nearest Obstacle', 'Distance', 'Wire from a new Each Neighbour']);
  expect(helps('dist|(a, b)')).toEqual(['Distance']);
  addSource(store, 'f', offers('offset|')[0].source);
  expect(helps('distance|')).toEqual(['Wire from Each Neighbour', 'Wire from Nearest Obstacle', 'Distance']);
});

test('a problem names a port of a formula as it was typed', () => {
  const store = new EditorStore(library, graph({ f: node('formula', { expression: 'k' }), birds: node('species') }));
  expect([labelAlong(store, ['f'], 'k'), labelAlong(store, ['birds'], 'maxSpeed')]).toEqual(['k', 'Max speed']);
});

test('a velocity is the agent’s own, except within a function of the neighbours', () => {
  for (const nodes of [{}, { each: node('each-neighbour') }, { me: node('self') }]) {
    const sources = sourcesFor(new EditorStore(library, graph({ ...nodes, f: node('formula') })), 'f');
    const firstFor = (marked) => completionsAt(...at(marked), [], sources).offers[0].source.type;
    expect(['sum(d) - length(veloc|', 'mean(unit(veloc|'].map(firstFor)).toEqual(['self', 'each-neighbour']);
  }
});
