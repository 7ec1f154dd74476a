import { expect, test } from 'vitest';
import { expectParity, gpu } from '../support/backends';
import { graph, node, simulate, wire } from '../support/graphs';
import { dividing, family } from '../support/life';

test.each([300, 1237])('births agree on every back end, with %i places', (count) => {
  // The smaller species runs out of places on the step that is compared.
  const document = dividing({ young: { meanWait: 0.04, startWith: 150 }, cells: { count } });
  const [{ counted }] = expectParity(document, { warmUp: 1 });
  expect(counted.status.filter((status) => status === -2).length).toBeGreaterThan(40);
  expect(counted.status.includes(-1)).toBe(count > 300);
});

test('the GPU breeds until it is full and keeps the energy, with no read-back', () => {
  const simulation = simulate(dividing({ cells: { count: 37 } }), gpu);
  const { gl } = gpu.device;
  gl.readPixels = () => expect.unreachable('a step read back');
  try {
    simulation.step(12);
  } finally {
    delete gl.readPixels;
  }
  const cells = family(simulation, ['energy']);
  expect([cells.length, cells.reduce((sum, { energy }) => sum + energy, 0)]).toEqual([37, 192]);
  expect(simulation.warningsOfRun()).toMatchObject([{ path: ['cells'], input: 'count' }]);
  simulation.dispose();
});

test.each([0, 1, 33, 2500])('the GPU totals %i agents', (count) => {
  const summaries = ['sum', 'smallest', 'largest'];
  const nodes = summaries.flatMap((summary) => [
    [summary, node('over-species', { summary, value: wire('above'), species: wire('flock') })],
    [`${summary}Plot`, node('plot', { value: wire(summary), species: wire('watcher') })],
  ]);
  const simulation = simulate(
    graph({
      watcher: node('species', { count: 1 }),
      flock: node('species', { count }),
      me: node('self'),
      above: node('add', { a: wire('me.id'), b: 1 }),
      ...Object.fromEntries(nodes),
    }),
    gpu,
  );
  simulation.step();
  expect(family(simulation, ['sumPlot', 'smallestPlot', 'largestPlot'], 'watcher')).toMatchObject([
    { sumPlot: (count * (count + 1)) / 2, smallestPlot: Math.min(count, 1), largestPlot: count },
  ]);
  simulation.dispose();
});
