import { expect, test } from 'vitest';
import { errorsIn } from '../../../src/document/problems';
import { searchForNode } from '../../../src/editor/canvas/adding';
import { holdsBox } from '../../../src/editor/canvas/geometry';
import { joinNode } from '../../../src/editor/canvas/wiring';
import { provideTools } from '../../../src/editor/node-tools';
import { addSource, sourcesFor } from '../../../src/features/formula/sources';
import { nodeIn, nodesOf, offers, viewOf } from '../../support/canvas-view';
import { graph, node, wire } from '../../support/graphs';

function draggedFrom(type, side, name) {
  const view = viewOf(graph({ other: node(type) }));
  provideTools(view.store, { fields: { formula: () => null }, commands: [] });
  searchForNode(view, [-300, 0], { node: 'other', side, name });
  return view;
}

test.each([
  ['species', 'in', 'steering', { expression: 'vec(0, 0, 0)' }],
  ['power', 'in', 'exponent', { expression: '2' }],
  ['not', 'in', 'value', { expression: 'false' }],
  ['each-neighbour', 'out', 'offset', { expression: 'offset', offset: wire('other') }],
  ['nearest-obstacle', 'out', 'found', { expression: 'found', found: wire('other.found') }],
  ['parameter', 'out', 'value', { expression: 'other', other: wire('other') }],
])('a wire from %s (%s, %s) can end in a new Formula', (type, side, name, inputs) => {
  const view = draggedFrom(type, side, name);
  view.popup.value.find('formula')[0].run();
  expect(nodesOf(view).formula.inputs).toEqual(inputs);
  expect(view.popup.value).toMatchObject({ kind: 'own', id: 'formula' });
  if (side === 'in') expect(nodesOf(view).other.inputs[name]).toEqual(wire('formula'));
  expect(errorsIn(view.store.analysis.value.problems)).toEqual([]);
});

test('no Formula is offered for a wire that carries no values', () => {
  expect(offers(draggedFrom('species', 'in', 'life'))).not.toContain('Formula');
});

test('a node that completion adds is brought into view, with its formula', () => {
  const view = viewOf(graph({ f: { ...node('formula'), position: [40, 40] } }));
  view.select(['f']);
  addSource(
    view.store,
    'f',
    sourcesFor(view.store, 'f').find(({ name }) => name === 'offset'),
  );
  view.showAdded();
  expect(Object.keys(nodesOf(view)).map((id) => holdsBox(view.surface.visible, nodeIn(view, id).box))).toEqual([
    true,
    true,
  ]);
});

test('a value for each neighbour that is dropped on a Species is told to go through a sum', () => {
  const view = viewOf(graph({ each: node('each-neighbour'), birds: node('species') }));
  const { refusal } = joinNode(view, { node: 'each', side: 'out', name: 'offset' }, nodeIn(view, 'birds'));
  expect(refusal).toMatch('Sum or Mean');
});
