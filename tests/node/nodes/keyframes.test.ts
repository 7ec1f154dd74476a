import { expect, test } from 'vitest';
import { partsAt, withKeyAt, withOtherKind } from '../../../src/features/keyframes/keys';
import { withKeyMoved } from '../../../src/features/timeline/tracks';
import { graph, node, simulate, wire } from '../../support/graphs';
import { probe } from '../../support/outcomes';

/** The node's value at 0.25, 0.5, 0.75, 1 and 1.25 s. */
function quarters(inputs) {
  const read = probe({ track: node('keyframes', { loop: false, ...inputs }) }, 'track');
  read(1);
  return Array.from({ length: 5 }, () => read(16)[0].map((part) => Math.round(part * 1e4) / 1e4 + 0));
}

// By hand: u, 3u² − 2u³, u², 1 − (1 − u)², and a step.
test.each([
  ['linear', [4, 8, 12, 16, 16]],
  ['smooth', [2.5, 8, 13.5, 16, 16]],
  ['ease in', [1, 4, 9, 16, 16]],
  ['ease out', [7, 12, 15, 16, 16]],
  ['hold', [0, 0, 0, 16, 16]],
])('%s, on the node or on a key, and in the plot', (easing, expected) => {
  const keys = [
    [0, 0],
    [1, 16],
  ];
  expect(quarters({ keys, easing }).map(([x]) => x)).toEqual(expected);
  expect(quarters({ keys: keys.with(0, [0, 0, easing]), easing: 'hold' }).map(([x]) => x)).toEqual(expected);
  expect([0.25, 0.5, 0.75, 1, 1.25].flatMap((time) => partsAt(keys, easing, time))).toEqual(expected);
});

test('keys take vectors, in either spelling, and loop', () => {
  const keys = [
    [0, 0],
    [0.5, [2, 4, -6], 'hold'],
    [1, 1, 1, 1],
  ];
  expect(quarters({ keys, loop: true })).toEqual([
    [1, 2, -3],
    [2, 4, -6],
    [2, 4, -6],
    [0, 0, 0],
    [1, 2, -3],
  ]);
  expect(quarters({ keys: [[3, [1, 2, 3]]], loop: true })[0]).toEqual([1, 2, 3]);
});

const pushedBy = (keys) =>
  graph({
    track: node('keyframes', { keys }),
    push: node('multiply', { a: wire('track'), b: [1, 1, 1] }),
    flock: node('species', { count: 1, steering: wire('push') }),
  });

test('an edit from numbers to vectors compiles, and one of values does not', () => {
  const simulation = simulate(pushedBy([[0, 1]]));
  expect(simulation.update(pushedBy([[0, 2, 'smooth']])).compiled).toBe(false);
  expect(simulation.update(pushedBy([[0, [1, 2, 3]]])).compiled).toBe(true);
});

test.each([
  [
    [
      [1, 0],
      [0, 1],
    ],
    'Key 2: Keys run in order of time',
  ],
  [[[0, 0, 'smoth']], 'Did you mean "smooth"'],
  [[[0, [1, 2]]], 'Key 1: This should be a vector'],
  [[], 'a list of keys'],
])('%j is refused', (keys, message) => {
  expect(() => simulate(pushedBy(keys))).toThrow(message);
});

test('a new key lies on the curve, a change of kind keeps times and easings, and a dragged key stops at the next', () => {
  const keys = [
    [0, 0, 'ease in'],
    [2, 8],
    [3, 0],
  ];
  expect(withKeyAt(keys, 'linear', 1)[1]).toEqual([1, 2, 'ease in']);
  expect(withOtherKind(keys)[0]).toEqual([0, [0, 0, 0], 'ease in']);
  expect(withOtherKind(withOtherKind(keys))).toEqual(keys);
  const moved = withKeyMoved(pushedBy(keys), { id: 'track', input: 'keys', keys }, 1, 9);
  expect(moved.nodes.track.inputs.keys).toEqual(keys.with(1, [3, 8]));
});
