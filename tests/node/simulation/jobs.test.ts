import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { defineNode, input, self } from '../../../src/sdk';
import { Simulation } from '../../../src/simulation/simulation';
import { agentsOf, graph, node, startOf, threeRules, wire } from '../../support/graphs';
import { centreOf, changed } from '../../support/outcomes';

/** Steers towards where the flock's middle was at the last census. */
function gathering(censuses = []) {
  const job = {
    name: 'middle',
    *run(_, census, before) {
      yield;
      if (!census) return { table: new Float32Array(4), runs: 0 };
      censuses.push(census);
      const { ids, positions } = census.species[0];
      const middle = centreOf(Array.from(ids, (_id, at) => ({ p: positions.subarray(at * 3) })));
      return { table: Float32Array.of(...middle, 0), runs: before.runs + 1, warning: `Run ${before.runs + 1}.` };
    },
  };
  const definition = defineNode({
    type: 'gather',
    inputs: { weight: input.float(1) },
    outputs: { force: 'vec3' },
    build({ weight }, context) {
      const middle = context.liveJob(job, {}, 0.2);
      context.tell(middle, 'twice', self.id.mul(2));
      return { force: middle.row(0).xyz.sub(self.position).mul(weight) };
    },
  });
  const document = graph({
    gather: node('gather'),
    birds: node('species', { count: 5, steering: wire('gather') }),
    others: node('species', { count: 3 }),
  });
  return new Simulation(document, { nodes: new Map([...library, ['gather', definition]]) });
}

test('a live job is shown the species that it feeds, at fixed steps, with what the node tells it', () => {
  const censuses = [];
  const simulation = gathering(censuses);
  simulation.step(20);
  const positions = simulation.agents(0).positions;
  simulation.step(5);
  expect(censuses.map(({ step }) => step)).toEqual([0, 10, 20]);
  expect(censuses[2].species).toMatchObject([
    { name: 'birds', positions, told: { twice: Float32Array.of(0, 2, 4, 6, 8) } },
  ]);
  expect(simulation.warnings()).toMatchObject([{ message: 'Run 3.', path: ['gather'] }]);
});

test('a run with a live job repeats: in slices, after a restart, from a snapshot and on another back end', () => {
  const simulation = gathering();
  simulation.step(15);
  const snapshot = structuredClone(simulation.snapshot());
  simulation.step(30);
  const expected = agentsOf(simulation);

  simulation.restart();
  let waits = 0;
  while (simulation.steps < 45) {
    if (simulation.getReady(0)) simulation.step();
    else waits++;
  }
  expect(waits).toBeGreaterThanOrEqual(5);
  expect(agentsOf(simulation)).toEqual(expected);

  const other = gathering();
  other.setBackend(interpreterBackend);
  other.restore(snapshot);
  other.step(30);
  expect(agentsOf(other)).toEqual(expected);
  expect(other.warnings()).toMatchObject([{ message: 'Run 5.' }]);
});

test('a drafted edit bakes coarsely only the ground that changed, and an update that is dropped changes nothing', () => {
  const { nodes } = threeRules({ birds: { count: 10 } });
  const document = graph({ ...nodes, hill: node('mountain'), land: node('terrain', { features: wire('hill') }) });
  const simulation = new Simulation(document);
  const { ground } = simulation;
  simulation.update(changed(document, { align: { weight: 3 } }), { draft: true });
  expect(simulation.ground).toBe(ground);

  const higher = changed(document, { hill: { height: 20 } });
  expect(simulation.updating(higher).next().done).toBe(false);
  expect(simulation.ground).toBe(ground);

  simulation.update(higher, { draft: true });
  expect([simulation.isDraft, simulation.ground.resolution]).toEqual([true, 97]);
  simulation.restart();
  expect(simulation.isDraft).toBe(false);
  expect(
    Buffer.compare(
      Buffer.from(simulation.ground.table.buffer),
      Buffer.from(new Simulation(higher).ground.table.buffer),
    ),
  ).toBe(0);
});

test('two jobs of one name each run their own code', () => {
  const giving = (value) =>
    defineNode({
      type: `gives-${value}`,
      inputs: {},
      outputs: { value: 'float' },
      build: (_, context) => ({
        value: context.job({ name: 'same', run: () => ({ table: Float32Array.of(value, 0, 0, 0) }) }, {}).row(0).x,
      }),
    });
  const nodes = new Map([...library, ...[50, 100].map(giving).map((each) => [each.type, each])]);
  const document = graph({
    a: node('gives-50'),
    b: node('gives-100'),
    force: node('combine', { x: wire('a'), z: wire('b') }),
    birds: node('species', { steering: wire('force') }),
  });
  const simulation = new Simulation(document, { nodes, start: new Map([['birds', startOf([{ p: [0, 1, 0] }])]]) });
  simulation.step();
  expect(agentsOf(simulation)[0].v).toEqual([1, 0, 2]);
});

test('a job runs again when only a key of its input changes', () => {
  const slowing = (id) =>
    graph({
      each: node('individuals', { speedSpread: 0, roster: { [id]: { maxSpeed: 1 } } }),
      birds: node('species', { individuals: wire('each') }),
    });
  const start = startOf([1, 2].map((y) => ({ p: [0, y, 0], v: [4, 0, 0] })));
  const simulation = new Simulation(slowing(0), { start: new Map([['birds', start]]) });
  simulation.update(slowing(1));
  simulation.step();
  expect(agentsOf(simulation).map(({ v }) => v[0])).toEqual([4, 1]);
});
