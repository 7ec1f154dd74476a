import { sampleField } from '../../src/ir/scene';
import { graph, node, simulate } from './graphs';

export const square = (x, z, half) => [
  [x - half, z - half],
  [x + half, z - half],
  [x + half, z + half],
  [x - half, z + half],
];

export const range = (from, to, step = 1) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);

/** Some nodes and a Terrain of those named, with a sample every half metre of the default world. */
export const withLand = (nodes, features = Object.keys(nodes)) => ({
  ...nodes,
  land: node('terrain', { features: { from: features }, resolution: 121 }),
});

export function readLand(simulation) {
  const { ground, scenery } = simulation.scene();
  const table = scenery.find((item) => item.kind === 'trees')?.trees.table ?? [];
  const [height, water, forest, road] = [0, 1, 2, 3].map(
    (lane) =>
      (x, z = 0) =>
        sampleField(ground, x, z, lane),
  );
  const trees = Array.from({ length: table.length / 4 }, (_, row) => [...table.subarray(row * 4, row * 4 + 3)]);
  return { ground, height, water, forest, road, trees, surface: (x, z = 0) => height(x, z) + water(x, z) };
}

export const landOf = (nodes, features) => readLand(simulate(graph(withLand(nodes, features))));

/** Nodes for a feature named `ramp`, which rises along x from 0 at the world's western edge. */
export const rampOf = (gradient) => ({
  place: node('map-position'),
  run: node('add', { a: { from: 'place.x' }, b: 30 }),
  rise: node('multiply', { a: { from: 'run' }, b: gradient }),
  ramp: node('custom-feature', { height: { from: 'rise' } }),
});
