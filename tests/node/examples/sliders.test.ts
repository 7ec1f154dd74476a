import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { applyOverrides } from '../../../src/cli/open-graph';
import { annotationsOf } from '../../../src/document/annotations';
import { removeNodes } from '../../../src/document/edits';
import { loadFlock } from '../../../src/runtime';
import { idsWithRole } from '../../../src/sdk/roles';
import { documentOfRun } from '../../../src/study/sweep';
import { graph, node, wire } from '../../support/graphs';
import { changed, changedByType, example, EXAMPLE_NAMES, SMALL } from '../../support/outcomes';

test.each(EXAMPLE_NAMES)('%s has a few named sliders, a note, and a name for each species and twin', (name) => {
  const document = example(name);
  const sliders = idsWithRole(document, library, 'parameter').map((id) => document.nodes[id]);
  expect(sliders.length).toBeGreaterThanOrEqual(2);
  expect(sliders.length).toBeLessThanOrEqual(4);
  for (const { title, inputs: { value = 1, low = 0, high = 10 } = {} } of sliders) {
    expect(title).toMatch(/\w/);
    expect(value >= low && value <= high).toBe(true);
  }
  expect(annotationsOf(document).filter(({ kind, text }) => kind === 'notes' && text.length <= 200)).toHaveLength(1);
  for (const id of idsWithRole(document, library, 'species')) expect(document.nodes[id].title).toMatch(/\w/);
  for (const { nodes } of [document, ...Object.values(document.groups ?? {})]) {
    const names = Object.values(nodes).map(({ type, title }) => title ?? type);
    expect(names).toEqual([...new Set(names)]);
  }
});

async function outcome(document, prepare = () => {}) {
  const flock = await loadFlock(document);
  prepare(flock);
  flock.step(10);
  return { problems: flock.problems, agents: flock.species.map(({ name }) => flock.agents(name)) };
}

const fed = (rule, input) =>
  graph({
    knob: node('parameter', { value: 3 }),
    twice: node('multiply', { a: wire('knob'), b: 2 }),
    near: node('neighbours', { radius: 30 }),
    rule: node(rule, { ...(rule === 'cohesion' && { neighbours: wire('near') }), [input]: wire('knob') }),
    birds: node('species', { count: 60, steering: wire('rule'), maxSpeed: wire('twice') }),
  });
const small = (name) => changedByType(example(name), SMALL);

// prettier-ignore
test.each([
  ['a slider of its own', small('three-rules'), { 'align.weight': 5 }, ['alignment']],
  ['a slider, in a built-in group', small('fish-school'), { 'school.separation': 3 }, ['spacing']],
  ['a shared slider', fed('cohesion', 'weight'), { 'rule.weight': 5 }, []],
  ['a slider, through a sum', fed('cohesion', 'weight'), { 'birds.maxSpeed': 9, 'rule.weight': 5 }, ['knob', 'twice']],
  ['a slider, where a typed value picks other code', removeNodes(fed('flock', 'nearest'), ['twice', 'near']), { 'rule.nearest': 0, 'rule.radius': 60 }, ['knob']],
])('an input that is fed by %s can be set as if it were typed, with no warning', async (_, document, values, unused) => {
  const settings = Object.entries(values).map(([target, value]) => [...target.split('.'), value]);
  const typed = settings.reduce((each, [id, input, value]) => changed(each, { [id]: { [input]: value } }), document);
  const wanted = await outcome(removeNodes(typed, unused));
  expect(wanted.problems).toEqual([]);
  expect(await outcome(document)).not.toEqual(wanted);

  const set = Object.entries(values).map((setting) => setting.join('='));
  const vary = Object.keys(values).map((input) => ({ input }));
  const run = { values: Object.values(values), seed: document.seed ?? 1 };
  expect(await outcome(applyOverrides(document, { set }))).toEqual(wanted);
  expect(await outcome(applyOverrides(document, { set, keepsSliders: true }))).toEqual(wanted);
  expect(await outcome(documentOfRun(document, { vary }, run))).toEqual(wanted);
  // These values take no part in spawning, so a game that sets them at once has the same start.
  if (!('birds.maxSpeed' in values))
    expect(await outcome(document, (flock) => settings.forEach((each) => flock.setInput(...each)))).toEqual(wanted);
});

test('a slider follows what a game or a page sets, and a pinned input stays pinned in a sweep of its slider', async () => {
  const flock = await loadFlock(small('three-rules'));
  flock.setInput('align', 'weight', 5);
  expect(flock.parameters.alignment).toBe(5);
  const set = ['align.weight=5'];
  expect(applyOverrides(example('three-rules'), { set, keepsSliders: true }).nodes.alignment.inputs.value).toBe(5);
  const pinned = applyOverrides(example('two-flocks'), { set });
  const swept = documentOfRun(pinned, { vary: [{ input: 'alignment.value' }] }, { values: [12], seed: 1 });
  expect(swept.nodes.align.inputs.weight).toBe(5);
});
