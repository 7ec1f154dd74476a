import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { addAnnotation, annotationsOf, removeAnnotations, updateAnnotation } from '../../../src/document/annotations';
import * as edits from '../../../src/document/edits';
import { adoptGroups, copyFragment, isFragment, pasteGraph } from '../../../src/document/fragments';
import { changePort } from '../../../src/document/grouping';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { isBuiltInRule, withEditableRule, withNewGroup } from '../../../src/editor/canvas/groups';
import { refusalOf } from '../../../src/editor/canvas/refusal';
import { EditorStore } from '../../../src/editor/store';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';

const storeOf = (document) => new EditorStore(library, document);
const textOf = (store) => serialiseDocument(store.document.value);

function pasted(document, fragment, offset = [0, 0]) {
  const adopted = adoptGroups(document, fragment);
  return pasteGraph(adopted.document, adopted.graph, offset);
}

function deepFreeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

function resultOf(document) {
  const simulation = simulate(document, interpreterBackend);
  expect(simulation.problems).toEqual([]);
  simulation.setPlayer([2, 12, 1], [1, 0, 0]);
  simulation.step(4);
  return agentsOf(simulation);
}

/** It has random numbers in a rule, a spawn region and the terrain, which grouping must not disturb. */
const SCENE = graph({
  near: node('neighbours', { radius: 20 }),
  pull: node('parameter', { value: 3 }),
  apart: node('separation', { neighbours: wire('near'), distance: 15, weight: wire('pull') }),
  gather: node('cohesion', { neighbours: wire('near'), weight: wire('near.count') }),
  roam: node('wander', { weight: wire('pull') }),
  start: node('spawn-sphere'),
  birds: node('species', {
    count: 12,
    movement: 'walk',
    spawn: wire('start'),
    steering: wire('apart', 'roam', 'gather'),
  }),
  peak: node('mountain', { radius: 60 }),
  land: node('terrain', { features: wire('peak'), resolution: 9 }),
});

test('removing nodes cuts the wires that leave them, and no others', () => {
  const { nodes } = edits.removeNodes(threeRules(), ['near', 'align']);
  expect(Object.keys(nodes)).toEqual(['apart', 'gather', 'birds']);
  expect([nodes.gather.inputs, nodes.birds.inputs.steering]).toEqual([{ weight: 1 }, wire('apart', 'gather')]);
});

describe('undo', () => {
  const onGraph = (change) => (store, pick) => store.editGraph((open) => change(open, pick));
  const id = (open, pick) => pick(Object.keys(open.nodes)) ?? 'none';
  const EDITS = [
    onGraph((open, pick) => edits.putNode(open, pick(['a', '__proto__', 'b.c']), node(pick(['add', 'seek', 'new'])))),
    onGraph((open, pick) => edits.removeNodes(open, [id(open, pick)])),
    onGraph((open, pick) => edits.setInput(open, id(open, pick), 'weight', pick([1, 2.5, undefined]))),
    onGraph((open, pick) => edits.connect(open, { node: id(open, pick) }, id(open, pick), 'steering', true)),
    onGraph((open, pick) => edits.disconnect(open, id(open, pick), 'steering', 0)),
    onGraph((open, pick) =>
      edits.insertOnWire(open, { node: 'birds', input: 'steering', index: 1 }, { node: id(open, pick) }, 'a'),
    ),
    onGraph((open, pick) => edits.updateNode(open, id(open, pick), { muted: pick([true, undefined]) })),
    onGraph((open, pick) =>
      addAnnotation(open, pick(['frames', 'notes']), { text: 'x', position: [0, 0], size: [90, 90] }),
    ),
    onGraph((open) => updateAnnotation(open, { kind: 'notes', index: 0 }, { text: 'y' })),
    onGraph((open) => removeAnnotations(open, annotationsOf(open).slice(0, 1))),
    (store, pick) =>
      store.editGraph((open) => edits.placeNodes(open, new Map([[id(open, pick), [pick([1, 2]), 0]]])), 'drag'),
    (store) => store.endGesture(),
    (store) => store.undo(),
    (store) => store.redo(),
    (store, pick) => (store.trail.value = pick([[], [...store.open.value.trail, id(store.open.value.graph, pick)]])),
    (store, pick) =>
      store.edit(() => withEditableRule(store, [...store.open.value.trail, id(store.open.value.graph, pick)])),
    (store, pick) => {
      const ids = new Set([pick(Object.keys(store.open.value.graph.nodes))]);
      if (store.open.value.isEditable && !ids.has(undefined)) store.edit(() => withNewGroup(store, ids).document);
    },
    (store, pick) =>
      store.edit((document) =>
        pasted(document, copyFragment(document, document, { ids: [id(document, pick)], annotations: [] })),
      ),
  ];

  test('any sequence of edits, undone, gives the original file, and redone gives the edited one', () => {
    const original = serialiseDocument({ ...SCENE, notes: [7, { text: 'kept' }], future: { key: [1] } });
    const step = fc.tuple(fc.nat(EDITS.length - 1), fc.array(fc.nat(99), { minLength: 2, maxLength: 2 }));
    let changed = 0;
    const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
      const store = storeOf(deepFreeze(parseDocument(original)));
      for (const [edit, numbers] of steps) {
        let turn = 0;
        EDITS[edit](store, (options) => options[numbers[turn++] % options.length]);
        deepFreeze(store.document.value);
      }
      const edited = textOf(store);
      changed += +(edited !== original);
      expect(serialiseDocument(parseDocument(edited))).toBe(edited);
      let undone = 0;
      for (; store.canUndo.value; undone++) store.undo();
      expect(textOf(store)).toBe(original);
      while (undone-- > 0) store.redo();
      expect(textOf(store)).toBe(edited);
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
    expect(changed).toBeGreaterThan(150);
  });

  test('the edits of one gesture are one step, until it ends or another begins', () => {
    const store = storeOf(threeRules());
    const set = (radius, gesture) => store.editGraph((open) => edits.setInput(open, 'near', 'radius', radius), gesture);
    set(5, 'drag');
    set(6, 'drag');
    set(7, 'slide');
    store.endGesture();
    set(8, 'slide');
    const radii = [0, 1, 2].map(() => (store.undo(), store.document.value.nodes.near.inputs.radius));
    expect(radii).toEqual([7, 6, 4]);
  });

  test('adding a node analyses the graph again', () => {
    const store = storeOf(threeRules());
    expect(store.analysis.value.problems).toEqual([]);
    store.editGraph((open) => edits.putNode(open, 'new', node('no-such')));
    expect(store.analysis.value.problems).toMatchObject([{ path: ['new'] }]);
  });

  test('moving a node or adding a note does not analyse the graph again, and changing a value does', () => {
    const store = storeOf(threeRules());
    const analysis = store.analysis.value;
    store.editGraph((open) => edits.placeNodes(open, new Map([['near', [5, 5]]])));
    store.editGraph((open) => addAnnotation(open, 'notes', { text: '', position: [0, 0], size: [90, 90] }));
    expect(store.analysis.value).toBe(analysis);
    store.editGraph((open) => edits.setInput(open, 'near', 'radius', -1));
    expect(store.analysis.value.problems).toMatchObject([{ path: ['near'], input: 'radius' }]);
  });
});

describe('groups', () => {
  test('collapsing any nodes, once or twice over, leaves the result unchanged or is refused as a cycle', () => {
    const expected = resultOf(SCENE);
    let collapsed = 0;
    const picks = fc.array(fc.array(fc.nat(99), { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 2 });
    const property = fc.property(picks, (rounds) => {
      const store = storeOf(SCENE);
      for (const numbers of rounds) {
        const all = Object.keys(store.document.value.nodes);
        const { document } = withNewGroup(store, new Set(numbers.map((number) => all[number % all.length])));
        const refusal = refusalOf(store, document);
        if (refusal) {
          expect(refusal).toContain('cycle');
          return;
        }
        store.edit(() => document);
        collapsed++;
      }
      expect(resultOf(parseDocument(textOf(store)))).toEqual(expected);
    });
    fc.assert(property, { seed: 3, numRuns: 50 });
    expect(collapsed).toBeGreaterThan(30);
  });

  test('a group has one port for each output that crosses its edge', () => {
    const { document, id } = withNewGroup(storeOf(threeRules()), new Set(['apart', 'align']));
    expect(document.groups.group.inputs).toEqual([{ name: 'neighbours', type: 'neighbours' }]);
    expect(document.nodes[id].inputs).toEqual({ neighbours: wire('near') });
    expect(document.nodes.birds.inputs.steering).toEqual(
      wire('group.separationForce', 'group.alignmentForce', 'gather'),
    );
  });

  test('a renamed port keeps its wires, and a removed one takes them with it', () => {
    const before = threeRules({ birds: { count: 60 } });
    const { document } = withNewGroup(storeOf(before), new Set(['apart', 'align']));
    const input = { group: 'group', side: 'inputs', name: 'neighbours' };
    const output = { group: 'group', side: 'outputs', name: 'separationForce' };
    const renamed = changePort(changePort(document, input, 'flockmates'), output, 'push');
    expect(renamed.nodes.group.inputs).toEqual({ flockmates: wire('near') });
    expect(renamed.nodes.birds.inputs.steering).toEqual(wire('group.push', 'group.alignmentForce', 'gather'));
    expect(resultOf(renamed)).toEqual(resultOf(before));

    const removed = changePort(changePort(document, input, undefined), output, undefined);
    expect(removed.nodes.birds.inputs.steering).toEqual(wire('group.alignmentForce', 'gather'));
    expect(removed.groups.group.nodes.align.inputs).toEqual({ weight: 2 });
    expect(storeOf(removed).analysis.value.problems).toEqual([]);
  });

  test('two copies of a collapsed Wander do not wander alike', () => {
    const opposed = graph({
      roam: node('wander'),
      back: node('negate', { value: wire('roam') }),
      birds: node('species', { count: 4, steering: wire('back') }),
    });
    const { document } = withNewGroup(storeOf(opposed), new Set(['roam']));
    const twice = edits.connect(
      edits.putNode(document, 'twin', document.nodes.group),
      { node: 'twin' },
      'birds',
      'steering',
      true,
    );
    expect(resultOf(twice)).not.toEqual(resultOf(edits.setInput(twice, 'birds', 'steering', undefined)));
  });

  const forces = [...library.values()].filter(
    (rule) => isBuiltInRule(rule) && Object.values(rule.outputs)[0] === 'vec3',
  );
  test.each(forces.map(({ type }) => type))('Make editable leaves the result of %s unchanged', (type) => {
    const world = { size: [12, 12, 12] };
    const before = graph(
      { rule: node(type), birds: node('species', { count: 30, steering: wire('rule') }) },
      { world },
    );
    const after = parseDocument(serialiseDocument(withEditableRule(storeOf(before), ['rule'])));
    expect(after.nodes.rule.type).toBe(`group:${type}`);
    expect(resultOf(after)).toEqual(resultOf(before));
  });

  test('Make editable inside a built-in rule copies that rule too', () => {
    const before = graph({ rule: node('seek'), birds: node('species', { count: 5, steering: wire('rule') }) });
    const [inner, { type }] = Object.entries(library.get('seek').nodes).find(([, each]) =>
      isBuiltInRule(library.get(each.type)),
    );
    const after = withEditableRule(storeOf(before), ['rule', inner]);
    expect(after.groups.seek.nodes[inner].type).toBe(`group:${type}`);
    expect(resultOf(after)).toEqual(resultOf(before));
  });
});

describe('the clipboard', () => {
  const sample = parseDocument(readFileSync('tests/samples/clipboard-1.json'));

  test('the released format pastes, with its group, frame and note', () => {
    expect(isFragment(sample)).toBe(true);
    const document = pasted(graph({}), sample, [10, 20]);
    expect(isFragment(document)).toBe(false);
    expect(document.frames).toEqual([{ text: 'Drifters', position: [-4, -20], size: [420, 200] }]);
    expect(document.notes).toEqual([{ text: 'They only wander.', position: [10, 200], size: [168, 96] }]);
    const ungrouped = graph({ roam: node('wander'), birds: node('species', { count: 12, steering: wire('roam') }) });
    expect(resultOf(document)).toEqual(resultOf(ungrouped));
  });

  test('a second paste gets new ids and its own wires, and shares the group', () => {
    const document = pasted(pasted(graph({}), sample), sample);
    expect(document.nodes['birds-2'].inputs.steering).toEqual(wire('group-2.force'));
    expect(Object.keys(document.groups)).toEqual(['drift']);
  });

  test('a different group of the same name is not overwritten', () => {
    const mine = { inputs: [], outputs: [], nodes: {} };
    const document = pasted(graph({}, { groups: { drift: mine } }), sample);
    expect(document.groups).toEqual({ drift: mine, 'drift-2': sample.groups.drift });
    expect(document.nodes.group.type).toBe('group:drift-2');
  });

  test('a copy drops the wires from outside, and a duplicate keeps them', () => {
    const document = threeRules();
    const part = { ids: ['gather'], annotations: [] };
    expect(copyFragment(document, document, part).nodes.gather.inputs).toEqual({ weight: 1 });
    const duplicate = copyFragment(document, document, { ...part, keepsIncomingWires: true });
    expect(pasted(document, duplicate).nodes['gather-2'].inputs.neighbours).toEqual(wire('near'));
  });
});

test('frames and notes that cannot be shown are kept', () => {
  const document = graph(
    {},
    { notes: 'a remark', frames: [null, { text: 5, position: 'here', size: [-1, 1], tag: 1 }] },
  );
  expect(annotationsOf(document)).toMatchObject([
    { kind: 'frames', index: 1, text: '', position: [0, 0], size: [72, 40] },
  ]);
  const note = { text: 'new', position: [0, 0], size: [90, 90] };
  expect(addAnnotation(document, 'notes', note).notes).toEqual(['a remark', note]);
  expect(updateAnnotation(document, { kind: 'frames', index: 1 }, { text: 'a' }).frames).toMatchObject([
    null,
    { tag: 1 },
  ]);
});
