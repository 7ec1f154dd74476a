import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importAgents } from '../../../src/features/individuals/import-agents';
import { rosterOf, withGiven } from '../../../src/features/individuals/roster';
import { parseDocument } from '../../../src/document/parse';
import { GraphError } from '../../../src/document/problems';
import { serialiseDocument } from '../../../src/document/serialise';
import { agentsOf, distance, graph, length, node, simulate, wire } from '../../support/graphs';
import { after, FLAT, mean } from '../../support/outcomes';

const crowd = (individuals, people = {}) =>
  graph(
    {
      start: node('spawn-grid', { corner: [0, 0, 0], spacing: [9, 0, 9], across: 1, speed: 0 }),
      walk: node('least-effort', { goal: [1e4, 0, 0], sway: 0 }),
      ...(individuals && { each: node('individuals', individuals) }),
      people: node('species', {
        steering: wire('walk'),
        spawn: wire('start'),
        ...(individuals && { individuals: wire('each') }),
        count: 9,
        size: 1.75,
        maxSpeed: 2,
        colour: '#0000ff',
        ...people,
      }),
    },
    { ...FLAT, timeStep: 0.1 },
  );
function stylesOf(simulation) {
  const { ids, styles } = simulation.poses(0);
  return Array.from(ids, (_, agent) => ({
    colour: [...styles.subarray(agent * 4, agent * 4 + 3)],
    scale: styles[agent * 4 + 3],
  }));
}

test('an agent keeps to its own start, goal, speeds, size and colour, and the others to the usual ones', () => {
  const roster = {
    1: { start: [-5, 0, -50], goal: [-5, 0, -60], size: 3.5, colour: '#ff0000' },
    4: { speed: 3, maxSpeed: 4 },
    5: { speed: 3 },
    8: { maxSpeed: 0.5 },
    77: { speed: 0 },
  };
  const simulation = simulate(crowd({ roster }));
  expect(agentsOf(simulation)[1].p).toEqual([-5, 0, -50]);
  const agents = after(simulation, 15, 'people');
  expect(distance(agents[1].p, [-5, 0, -60])).toBeLessThan(0.01);
  expect(agents.map(({ v }) => +length(v).toFixed(2))).toEqual([1.33, 0, 1.33, 1.33, 3, 2, 1.33, 1.33, 0.5]);
  expect(stylesOf(simulation).slice(0, 2)).toEqual([
    { colour: [0, 0, 1], scale: 1 },
    { colour: [1, 0, 0], scale: 2 },
  ]);
  expect(simulation.events()).toMatchObject([{ name: 'arrived', count: 1 }]);
  expect(simulation.update(withGiven(crowd({ roster }), { species: 'people', id: 0 }, 'speed', 1)).compiled).toBe(
    false,
  );
});

test.each([
  ['grid-planner', 'walk'],
  ['roadmap', 'plan'],
])('%s leads an agent round a wall to its own goal, at its own speed', (type, steering) => {
  const roster = { 0: { start: [0, 0, 0] }, 1: { start: [2, 0, 0], goal: [10, 0, 0], speed: 0.8 } };
  const { nodes } = crowd({ roster }, { count: 2, steering: wire(steering) });
  const planned = {
    cup: node('wall', { line: [[1, -4], [5, -4], [5, 4], [1, 4]] }), // prettier-ignore
    home: node('goal', { position: [-10, 0, 0] }),
    plan: node(type, { goals: wire('home'), obstacles: wire('cup'), speed: 1.33 }),
    walk: node('least-effort', { goal: wire('plan.waypoint'), obstacles: wire('cup') }),
  };
  const world = { dimensions: 2, size: [30, 4, 30], edges: 'open' };
  const simulation = simulate(graph({ ...nodes, ...planned }, { world, timeStep: 0.1 }));
  const frames = Array.from({ length: 45 }, () => after(simulation, 1, 'people'));
  expect(Math.max(...frames.map(([, { v }]) => length(v)))).toBeCloseTo(0.8, 1);
  expect(distance(frames.at(-1)[1].p, [10, 0, 0])).toBeLessThan(0.1);
  expect(frames.at(-1)[0].p[0]).toBeLessThan(-7);
});

test('random sizes and speeds have the spread that was asked for', () => {
  const simulation = simulate(crowd({ sizeSpread: 0.1, speedSpread: 0.2 }, { count: 900 }));
  const speeds = after(simulation, 0.1, 'people').map(({ v }) => length(v) / 1.33);
  const deviation = (values) => Math.sqrt(mean(values.map((value) => (value - 1) ** 2)));
  expect(deviation(speeds)).toBeCloseTo(0.2, 1.6);
  expect(deviation(stylesOf(simulation).map(({ scale }) => scale))).toBeCloseTo(0.1, 1.9);
});

test('an edit to one agent adds the node once, is one line of the file, and leaves another species alone', () => {
  const agent = { species: 'people', id: 3 };
  const first = withGiven(crowd(), agent, 'size', 2);
  const [before, changed] = [first, withGiven(first, agent, 'size', 1.5)].map((it) =>
    serialiseDocument(it).split('\n'),
  );
  expect(changed.filter((line, at) => line !== before[at]).map((line) => line.trim())).toEqual(['"size": 1.5']);
  expect(rosterOf(parseDocument(serialiseDocument(first)), 'people')).toEqual({ 3: { size: 2 } });
  expect(withGiven(first, agent, 'size', undefined).nodes.individuals).toEqual({ type: 'individuals' });

  const shared = { ...first, nodes: { ...first.nodes, others: first.nodes.people } };
  const parted = withGiven(shared, agent, 'size', 1);
  expect(['people', 'others'].map((name) => rosterOf(parted, name)[3].size)).toEqual([1, 2]);
});

test.each([
  [{ 3: { sise: 2 } }, /Agent 3 has no value "sise".*"size"/],
  [{ 3: { size: -1 } }, /Agent 3, size: .*at least/],
  [{ first: {} }, /An id is a whole number/],
  [[1], /values by id/],
])('a bad roster %j is refused by name', (roster, message) => {
  expect(() => simulate(crowd({ roster }))).toThrow(message);
});

test('a CSV becomes the agents of the graph, however a spreadsheet saved it', () => {
  const clean = 'id,x,z,goalX,goalZ,size,maxSpeed,colour\n20,1.5,2,-3,4,1.6,,#f00\n10,0,0,,,,0.7,\n';
  const saved =
    '\uFEFFMy walkers\r\nID;X;Z;Goal X;goal_z;Size;Top speed;Color;Name\r\n20;1,5;2;-3;4;1,6;;FF0000;Ann\r\n\r\n10;0;0;;;;0,7;;Bo\r\n';
  const { document, warnings } = importAgents(crowd(), saved);
  expect(document).toEqual(importAgents(crowd(), clean).document);
  expect(warnings).toEqual([expect.stringContaining('"name"'), expect.stringContaining('numbered again')]);
  expect(rosterOf(document, 'people')).toEqual({
    0: { start: [0, 0, 0], velocity: [0, 0, 0], maxSpeed: 0.7 },
    1: { start: [1.5, 0, 2], velocity: [0, 0, 0], goal: [-3, 0, 4], size: 1.6, colour: '#ff0000' },
  });
  expect(agentsOf(simulate(document)).map(({ p }) => p[0])).toEqual([0, 1.5]);
  expect(() => importAgents(crowd(), 'x,z,goalX\n1,2,3')).toThrow(/both goalX and goalZ/);
  expect(() => importAgents(crowd(), 'x,z,colour\n1,2,teal')).toThrow(/Row 2: "teal"/);
});

test('any CSV is either refused or gives a graph that runs', () => {
  const cell = fc.constantFrom('', '0', '-1', '2.5', '0.001', '1e30', '#abc', 'x');
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 5 }), { maxLength: 2 });
  const property = fc.property(rows, (cells) => {
    let imported;
    try {
      imported = importAgents(crowd(), ['x,z,size,speed,colour', ...cells].join('\n'));
    } catch (error) {
      return error instanceof GraphError;
    }
    return simulate(imported.document).species[0].count === imported.count;
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
