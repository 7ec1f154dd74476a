import { describe, expect, test } from 'vitest';
import { renamePort } from '../../../src/document/grouping';
import { readTyped } from '../../../src/editor/panels/fields/typed-number';

test.each([
  ['1,5', false, 1.5],
  [' -0,25 ', false, -0.25],
  ['1,500', false, 1.5],
  ['0,500', false, 0.5],
  ['1 500,5', false, 1500.5],
  ['1.500,5', false, 1500.5],
  ['3.141 592', false, 3.141592],
  ['10,000', true, 10_000],
  ['10.000', true, 10_000],
  ['1 000 000', true, 1_000_000],
])('%j typed where whole is %s means %s', (typed, integer, meant) => {
  expect(readTyped({ type: 'float', integer }, typed)).toBe(meant);
});

test.each([
  ['1,2,3', false, 'a number, not "1,2,3"'],
  ['0,250,250', false, 'a number, not "0,250,250"'],
  ['10²', false, 'a number, not "10²"'],
  ['0,500', true, 'a whole number, not 0.5'],
  ['2,5', true, 'a whole number, not 2.5'],
])('%j typed where whole is %s is refused', (typed, integer, reason) => {
  expect(() => readTyped({ type: 'float', integer }, typed)).toThrow(reason);
});

describe('renaming a port', () => {
  const port = (name) => ({ name, type: 'float' });
  const documentWith = (input, output) => ({
    flockwright: 1,
    nodes: {
      one: { type: 'group:twice', inputs: { [input]: 3 } },
      sum: { type: 'add', inputs: { a: { from: `one.${output}` }, b: { from: ['one'] } } },
    },
    groups: {
      twice: {
        inputs: [port(input), port('spare')],
        outputs: [port(output)],
        nodes: {
          in: { type: 'group-input' },
          sum: { type: 'add', inputs: { a: { from: `in.${input}` }, b: { from: 'in.spare' } } },
          out: { type: 'group-output', inputs: { [output]: { from: 'sum' } } },
        },
      },
      // Its ports have the same names, and must keep them.
      outer: {
        inputs: [port('a')],
        outputs: [port('b')],
        nodes: {
          in: { type: 'group-input' },
          inner: { type: 'group:twice', inputs: { [input]: { from: 'in.a' } } },
          out: { type: 'group-output', inputs: { b: { from: `inner.${output}` } } },
        },
      },
    },
  });

  test('carries its wires and values along, inside the group and at every instance', () => {
    expect(renamePort(documentWith('a', 'b'), { group: 'twice', side: 'inputs', name: 'a' }, 'amount')).toEqual(
      documentWith('amount', 'b'),
    );
    expect(renamePort(documentWith('a', 'b'), { group: 'twice', side: 'outputs', name: 'b' }, 'total')).toEqual(
      documentWith('a', 'total'),
    );
  });

  test('refuses an empty name and a taken one', () => {
    expect(() => renamePort(documentWith('a', 'b'), { group: 'twice', side: 'inputs', name: 'a' }, '')).toThrow(
      'needs a name',
    );
    expect(() => renamePort(documentWith('a', 'b'), { group: 'twice', side: 'inputs', name: 'a' }, 'spare')).toThrow(
      'already a port',
    );
  });
});
