import { signal } from '@preact/signals';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { withEditableRule } from '../../../src/editor/canvas/groups';
import { EditorStore } from '../../../src/editor/store';
import { Rules } from '../../../src/features/probe/rules';
import { graph, node, wire } from '../../support/graphs';

const WEIGHTS = { separation: 7, alignment: 0.3, cohesion: 3.5, wander: 4 };
const START = graph({
  flock: node('flock', WEIGHTS),
  fall: node('gravity'),
  birds: node('species', { steering: wire('flock', 'fall') }),
});

/** Each press is made in a new page, on the text of the file. A link, an autosave and a hand-in hold the same. */
function press(document, ...presses) {
  return presses.reduce((before, each) => {
    const store = new EditorStore(library, parseDocument(serialiseDocument(before)));
    expect(store.analysis.value.problems).toEqual([]);
    const rules = new Rules(store, signal('birds'), signal('dark'));
    const [action, title] = each.split(' ');
    rules[`toggle${action}`](rules.all.value.find((rule) => rule.title === title));
    return store.document.value;
  }, document);
}

test.each([
  ['Mute Cohesion', 'Mute Cohesion'],
  ['Solo Alignment', 'Solo Alignment'],
  ['Solo Gravity', 'Solo Cohesion', 'Solo Cohesion'],
  ['Mute Wander', 'Solo Cohesion', 'Solo Cohesion', 'Mute Wander'],
  ['Mute Gravity', 'Solo Cohesion', 'Solo Cohesion', 'Mute Gravity'],
])('the graph is as it was after %s, %s and so on, with a reload after each', (...presses) => {
  expect(press(START, presses[0])).not.toEqual(START);
  expect(press(START, ...presses)).toEqual(START);
});

test('a muted weight is 0, comes back after Make editable, and survives a damaged note', () => {
  const muted = press(START, 'Mute Cohesion');
  expect(muted.nodes.flock.inputs).toEqual({ ...WEIGHTS, cohesion: 0 });
  const editable = withEditableRule(new EditorStore(library, muted), ['flock']);
  expect(press(editable, 'Mute Cohesion').nodes.flock.inputs).toEqual(WEIGHTS);
  const flock = { ...muted.nodes.flock, silenced: { cohesion: { weight: 'lots' } } };
  expect(press({ ...muted, nodes: { ...muted.nodes, flock } }, 'Mute Cohesion').nodes.flock.inputs.cohesion).toBe(1);
});
