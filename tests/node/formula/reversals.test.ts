import { expect, test } from 'vitest';
import { measureRun } from '../../../src/study/measure-run';
import { ReversalWatch } from '../../../src/worker/reversal-watch';
import { graph, node, simulate, wire } from '../../support/graphs';

// A step multiplies a miss of the velocity by 1 − k Δt, so the miss grows once k is above 2 / Δt.
test.each([
  [90, 0.02, false],
  [110, 0.02, true],
  [110, 0.01, false],
])('a drag of %d with steps of %d s warns, in a run and in the editor: %j', async (k, timeStep, warns) => {
  const nodes = {
    me: node('self'),
    drag: node('formula', { expression: '-k * v', k, v: wire('me.velocity') }),
    birds: node('species', { count: 10, steering: wire('drag') }),
  };
  const document = graph(nodes, { timeStep });
  const expected = warns ? [{ path: ['birds'], message: expect.stringMatching('turn right round on every step') }] : [];
  expect(measureRun(document, 60).warnings).toMatchObject(expected);

  const simulation = simulate(document);
  const watch = new ReversalWatch();
  await watch.look(simulation);
  simulation.step(60);
  await watch.look(simulation);
  expect(watch.found).toMatchObject(expected);
});
