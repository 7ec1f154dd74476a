import { expect, test } from 'vitest';
import { expectParity, gl, gpu } from '../support/backends';
import { FLAT_WORLD, grazers, memoryOf, spreadingSpot, totalOf, varianceOf } from '../support/fields';
import { graph, node, seeded, simulate, wire } from '../support/graphs';

test('on the GPU a spot widens by 2 D t and decays by e^−kt', () => {
  const simulation = spreadingSpot({ spread: 3, decay: 0.5 }, { timeStep: 0.1 }, gpu);
  const variance = varianceOf(simulation, 'z');
  const total = totalOf(simulation);
  simulation.step(20);
  expect(varianceOf(simulation, 'z') - variance).toBeCloseTo(2 * 3 * 2, 2);
  expect(totalOf(simulation) / total).toBeCloseTo(Math.exp(-1), 4);
  simulation.dispose();
});

test('on the GPU a heap of two species gets what the field loses, with no read-back and no blending', async () => {
  const random = seeded(3);
  const heap = (count) => Array.from({ length: count }, () => ({ p: [random() * 4, 0, random() * 2] }));
  const simulation = simulate(grazers({ start: 50 }, 1e-5, ['sheep', 'goats']), gpu, {
    sheep: heap(2001),
    goats: heap(3),
  });
  const calls = [];
  gl.readPixels = gl.enable = (what) => calls.push(what);
  simulation.step(25);
  delete gl.readPixels;
  delete gl.enable;
  expect(calls).toEqual([]);
  const eaten = [0, 1].flatMap((index) => memoryOf(simulation, 'eaten', index)).reduce((a, b) => a + b);
  expect(eaten).toBeCloseTo(2 * 4 * 50, 2);
  expect(totalOf(simulation)).toBe(50 * 1600 - 400);
  expect((await simulation.snapshotLater()).fields).toEqual(simulation.snapshot().fields);
  simulation.dispose();
});

test.each(['wrap', 'bounce', 'open'])(
  'two fields, walls and two species agree on every back end, with %s edges',
  (edges) => {
    const nodes = {
      patches: node('noise', { size: 5 }),
      post: node('column', { radius: 4 }),
      grass: node('field', { start: wire('patches'), regrowth: wire('dung.value'), resolution: 13 }),
      slope: node('read-field', { field: wire('grass') }),
      dung: node('field', { spread: 40, change: wire('slope.laplacian'), obstacles: wire('post'), resolution: 30 }),
      near: node('neighbours'),
      bite: node('take-from-field', { field: wire('grass'), species: wire('sheep'), amount: wire('near.count') }),
      drop: node('add-to-field', { field: wire('dung'), amount: wire('bite'), per: 'step' }),
      sow: node('add-to-field', { field: wire('grass'), species: wire('birds'), position: [19.9, 0, -13] }),
      sheep: node('species', { count: 300, minSpeed: 5, steering: wire('slope.gradient') }),
      birds: node('species', { count: 5 }),
    };
    expectParity(graph(nodes, { timeStep: 0.1, world: { ...FLAT_WORLD, size: [40, 10, 27], edges } }), { warmUp: 6 });
  },
);
