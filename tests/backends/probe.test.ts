import { expect, test, vi } from 'vitest';
import { measure } from '../../src/simulation/measures';
import { Probe } from '../../src/simulation/probe/probe';
import { RunHistory } from '../../src/features/rewind/history';
import { Meter } from '../../src/features/measures/meter';
import { backends, gpu } from '../support/backends';
import { agentsOf, distance, graph, length, minus, node, simulate, threeRules, wire } from '../support/graphs';

const copyTables = (simulation) => simulation.readLater((tables) => tables.map((table) => table.copy()));

const MASS = 2;
const TIME_STEP = 0.02;

/** No limit is ever reached, so the rules' forces are the whole of the step. */
function flock() {
  const steering = wire('apart', 'align', 'gather', 'roam');
  const { nodes } = threeRules({
    near: { viewAngle: 250 },
    birds: { count: 60, maxSpeed: 1000, mass: MASS, steering },
  });
  return graph(
    { ...nodes, roam: node('wander'), seen: node('plot', { value: wire('near.count'), name: 'seen' }) },
    { timeStep: TIME_STEP, world: { size: [12, 12, 12], edges: 'wrap' } },
  );
}

test.each(backends)('the arrows add up to the step that each agent really takes on $name', async (backend) => {
  const simulation = simulate(flock(), backend);
  simulation.step(4);
  const probe = new Probe(simulation, 0);
  const tables = await copyTables(simulation);
  const before = agentsOf(simulation);
  const findings = before.map(({ id }) => probe.ask(id)(tables));
  simulation.step();
  for (const [index, { v }] of agentsOf(simulation).entries()) {
    const arrows = [...findings[index].rules.values()];
    const sum = [0, 1, 2].map((axis) => arrows.reduce((total, arrow) => total + arrow[axis], 0));
    const felt = minus(v, before[index].v).map((change) => (change * MASS) / TIME_STEP);
    expect(length(felt)).toBeGreaterThan(0.2);
    expect(distance(sum, felt)).toBeLessThan(0.002);
  }
  const seen = findings.reduce((total, { sights }) => total + sights[0].count, 0) / findings.length;
  expect(measure(simulation, 0, ['seen']).seen).toBeCloseTo(seen, 5);
  simulation.dispose();
});

test('on the GPU, a late reading is of its own step, and a rewind gives that step back', async () => {
  const simulation = simulate(flock(), gpu);
  const history = new RunHistory();
  const readings = [];
  const run = (steps) => {
    for (let step = 0; step < steps; step++) {
      history.record(simulation);
      simulation.step();
    }
  };
  run(3);
  const agents = agentsOf(simulation);
  const values = measure(simulation);
  new Meter((reading) => readings.push(reading)).readAfresh(simulation, undefined);
  run(4);
  await vi.waitUntil(() => readings.length > 0 && history.spanOf(simulation).first === 0, { timeout: 30_000 });
  expect(readings).toMatchObject([{ steps: 3, species: [{ name: 'birds', values }] }]);
  history.seek(simulation, 3);
  expect(agentsOf(simulation)).toEqual(agents);
  simulation.dispose();
});
