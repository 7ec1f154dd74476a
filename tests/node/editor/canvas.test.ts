import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { layoutOfNode } from '../../../src/editor/canvas/shape';
import { formatValue, slide } from '../../../src/editor/canvas/values';
import { readTyped } from '../../../src/editor/panels/fields/typed-number';
import { searchNodes } from '../../../src/editor/search';
import { node, wire } from '../../support/graphs';

test.each([
  ['cohesion', 'cohesion'],
  ['sep', 'separation'],
  ['seperation', 'separation'],
  ['neighbors', 'neighbours'],
  ['average', 'mean'],
  ['+', 'add'],
  ['flee player', 'player-flee'],
  ['  MOUNTAIN ', 'mountain'],
])('a search for "%s" finds %s first', (query, type) => {
  expect(searchNodes(query, library.values())[0].type).toBe(type);
});

test('a search for nonsense finds nothing', () => {
  expect(searchNodes('zzqx', library.values())).toEqual([]);
});

const FLOAT = { type: 'float', unit: 'm', min: 0 };
const VECTOR = { type: 'vec3' };

test.each([
  [FLOAT, '2,5', 2.5],
  [FLOAT, ' 2.5 m', 2.5],
  [FLOAT, '1,250', 1.25],
  [{ type: 'float', integer: true }, '10,000', 10000],
  [{ type: 'float', integer: true }, '10.000', 10000],
  [FLOAT, '10.000', 10],
  [FLOAT, '1 500,5 m', 1500.5],
  [{ type: 'number' }, '1, 2, 3', [1, 2, 3]],
  [VECTOR, '1,2,3', [1, 2, 3]],
  [VECTOR, '1,5; -2; 0,25', [1.5, -2, 0.25]],
  [VECTOR, '[1 2 3]', [1, 2, 3]],
])('%j reads "%s"', (spec, typed, value) => {
  expect(readTyped(spec, typed, undefined)).toEqual(value);
});

test('one number replaces one axis of a vector', () => {
  expect(readTyped(VECTOR, '0,5', [1, 2, 3], 1)).toEqual([1, 0.5, 3]);
});

test.each([
  ['', 'a number'],
  ['2+2', 'a number'],
  ['1,2,3', 'a number'],
  ['1e999', 'a number'],
  ['-1', 'at least 0'],
])('"%s" is refused', (typed, reason) => {
  expect(() => readTyped(FLOAT, typed, 1)).toThrow(reason);
});

test('a slider gives round numbers within its range, and keeps a start from beyond it', () => {
  const spec = { type: 'float', range: [0, 10] };
  expect([80, 1000, -1000].map((pixels) => slide(spec, 0.1, pixels, false))).toEqual([5.1, 10, 0]);
  expect(slide(spec, 50, -16, false)).toBe(49);
  expect(slide({ ...spec, unit: 'm' }, 400, 16, false)).toBe(480);
  expect(slide({ ...spec, integer: true }, 1, 19, false)).toBe(2);
});

test('a value is shown short, and a small one is not shown as zero', () => {
  expect([0.1 + 0.2, 1e-6, 4194304].map((value) => formatValue(value))).toEqual(['0.3', '0.000001', '4194304']);
});

test('a node always shows every input that is wired, set or at fault', () => {
  const birds = node('species', { mass: 2, tint: wire('x') });
  const shown = (given) => layoutOfNode(birds, library.get('species'), given).inputs.map(({ name }) => name);
  expect(shown()).toEqual(expect.arrayContaining(['steering', 'count', 'mass', 'tint']));
  expect(shown()).not.toContain('maxForce');
  expect(shown({ problems: [{ severity: 'error', input: 'maxForce', message: '' }] })).toContain('maxForce');
  expect(shown({ showsAll: true })).toEqual(Object.keys(library.get('species').inputs));
});
