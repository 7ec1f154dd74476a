import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { withoutAbandonedGroups } from '../../../src/document/grouping';
import { withNewGroup } from '../../../src/editor/canvas/groups';
import { dissolveGroup } from '../../../src/document/ungroup';
import { EditorStore } from '../../../src/editor/store';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';

function after20Steps(document) {
  const simulation = simulate(document);
  simulation.step(20);
  return agentsOf(simulation);
}

test.each([[['apart', 'gather']], [['near', 'align']], [['near', 'apart', 'align', 'gather', 'birds']]])(
  'ungrouping undoes the grouping of %j',
  (ids) => {
    const before = threeRules({ birds: { count: 30 } });
    const { document, id } = withNewGroup(new EditorStore(library, before), new Set(ids));
    const dissolved = dissolveGroup(document, id, document.groups.group, [0, 0]);
    expect(dissolved.ids.toSorted()).toEqual(ids.toSorted());
    expect(withoutAbandonedGroups(document, dissolved.graph)).toEqual(before);
  },
);

const PULL = {
  inputs: [
    { name: 'strength', type: 'float', default: 3 },
    { name: 'more', type: 'vec3', many: true },
  ],
  outputs: [
    { name: 'force', type: 'vec3' },
    { name: 'passed', type: 'vec3' },
  ],
  nodes: {
    in: node('group-input'),
    near: node('neighbours', { radius: 9 }),
    gather: node('cohesion', { neighbours: wire('near'), weight: wire('in') }),
    out: node('group-output', { force: wire('gather'), passed: wire('in.more') }),
  },
};

test.each([{}, { strength: 7 }])(
  'typed values, defaults, namesakes and wires that pass through survive: %j',
  (typed) => {
    const { nodes } = threeRules({ birds: { count: 30, steering: wire('pull', 'gather', 'pull.passed') } });
    const pull = node('group:pull', { ...typed, more: wire('apart') });
    const before = graph({ ...nodes, pull, spare: node('group:pull') }, { groups: { pull: PULL } });
    const after = withoutAbandonedGroups(before, dissolveGroup(before, 'pull', PULL, [0, 0]).graph);
    expect(after.nodes['gather-2'].inputs).toEqual({ neighbours: wire('near-2'), weight: typed.strength ?? 3 });
    expect(after.groups).toEqual({ pull: PULL });
    expect(after20Steps(after)).toEqual(after20Steps(before));
  },
);

test('a typed value that would have to share an input with a wire is refused', () => {
  const { nodes } = threeRules({ birds: { steering: wire('gather', 'pull.passed') } });
  const before = graph({ ...nodes, pull: node('group:pull', { more: [1, 0, 0] }) }, { groups: { pull: PULL } });
  expect(dissolveGroup(before, 'pull', PULL, [0, 0])).toBeUndefined();
});
