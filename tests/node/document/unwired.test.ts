import { expect, test } from 'vitest';
import {
  connect,
  disconnect,
  insertOnWire,
  removeNodes,
  renameInput,
  setInput,
  updateNode,
} from '../../../src/document/edits';
import { copyFragment } from '../../../src/document/fragments';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';

const BIRDS = node('species', { count: 7 });
const TYPED = graph({ few: node('parameter', { value: 3 }), more: node('parameter', { value: 5 }), birds: BIRDS });
const WIRED = parseDocument(serialiseDocument(connect(TYPED, { node: 'few' }, 'birds', 'count', false)));

test.each([
  ['cutting the wire', () => disconnect(WIRED, 'birds', 'count', 0)],
  ['cutting all wires', () => disconnect(WIRED, 'birds', 'count')],
  ['deleting the source', () => removeNodes(WIRED, ['few'])],
  ['copying the node alone', () => copyFragment(WIRED, WIRED, { ids: ['birds'], annotations: [] })],
  [
    'another wire, and cutting that',
    () => removeNodes(connect(WIRED, { node: 'more' }, 'birds', 'count', false), ['more']),
  ],
  [
    'a node on the wire, and deleting that',
    () =>
      removeNodes(insertOnWire(WIRED, { node: 'birds', input: 'count', index: 0 }, { node: 'more' }, 'value'), [
        'more',
      ]),
  ],
])('a typed value outlasts a wire, a save and %s', (_, edit) => {
  expect(edit().nodes.birds).toEqual(BIRDS);
});

test('it counts while the source is muted, and not before', () => {
  expect(agentsOf(simulate(WIRED))).toHaveLength(3);
  expect(agentsOf(simulate(updateNode(WIRED, 'few', { muted: true })))).toHaveLength(7);
});

test('it follows an input that is renamed, and gives way to a new value', () => {
  const renamed = renameInput(WIRED.nodes.birds, 'count', 'many');
  expect(renamed).toEqual({ type: 'species', inputs: { many: wire('few') }, unwired: { many: 7 } });
  expect(setInput(WIRED, 'birds', 'count', 9).nodes.birds).toEqual(node('species', { count: 9 }));
});

test.each([5, null, [1], { count: wire('more') }])(
  'a file that holds %j there opens, and falls back to the default',
  (unwired) => {
    const document = parseDocument(JSON.stringify(updateNode(WIRED, 'birds', { unwired })));
    expect(disconnect(document, 'birds', 'count').nodes.birds.inputs).toBeUndefined();
  },
);
