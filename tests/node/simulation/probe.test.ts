import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { wireText } from '../../../src/features/probe/wording';
import { parseDocument } from '../../../src/document/parse';
import { measure } from '../../../src/simulation/measures';
import { Probe } from '../../../src/simulation/probe/probe';
import { RunHistory } from '../../../src/features/rewind/history';
import { agentsOf, distance, graph, length, minus, node, simulate, threeRules, wire } from '../../support/graphs';

const near = (vector) => vector.map((value) => expect.closeTo(value, 4));
const total = (...vectors) => [0, 1, 2].map((axis) => vectors.reduce((sum, vector) => sum + vector[axis], 0));

function ask(simulation, id, focus, index = 0) {
  const tables = simulation.species.map((_, at) => simulation.table(at));
  return new Probe(simulation, index, focus).ask(id)(tables);
}

/** The first sees the next two, one of them across the edge. The fourth is behind it, and the fifth too far. */
const FIVE = [
  { p: [29, 10, 0], v: [2, 0, 0] },
  { p: [29, 10, 1], v: [0, 0, 4] },
  { p: [-28, 10, 0], v: [2, 2, 0] },
  { p: [27, 10, 0], v: [9, 9, 9] },
  { p: [29, 15, 0], v: [9, 9, 9] },
];
const five = (changes = {}) =>
  simulate(threeRules({ near: { viewAngle: 270 }, ...changes }), undefined, { birds: FIVE });

test("each rule's force and each wire is what the contract's formulas give", () => {
  const { rules, sights, outputs, inputs } = ask(five(), 0, { open: ['apart'], selected: ['gather'] });
  expect([...rules.values()]).toEqual([near([0, 0, -6]), near([-2, 2, 4]), near([1.5, 0, 0.5])]);
  expect(sights).toEqual([
    { radius: 4, angle: 270, count: 2, offsets: expect.arrayContaining([near([0, 0, 1]), near([3, 0, 0])]) },
  ]);
  expect(outputs.get('apart.neighbours')).toEqual({ kind: 'neighbours', count: 2 });
  expect(outputs.get('apart/each.distance')).toMatchObject({ count: 2, least: 1, most: 3 });
  expect(outputs.get('apart/close.result')).toMatchObject({ type: 'bool', count: 2, sum: 1 });
  expect(outputs.get('apart#out.force').value).toEqual(near([0, 0, -6]));
  expect(inputs.get('gather/scale.a').value).toEqual(near([1.5, 0, 0.5]));
});

test('a tag gives the range of a value per neighbour', () => {
  const { outputs } = ask(five(), 0, { open: ['apart'], selected: undefined });
  expect(wireText(outputs.get('apart/each.offset'))).toBe('1 to 3 long');
});

test('what maxForce and the speed limits take away is shown apart', () => {
  const asked = [-0.5, 2, -1.5];
  const cut = ask(five({ birds: { maxForce: length(asked) / 4 } }), 0).balance;
  expect(cut).toMatchObject({ sum: near(asked), speedLimit: [0, 0, 0], others: [0, 0, 0] });
  expect(cut.forceLimit).toEqual(near(asked.map((part) => -0.75 * part)));

  const slowed = ask(five({ birds: { maxSpeed: 1, mass: 2 } }), 0).balance;
  expect(slowed).toMatchObject({ forceLimit: [0, 0, 0], others: [0, 0, 0] });
  // From about 2 m/s to 1 m/s in 0.02 s.
  expect(length(slowed.speedLimit)).toBeCloseTo((2 * (Math.hypot(1.995, 0.02, 0.015) - 1)) / 0.02, 2);
});

const example = (name) => parseDocument(readFileSync(`graphs/${name}.json`, 'utf8'));

test.each(['three-rules', 'five-animals', 'sheep-and-dog', 'dam-break', 'couzin'])(
  'the arrows add up to the step that the agent really takes: %s',
  (name) => {
    const simulation = simulate(example(name));
    simulation.step(10);
    const findings = simulation.species.map((_, index) => ask(simulation, 0, undefined, index));
    simulation.step();
    findings.forEach(({ rules, balance, velocity, mass }, index) => {
      const { forceLimit, speedLimit, others } = balance;
      const force = total(...rules.values(), forceLimit, speedLimit, others);
      const change = minus(agentsOf(simulation, simulation.species[index].name)[0].v, velocity);
      const predicted = force.map((part) => (part * simulation.settings.timeStep) / mass);
      expect(distance(predicted, change)).toBeLessThan(1e-4);
      expect(length(total(...rules.values()))).toBeGreaterThan(0);
      // Only motion rules and edges are left to the remainder, so it cannot hide a wrong arrow.
      if (name === 'three-rules' || name === 'five-animals') expect(others).toEqual([0, 0, 0]);
    });
  },
);

test("a Weighted Sum and a Flock are taken apart, and only this species' wires and loose ones have values", () => {
  const nodes = {
    fall: node('gravity', { acceleration: [0, -3, 0] }),
    flock: node('flock'),
    half: node('weighted-sum', { forces: wire('fall', 'flock'), weight: 0.5 }),
    birds: node('species', { count: 3, steering: wire('half') }),
    other: node('wander'),
    hawks: node('species', { count: 1, steering: wire('other') }),
    self: node('self'),
    loose: node('age'),
    kept: node('memory', { start: 4 }),
  };
  const simulation = simulate(graph(nodes));
  const { rules, outputs } = ask(simulation, 2);
  expect(rules.size).toBe(6);
  expect([...rules.values()][0]).toEqual(near([0, -1.5, 0]));
  expect(outputs.get('self.id').value).toBe(2);
  expect(outputs.get('kept.value').value).toBe(4);
  expect([...outputs.keys()].filter((key) => /^(other|loose)/.test(key))).toEqual([]);
  expect(ask(simulation, 3)).toBeUndefined();
});

test('a Plot node reports a wired value for the species that it steers', () => {
  const rules = threeRules({ near: { viewAngle: 270 } });
  const nodes = {
    ...rules.nodes,
    hawks: node('species'),
    self: node('self'),
    seen: node('plot', { value: wire('near.count'), name: 'seen', summary: 'largest' }),
    pace: node('plot', { value: wire('self.velocity'), name: 'speed' }),
  };
  const simulation = simulate(graph(nodes), undefined, {
    birds: FIVE.slice(0, 3),
    hawks: [{ p: [0, 1, 0], v: [3, 4, 0] }],
  });
  const plots = (index) => measure(simulation, index, ['seen', 'speed 2']);
  expect(plots(0)).toEqual({ seen: NaN, 'speed 2': NaN });
  simulation.step();
  expect(plots(0)).toEqual({ seen: 2, 'speed 2': expect.closeTo((2 + 4 + Math.sqrt(8)) / 3, 5) });
  expect(plots(1)).toEqual({ 'speed 2': 5 });
});

test('a rewind gives back each step exactly, across an edit and a moving player, in bounded memory', () => {
  const version = (weight) => {
    const { nodes } = threeRules({ gather: { weight }, birds: { count: 40, steering: wire('gather', 'shy') } });
    return graph({ ...nodes, shy: node('player-flee', { radius: 30 }) });
  };
  const simulation = simulate(version(1));
  const budget = 40 * 48 * 3;
  const history = new RunHistory(budget);
  const past = [];
  for (let step = 0; step < 220; step++) {
    if (step === 170) simulation.update(version(9));
    simulation.setPlayer([step / 10, 15, 0]);
    past.push(agentsOf(simulation));
    history.record(simulation);
    simulation.step();
    expect(history.bytes).toBeLessThanOrEqual(budget);
  }
  past.push(agentsOf(simulation));
  expect(history.spanOf(simulation)).toEqual({ first: 100, last: 220 });
  for (const step of [219, 180, 150, 101, 220, 0]) {
    history.seek(simulation, step);
    expect(simulation.steps).toBe(Math.max(step, 100));
    expect(agentsOf(simulation)).toEqual(past[simulation.steps]);
  }
  expect(simulation.document.nodes.gather.inputs.weight).toBe(9);
  history.record(simulation);
  simulation.step();
  expect(history.spanOf(simulation)).toEqual({ first: 100, last: 101 });
});

test('a rewind across a drag replays it on the coarse ground that it had', () => {
  const version = (height) =>
    graph({
      peak: node('mountain', { height }),
      land: node('terrain', { features: wire('peak'), resolution: 131 }),
      sheep: node('species', { count: 20 }),
    });
  const simulation = simulate(version(10));
  const history = new RunHistory(20_000);
  for (let step = 0; step < 4; step++) {
    simulation.update(version(11 + step), { draft: true });
    history.record(simulation);
    simulation.step();
  }
  simulation.update(simulation.document);
  const grounds = [];
  const step = simulation.step.bind(simulation);
  simulation.step = () => (grounds.push(simulation.ground.resolution), step());
  history.seek(simulation, 3);
  expect([...grounds, simulation.ground.resolution]).toEqual([97, 97, 97, 131]);
});
