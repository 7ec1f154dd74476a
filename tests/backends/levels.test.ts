import { test } from 'vitest';
import { expectParity } from '../support/backends';
import { graph, node, wire } from '../support/graphs';
import { BRIDGE, LEVEL_WORLD, levelGraph, PEOPLE } from '../support/levels';
import { longTest } from '../support/long';
import { meshFile } from '../support/meshes';

test('a herd on, under and beside a bridge takes the same step on every back end', () => {
  const nodes = {
    level: node('mesh', { file: meshFile(BRIDGE) }),
    floor: node('walk-on', { obstacles: wire('level'), cellSize: 0.15 }),
    start: node('spawn-box', { centre: [0, 1.5, 0], size: [24, 3, 4] }),
    apart: node('separation'),
    crate: node('box', { centre: [0, 1, 0], size: [3, 2, 2] }),
    dodge: node('avoid', { obstacles: wire('crate') }),
    herd: node('species', {
      ...PEOPLE,
      count: 60,
      spawn: wire('start'),
      motion: wire('floor'),
      steering: wire('apart', 'dodge'),
    }),
  };
  expectParity(graph(nodes, LEVEL_WORLD), { warmUp: 10 });
});

longTest('so does a crowd that is led up the stairs', () => {
  expectParity(levelGraph(BRIDGE, { from: [-9, 0, 4], to: [0, 3, 0] }), { warmUp: 90 });
});
