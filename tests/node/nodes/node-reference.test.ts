import { format } from 'oxfmt';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { readLiteral } from '../../../src/compiler/literals';
import { graph, node, simulate } from '../../support/graphs';
import added from '../../samples/added-nodes.json';
import released from '../../samples/released-nodes.json';
import { nodeReference } from '../../support/node-reference';

test('docs/nodes.md is current', async () => {
  const { code } = await format('nodes.md', nodeReference(library));
  await expect(code).toMatchFileSnapshot('../../../docs/nodes.md');
});

test('every node has a title of its own, help and keywords', () => {
  const all = [...library.values()];
  expect(new Set(all.map(({ title }) => title)).size).toBe(all.length);
  expect(all.filter(({ help, keywords }) => !help.endsWith('.') || !keywords?.length).map(({ type }) => type)).toEqual(
    [],
  );
});

test('every node can be dropped into an empty graph with no problem', () => {
  for (const type of library.keys()) expect(simulate(graph({ added: node(type) })).problems, type).toEqual([]);
});

test('the presets of a node are valid, and all set the same inputs', () => {
  const withPresets = [...library.values()].filter(({ presets }) => presets);
  expect(withPresets.map(({ type }) => type)).toEqual(expect.arrayContaining(['flock', 'species']));
  for (const { inputs, presets } of withPresets) {
    for (const values of Object.values(presets)) {
      expect(Object.keys(values)).toEqual(Object.keys(Object.values(presets)[0]));
      for (const [name, value] of Object.entries(values)) expect(readLiteral(inputs[name], value, {})).toEqual(value);
    }
  }
});

test('released nodes keep their inputs, defaults, choices and outputs, since saved files rely on them', () => {
  for (const [type, { defaults = {}, choices, outputs = [] }] of [released, added].flatMap(Object.entries)) {
    const { inputs, outputs: present } = library.get(type);
    for (const [name, value] of Object.entries(defaults))
      expect(inputs[name].default ?? null, `${type}.${name}`).toEqual(value);
    for (const [name, options] of Object.entries(choices ?? {}))
      expect(inputs[name].options).toEqual(expect.arrayContaining(options));
    expect(Object.keys(present).slice(0, outputs.length), type).toEqual(outputs);
  }
});
