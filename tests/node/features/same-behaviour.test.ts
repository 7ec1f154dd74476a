import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { connect, insertOnWire, mapNodes, putNode, removeNodes, rewire, setInput } from '../../../src/document/edits';
import { unusedName, updateNode } from '../../../src/document/edits';
import { isBoundary } from '../../../src/document/fragments';
import { newId, renamePort } from '../../../src/document/grouping';
import { readLesson, withoutLesson } from '../../../src/document/lesson';
import { parseDocument } from '../../../src/document/parse';
import { errorsIn, orElse } from '../../../src/document/problems';
import { dissolveGroup } from '../../../src/document/ungroup';
import { isWire, referencesOf, referenceTo, resolveReference } from '../../../src/document/wires';
import { withEditableRule, withNewGroup } from '../../../src/editor/canvas/groups';
import { EditorStore } from '../../../src/editor/store';
import { surroundingsIn } from '../../../src/features/formula/surroundings';
import { collapseToFormulas } from '../../../src/maths/collapse';
import { expandFormula } from '../../../src/maths/expand';
import { tryGoals } from '../../../src/study/goals';
import { LessonRules } from '../../../src/study/rules';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { longTest } from '../../support/long';
import { changed } from '../../support/outcomes';

const read = (path) => parseDocument(readFileSync(`graphs/lessons/${path}.json`));
const COURSE = readdirSync('graphs/lessons').flatMap((file) => (file.endsWith('.json') ? file.slice(0, -5) : []));
const rulesOf = (start) => new LessonRules(start, readLesson(start));
const storeOf = (document) => new EditorStore(library, document);

function runOf(document) {
  const simulation = simulate(document);
  simulation.step(3);
  const agents = simulation.species.map(({ name }) => JSON.stringify(agentsOf(simulation, name))).sort();
  simulation.dispose();
  return agents.join();
}

/** The editor's own edits, each on a node of the open graph. */
const EDITS = {
  'make editable': (store, id) => store.edit(() => withEditableRule(store, [...store.trail.value, id])),
  group(store, id, pick) {
    const { nodes } = store.open.value.graph;
    const ids = [id, ...Object.keys(nodes).filter((each) => !isBoundary(nodes[each]) && pick([true, false, false]))];
    store.edit(() => withNewGroup(store, new Set(ids)).document);
  },
  ungroup(store, id) {
    const group = store.document.value.groups?.[store.open.value.graph.nodes[id].type.slice('group:'.length)];
    if (group) store.editGraph((open) => dissolveGroup(open, id, group, [0, 0])?.graph ?? open);
  },
  reroute(store, id, pick) {
    const { inputs = {} } = store.open.value.graph.nodes[id];
    const input = pick(Object.keys(inputs).filter((name) => isWire(inputs[name])));
    const dot = newId(store.document.value, 'reroute');
    const end = { node: id, input, index: 0 };
    if (input)
      store.editGraph((open) => insertOnWire(putNode(open, dot, node('reroute')), end, { node: dot }, 'value'));
  },
  promote(store, id, pick) {
    const { inputs = {} } = store.open.value.graph.nodes[id];
    const input = pick(Object.keys(inputs).filter((name) => typeof inputs[name] === 'number'));
    const slider = newId(store.document.value, 'parameter');
    const made = node('parameter', { value: inputs[input] });
    if (input) store.editGraph((open) => connect(putNode(open, slider, made), { node: slider }, id, input, false));
  },
  collapse: (store) =>
    store.editGraph((open) => collapseToFormulas(open, Object.keys(open.nodes), surroundingsIn(store)).graph),
  expand(store) {
    const [id] = Object.entries(store.open.value.graph.nodes).find(([, { type }]) => type === 'formula') ?? [];
    if (id) store.editGraph((open) => expandFormula(open, id, surroundingsIn(store)).graph);
  },
  'duplicate and rewire'(store, id, pick) {
    const copy = newId(store.document.value, id);
    if (store.open.value.graph.nodes[id].type === 'species') return;
    store.editGraph((open) => {
      const redirect = (reference) => {
        const source = resolveReference(open, reference);
        return source.node === id ? referenceTo({ ...source, node: copy }) : reference;
      };
      const rewired = mapNodes(putNode(open, copy, { ...open.nodes[id], inline: undefined }), (each) =>
        rewire(each, redirect),
      );
      // A second Event would report too, which is no longer the same.
      return pick([true, false]) || open.nodes[id].type === 'event' ? removeNodes(rewired, [id]) : rewired;
    });
  },
  rename(store, id, pick) {
    store.editGraph((open) => updateNode(open, id, { title: 'Mine' }));
    const group = store.open.value.graph.nodes[id].type.slice('group:'.length);
    const side = pick(['inputs', 'outputs']);
    const port = pick(store.document.value.groups?.[group]?.[side] ?? []);
    if (port) store.edit((document) => renamePort(document, { group, side, name: port.name }, `${port.name}2`));
  },
};

/** Random edits, at the top level and inside groups. Each is kept only if the run stays the same to the bit. */
function* rearranged(solution, seed, count) {
  let state = seed;
  const pick = (items) =>
    items[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * 7919) % items.length];
  const store = storeOf(solution);
  const run = runOf(solution);
  const done = [];
  for (let tries = 0; done.length < count && tries < count * 8; tries++) {
    const before = store.document.value;
    const groups = Object.keys(before.nodes).filter((id) => before.nodes[id].type.startsWith('group:'));
    store.trail.value = groups.length > 0 && pick([true, false]) ? [pick(groups)] : [];
    const { nodes } = store.open.value.graph;
    const name = pick(Object.keys(EDITS));
    const id = pick(Object.keys(nodes).filter((each) => !isBoundary(nodes[each])));
    orElse(
      () => EDITS[name](store, id, pick),
      () => {},
    );
    const after = store.document.value;
    if (after === before) continue;
    if (
      errorsIn(store.analysis.value.problems).length > 0 ||
      orElse(
        () => runOf(after),
        () => '',
      ) !== run
    )
      store.undo();
    else yield { work: after, done: done.concat(done.push(`${name} ${[...store.trail.value, id].join('/')}`) && []) };
  }
}

function expectNoDifference(name, seed, count) {
  const rules = rulesOf(read(name));
  const solution = withoutLesson(read(`solutions/${name}`));
  const goals = readLesson(read(name)).steps.flatMap(({ goals: all = [] }) => all);
  const onTheGraph = goals
    .filter((goal) => !goal.measure && !goal.event)
    .map((goal) => ({ ...goal, seconds: 0.2, seeds: 1 }));
  const verdicts = (document) => tryGoals(document, onTheGraph).map(({ isMet }) => isMet);
  let last;
  for (last of rearranged(solution, seed, count))
    expect(rules.judge(last.work).ignored, last.done.join(', ')).toEqual([]);
  const { document } = rules.judge(last.work);
  expect(runOf(document) === runOf(solution), last.done.join(', ')).toBe(true);
  expect(verdicts(document), last.done.join(', ')).toEqual(verdicts(solution));

  // With one real fault, Put back takes that and nothing else.
  const cheat = putNode({ ...last.work, seed: 99 }, unusedName(last.work.nodes, 'away'), node('seek'));
  expect(rules.judge(cheat).ignored).toEqual(['changed the seed', 'added Seek']);
  expect(rules.putBack(cheat).document).toEqual(last.work);
}

test.each(COURSE.filter((name) => /^(1|5|6|8|9)-/.test(name)))(
  'edits that leave the run alone leave the verdict on %s alone',
  (name) => expectNoDifference(name, 1, 5),
);

for (const name of COURSE)
  longTest(`many such edits leave the verdict on ${name} alone`, () => {
    for (let seed = 2; seed < 8; seed++) expectNoDifference(name, seed * 7717, 8);
  });

describe('a lesson that offers Separation and fixes the view', () => {
  const start = graph(
    { near: node('neighbours', { radius: 9 }), birds: node('species', { count: 40 }) },
    { lesson: { palette: ['separation'], fixed: ['near'], steps: [{ goals: [{ uses: 'separation' }] }] } },
  );
  const rules = rulesOf(start);
  const steered = (document, ...sources) => setInput(document, 'birds', 'steering', wire(...sources));
  const withRule = (type, inputs) =>
    steered(putNode(withoutLesson(start), 'rule', node(type, { neighbours: wire('near'), ...inputs })), 'rule');
  const solution = withRule('separation', { distance: 6, weight: 11 });
  const editable = (document) => withEditableRule(storeOf(document), ['rule']);
  const inside = (document, name, change) => ({
    ...document,
    groups: { ...document.groups, [name]: change(document.groups[name]) },
  });
  const loose = (document) =>
    dissolveGroup({ ...document, groups: undefined }, 'rule', Object.values(document.groups)[0], [0, 0]).graph;
  const asFormula = (document) =>
    collapseToFormulas(document, Object.keys(document.nodes), surroundingsIn(storeOf(document))).graph;

  test.each([
    ['made editable', editable(solution)],
    ['ungrouped', loose(editable(solution))],
    ['collapsed to a formula', asFormula(loose(editable(solution)))],
  ])('passes it %s', (_, work) => {
    const { document, ignored } = rules.judge(work);
    expect(ignored).toEqual([]);
    expect(runOf(document)).toBe(runOf(solution));
    expect(tryGoals(document, [{ uses: 'separation' }])[0].isMet).toBe(true);
  });

  test('counts a copy that was changed inside as the rule, and Put back gives the rule with its values', () => {
    const work = inside(editable(solution), 'separation', (group) => setInput(group, 'scale', 'a', wire('mean')));
    expect(rules.judge(work).ignored).toEqual(['changed the inside of Separation']);
    expect(runOf(rules.judge(work).document)).toBe(runOf(solution));
    expect(rules.putBack(work).document).toEqual(solution);
  });

  const idle = runOf(start);
  const wider = putNode(solution, 'wide', node('neighbours', { radius: 20 }));
  const tapped = loose(editable(solution));
  test.each([
    ['another rule made editable', editable(withRule('cohesion')), 'added Cohesion', idle],
    ['another rule ungrouped', loose(editable(withRule('cohesion'))), 'added Mean', idle],
    ['another rule as a formula', asFormula(loose(editable(withRule('alignment')))), 'added Formula', idle],
    [
      'a wire from inside the rule',
      steered(tapped, ...referencesOf(tapped.nodes.birds.inputs.steering), 'mean'),
      'added Mean',
      runOf(solution),
    ],
    ['a duplicate with another value', setInput(wider, 'rule', 'neighbours', wire('wide')), 'added Neighbours'],
    [
      'a slider with another value',
      changed(putNode(solution, 'far', node('parameter', { value: 20 })), { near: { radius: wire('far') } }),
      'changed near.radius',
      runOf(solution),
    ],
    [
      'a change hidden in a group',
      withNewGroup(storeOf(changed(solution, { birds: { count: 2 } })), new Set(['birds', 'near'])).document,
      'changed birds.count',
      runOf(solution),
    ],
  ])('does not count %s', (_, work, note, run) => {
    const { document, ignored } = rules.judge(work);
    expect(ignored).toContain(note);
    const mended = rules.putBack(work).document;
    expect(rules.judge(mended).ignored).toEqual([]);
    expect(runOf(mended) === runOf(document)).toBe(true);
    if (run) expect(runOf(document) === run).toBe(true);
    for (const group of Object.values(mended.groups ?? {}))
      expect(Object.values(group.nodes).every(isBoundary)).toBe(false);
    if (note.startsWith('changed')) expect(Object.keys(mended.nodes)).toEqual(Object.keys(work.nodes));
  });

  test('Put back says when a fixed wire makes it open a group out', () => {
    const wired = changed(putNode(start, 'far', node('parameter', { value: 9 })), { near: { radius: wire('far') } });
    const strict = rulesOf(wired);
    const cut = changed(withoutLesson(wired), { near: { radius: 20 } });
    const mended = strict.putBack(withNewGroup(storeOf(cut), new Set(['near'])).document);
    expect(mended).toMatchObject({ isOpenedOut: true, document: { nodes: { near: wired.nodes.near } } });
    expect(strict.putBack(cut)).toMatchObject({ isOpenedOut: false, document: { nodes: wired.nodes } });
  });

  test('a duplicate of a group stands in for the fixed node inside it', () => {
    const { document, id } = withNewGroup(storeOf(solution), new Set(['near']));
    const judged = rules.judge(updateNode(document, id, { inline: undefined }));
    expect([judged.ignored, runOf(judged.document) === runOf(solution)]).toEqual([[], true]);
  });

  test('Put back leaves no empty group', () => {
    const work = withNewGroup(storeOf(withRule('cohesion')), new Set(['rule'])).document;
    expect(rules.putBack(work).document).toEqual(withoutLesson(start));
  });
});

describe('inside groups', () => {
  const pull = {
    inputs: [],
    outputs: [{ name: 'force', type: 'vec3' }],
    nodes: {
      self: node('self'),
      home: node('formula', { expression: '-p / 2', p: wire('self.position') }),
      both: node('formula', { expression: 'f - v * 3', f: wire('home'), v: wire('self.velocity') }),
      out: node('group-output', { force: wire('both') }),
    },
  };
  const start = graph(
    {
      near: node('neighbours', { radius: 9 }),
      align: node('alignment', { neighbours: wire('near') }),
      pull: node('group:pull'),
      birds: node('species', { count: 10, steering: wire('pull', 'align') }),
    },
    { groups: { pull }, lesson: { palette: [], fixed: ['pull', 'near'], steps: [{}] } },
  );
  const rules = rulesOf(start);
  const opened = (document, id) => {
    const store = storeOf(withoutLesson(document));
    store.trail.value = [id];
    return store;
  };

  test('a fixed group’s formulas may be expanded, and not changed', () => {
    const store = opened(start, 'pull');
    for (const _ of ['home', 'both']) {
      EDITS.expand(store);
      const work = store.document.value;
      expect(work.groups.pull).not.toEqual(pull);
      expect(rules.judge(work).ignored).toEqual([]);
      const other = JSON.parse(JSON.stringify(work).replace('"b":2', '"b":4'));
      expect(rules.judge(other).ignored).toEqual(['changed the group "pull"']);
    }
  });

  test.each(['near', 'near align', 'pull'])('a fixed node may be duplicated twice, in a group of %s', (ids) => {
    const [fixed] = ids.split(' ');
    for (const removes of [
      [true, true],
      [true, false],
      [false, true],
      [false, false],
    ])
      for (const isCopyCopied of [true, false]) {
        const { document, id } = withNewGroup(storeOf(withoutLesson(start)), new Set(ids.split(' ')));
        const store = opened(document, id);
        let source = fixed;
        for (const isRemoved of removes) {
          const copy = newId(store.document.value, source);
          EDITS['duplicate and rewire'](store, source, () => isRemoved);
          if (isCopyCopied || isRemoved) source = copy;
        }
        const judged = rules.judge(store.document.value);
        expect(judged.ignored, JSON.stringify({ removes, isCopyCopied })).toEqual([]);
        expect(runOf(judged.document) === runOf(start)).toBe(true);
      }
  });
});
