import { expect, test } from 'vitest';
import { measure } from '../../../src/simulation/measures';
import { graph, node, simulate, wire } from '../../support/graphs';

const world = (edges = 'open') => ({ timeStep: 0.05, world: { dimensions: 2, size: [40, 10, 40], edges } });
const near = (value) => expect.closeTo(value, 3);
/** Two metres apart at 1 m/s, so that they pass any place at one in two seconds. */
const file = (count, z, way = 1) =>
  Array.from({ length: count }, (_, at) => ({ p: [-way * (1.01 + 2 * at), 0, z], v: [way, 0, 0] }));

function measuredAfter(seconds, nodes, start, settings = world()) {
  const simulation = simulate(graph({ east: node('species'), ...nodes }, settings), undefined, start);
  simulation.step(seconds * 20);
  return measure(simulation);
}

test('Flow Across counts those of every species who pass between its ends, by the way that they go', () => {
  const start = { east: [...file(5, 1), ...file(3, 6)], west: file(2, -1, -1) };
  const gates = Object.fromEntries(
    ['either', 'leftwards', 'rightwards'].map((way) => [way, node('flow-across', { name: way, way })]),
  );
  // Seen from above, and facing along z, x is to the left.
  expect(measuredAfter(12, { west: node('species'), ...gates }, start)).toMatchObject({
    'either count': 7,
    'leftwards count': 5,
    'leftwards mean': near(0.5),
    'rightwards count': 2,
  });
});

test('the flow goes on across a wrapping world, whose edge is no crossing', () => {
  const found = measuredAfter(100, { gate: node('flow-across', { over: 20 }) }, { east: file(20, 0) }, world('wrap'));
  expect(found['flow count']).toBe(50);
  expect(found.flow).toBeCloseTo(0.5, 1);
});

test('the count outlives those who were counted', () => {
  const nodes = {
    me: node('self'),
    gone: node('formula', { expression: 'p.x > 1', p: wire('me.position') }),
    life: node('birth-and-death', { death: wire('gone') }),
    east: node('species', { life: wire('life') }),
    gate: node('flow-across'),
  };
  expect(measuredAfter(14, nodes, { east: file(5, 0) })).toMatchObject({
    agents: 0,
    'flow count': 5,
    'flow mean': near(0.5),
  });
});

test('one who dithers on the line is counted once', () => {
  const nodes = {
    clock: node('time'),
    pace: node('formula', {
      expression: 'vec(t < 4.4 ? (t < 1 or mod(t, 0.4) < 0.2 ? 1 : -1) : 1, 0, 0)',
      t: wire('clock'),
    }),
    go: node('set-velocity', { velocity: wire('pace') }),
    east: node('species', { steering: wire('go') }),
    gate: node('flow-across'),
  };
  expect(measuredAfter(8, nodes, { east: [{ p: [-0.9, 0, 0] }] })['flow count']).toBe(1);
});

test('Density In divides by the area of a concave outline, and has no speed while it is empty', () => {
  const outline = [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]; // prettier-ignore
  const east = [[1, 1, 0.1], [3, 1, 0.2], [1, 3, 0.6], [3, 3, 0], [-1, 1, 0]].map(([x, z, v]) => ({ p: [x, 0, z], v: [0, 0, v] })); // prettier-ignore
  const nodes = { room: node('density-in', { outline }) };
  expect(measuredAfter(1, nodes, { east })).toMatchObject({ density: near(3 / 12), 'density speed': near(0.3) });
  expect(measuredAfter(40, nodes, { east })).toMatchObject({ density: 0, 'density speed': NaN });
});

test('an outline that crosses itself gets a warning', () => {
  const outline = [[0, 0], [4, 4], [4, 0], [0, 3]]; // prettier-ignore
  const simulation = simulate(graph({ east: node('species'), room: node('density-in', { outline }) }));
  expect([...simulation.advice(), ...simulation.warningsOfRun()].map(({ message }) => message)).toEqual([
    expect.stringContaining('crosses itself'),
  ]);
});
