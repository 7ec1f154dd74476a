import { expect, onTestFinished, test, vi } from 'vitest';
import { Meter } from '../../../src/features/measures/meter';
import { GraphNames } from '../../../src/report/names';
import { allPlots } from '../../../src/simulation/measures/plots';
import { graph, node, simulate, wire } from '../../support/graphs';

// Two stand still in a square of 64 m².
const ROOM = graph({
  start: node('spawn-grid', { corner: [-1, 0, -1], speed: 0 }),
  people: node('species', { count: 2, movement: 'walk', spawn: wire('start') }),
  before: node('density-in'),
  door: node('flow-across', { name: 'door' }),
});

test('the charts of flow and density have units, under any name', () => {
  const names = new GraphNames(ROOM);
  const columns = ['density', 'density speed', 'door', 'door count', 'door mean', 'people.door', 'flow'];
  expect(columns.map((column) => names.column(column).unit)).toEqual(['/m²', 'm/s', '/s', '', '/s', '/s', '']);
});

test('a run’s summary has every plot, once there has been a step', () => {
  const simulation = simulate(ROOM);
  expect(allPlots(simulation)).toEqual([[]]);
  simulation.step(2);
  expect(Object.fromEntries(allPlots(simulation)[0])).toMatchObject({ density: 2 / 64, 'door count': 0 });
});

test('readings that have piled up on a busy machine are worked off before the next rest', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const simulation = simulate(graph({ people: node('species', { count: 600 }) }));
  const steps = [];
  const meter = new Meter((reading) => steps.push(reading.steps));
  for (let step = 0; step < 50; step++) {
    simulation.step(1);
    meter.readIfDue(simulation, undefined);
  }
  await new Promise(setImmediate);
  meter.forget();
  expect(steps).toEqual([5, 10, 15, 20, 25, 30, 35]);
});
