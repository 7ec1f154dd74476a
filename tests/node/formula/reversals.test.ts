import { expect, test } from 'vitest';
import { measureRun } from '../../../src/study/measure-run';
import { graph, node, wire } from '../../support/graphs';

// A step multiplies a miss of the velocity by 1 − k Δt, so the miss grows once k is above 2 / Δt.
test.each([
  [90, 0.02, false],
  [110, 0.02, true],
  [110, 0.01, false],
])('a drag of %d with steps of %d s warns: %j', (k, timeStep, warns) => {
  const nodes = {
    me: node('self'),
    drag: node('formula', { expression: '-k * v', k, v: wire('me.velocity') }),
    birds: node('species', { count: 10, steering: wire('drag') }),
  };
  const { warnings } = measureRun(graph(nodes, { timeStep }), 60);
  const expected = { path: ['birds'], message: expect.stringMatching('turn right round on every step') };
  expect(warnings).toMatchObject(warns ? [expected] : []);
});
