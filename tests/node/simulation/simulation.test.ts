import { expect, test } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { putNode, setInput } from '../../../src/document/edits';
import { StepClock } from '../../../src/simulation/clock';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';

const after = (document, steps, backend) => {
  const simulation = simulate(document, backend);
  simulation.step(steps);
  return simulation;
};
const wandering = (...steering) =>
  graph({
    roam: node('wander'),
    other: node('wander', { weight: 0 }),
    birds: node('species', { count: 40, steering: wire(...steering) }),
  });

test('one seed shown at 30, 60 and 144 frames a second reaches the same state at the same time', () => {
  const states = [30, 60, 144].map((rate) => {
    const simulation = simulate(threeRules({ birds: { count: 100 } }));
    const clock = new StepClock();
    for (let frame = 0; frame < 12 * rate; frame++) simulation.step(clock.advance(1 / rate, 0.02));
    expect(simulation.steps).toBe(600);
    return agentsOf(simulation);
  });
  expect(states[1]).toEqual(states[0]);
  expect(states[2]).toEqual(states[0]);
});

test('a seed repeats, another differs, and a restart starts again', () => {
  const simulation = after(threeRules(), 20);
  const first = agentsOf(simulation);
  simulation.restart();
  simulation.step(20);
  expect(agentsOf(simulation)).toEqual(first);
  expect(agentsOf(after(threeRules({ seed: 2 }), 20))[0].p).not.toEqual(first[0].p);
});

test.each([
  ['WebAssembly', undefined],
  ['the interpreter', interpreterBackend],
])('on %s a snapshot outlasts later steps, and brings back its agents and its time', (_, backend) => {
  const simulation = after(threeRules({ birds: { count: 20 } }), 5, backend);
  const agents = agentsOf(simulation);
  const snapshot = simulation.snapshot();
  simulation.step(4);
  simulation.restore(snapshot);
  expect([agentsOf(simulation), simulation.steps, simulation.time]).toEqual([agents, 5, expect.closeTo(0.1, 9)]);
});

test('WebAssembly and the interpreter give the same bits over a long run', () => {
  const document = threeRules({ birds: { count: 203 }, world: { size: [24, 12, 24] } });
  const fast = after(document, 300);
  expect(fast.backend.name).toBe('wasm');
  expect(agentsOf(fast)).toEqual(agentsOf(after(document, 300, interpreterBackend)));
});

test('a slider takes effect on the next step, with no compile', () => {
  const simulation = simulate(threeRules(), undefined, { birds: [{ p: [0, 9, 0] }, { p: [6, 9, 0] }] });
  simulation.step();
  expect(agentsOf(simulation)[0].v).toEqual([0, 0, 0]);
  const { executor } = simulation;
  expect(simulation.update(threeRules({ near: { radius: 7 }, gather: { weight: 10 } }))).toMatchObject({
    accepted: true,
    compiled: false,
  });
  simulation.step();
  expect(agentsOf(simulation)[0].v[0]).toBeCloseTo(10 * 6 * 0.02, 5);
  expect(simulation.executor).toBe(executor);
  expect(simulation.compiles).toBe(1);
});

test('moving an obstacle or an outline needs no compile, and rewiring birds bakes no ground', () => {
  let document = putNode(threeRules(), 'land', node('terrain', { features: wire('mesa') }));
  document = putNode(putNode(document, 'mesa', node('plateau')), 'ball', node('sphere'));
  const simulation = simulate(document);
  const { ground } = simulation.scene();
  document = setInput(document, 'birds', 'steering', wire('align'));
  expect(simulation.update(document).compiled).toBe(true);
  expect(simulation.scene().ground).toBe(ground);

  document = setInput(setInput(document, 'ball', 'centre', [1, 2, 3]), 'mesa', 'outline', [
    [-40, -40],
    [40, -40],
    [40, 40],
    [-40, 40],
  ]);
  expect(simulation.update(document).compiled).toBe(false);
  expect(simulation.scene().scenery.find(({ kind }) => kind === 'solid').solid.centre).toEqual([1, 2, 3]);
  expect([ground.table[0], simulation.scene().ground.table[0]]).toEqual([0, 5]);
});

test('rewiring keeps the agents and what they remember', () => {
  const simulation = after(wandering('roam'), 30);
  // A second Wander with no weight moves the first one's memory to other columns.
  expect(simulation.update(wandering('other', 'roam')).compiled).toBe(true);
  simulation.step(30);
  expect(agentsOf(simulation)).toEqual(agentsOf(after(wandering('roam'), 60)));
});

test('a change of count keeps the others', () => {
  const simulation = after(threeRules(), 5);
  const before = agentsOf(simulation);
  simulation.update(threeRules({ birds: { count: 100 } }));
  expect(agentsOf(simulation)).toEqual(before.slice(0, 100));
  simulation.update(threeRules({ birds: { count: 3000 } }));
  expect(agentsOf(simulation).slice(0, 100)).toEqual(before.slice(0, 100));
  simulation.step();
  expect(agentsOf(simulation).map(({ id }) => id)).toEqual([...Array(3000).keys()]);
  expect(simulation.compiles).toBe(1);
});

test('agents that were given as the start are there at once, even with an Emitter', () => {
  const document = graph({ tap: node('emitter'), birds: node('species', { life: wire('tap') }) });
  expect(agentsOf(simulate(document, undefined, { birds: [{ p: [1, 2, 3] }] }))).toEqual([
    { id: 0, p: [1, 2, 3], v: [0, 0, 0] },
  ]);
});

test('a broken graph leaves the last good one running', () => {
  const simulation = after(threeRules(), 5);
  const result = simulation.update(threeRules({ birds: { steering: wire('near') } }));
  expect(result).toMatchObject({ accepted: false, problems: [{ code: 'wrong-type' }] });
  simulation.step(5);
  expect(agentsOf(simulation)).toEqual(agentsOf(after(threeRules(), 10)));
});

test('the limit on agents covers all species together', () => {
  const document = graph({ a: node('species', { count: 4_000_000 }), b: node('species', { count: 200_000 }) });
  expect(() => simulate(document)).toThrow(/"b".*4,200,000.*4,194,304/);
});

test('a number that is not finite is never stored, and its node is named', () => {
  const document = graph({
    me: node('self'),
    big: node('multiply', { a: wire('me.position'), b: 1e30 }),
    overflow: node('multiply', { a: wire('big'), b: 1e30 }),
    later: node('negate', { value: wire('overflow') }),
    birds: node('species', { count: 9, steering: wire('later') }),
  });
  const simulation = after(document, 3);
  expect([...simulation.table(0).floats].every(Number.isFinite)).toBe(true);
  expect(simulation.findNonFinite()).toMatchObject({ code: 'not-finite', path: ['overflow'] });
  expect(after(threeRules(), 3).findNonFinite()).toBeUndefined();
});

test('memory follows the agents, not the size of the world', () => {
  const bytes = (side) =>
    after(
      threeRules({ birds: { count: 20_000 }, world: { size: [side, side, side], edges: 'open' } }),
      1,
    ).memoryBytes();
  expect(bytes(1e6) / 20_000).toBeLessThan(256);
  expect(bytes(1e6)).toBeLessThan(bytes(100) * 1.1);
});

test('solids still stop a walker that also avoids water', () => {
  const document = graph({
    land: node('terrain', { resolution: 9 }),
    wall: node('box', { centre: [6, 0, 0], size: [2, 20, 60] }),
    dodge: node('avoid', { obstacles: wire('wall'), water: 'avoid', lookAhead: 0, margin: 0, weight: 1e-6 }),
    herd: node('species', { movement: 'walk', steering: wire('dodge') }),
  });
  const simulation = simulate(document, undefined, { herd: [{ p: [0, 0, 0], v: [8, 0, 0] }] });
  simulation.step(75);
  expect(agentsOf(simulation)[0].p[0]).toBeCloseTo(4.75);
});
