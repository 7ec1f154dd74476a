import { test } from 'vitest';
import { expectParity } from '../support/backends';
import { graph, node, wire } from '../support/graphs';

test('a jam of individuals against a wall, a polygon and a column steps alike on every back end', () => {
  const nodes = {
    wall: node('wall', { line: [[3, -6], [5, 0], [3, 6]] }), // prettier-ignore
    block: node('polygon', { outline: [[-1, 2], [2, 3], [0, 3.5], [1, 5]] }), // prettier-ignore
    post: node('column', { base: [1, 0, -2], radius: 0.8 }),
    start: node('spawn-box', { centre: [0, 0, 0], size: [7, 0, 8] }),
    walk: node('least-effort', { obstacles: wire('wall', 'block', 'post') }),
    each: node('individuals', { sizeSpread: 0.1, roster: { 2: { goal: [-9, 0, 0], size: 3, colour: '#123456' } } }),
    people: node('species', {
      steering: wire('walk'),
      spawn: wire('start'),
      individuals: wire('each'),
      count: 70,
      maxSpeed: 2,
      movement: 'walk',
    }),
  };
  expectParity(graph(nodes, { timeStep: 0.1 }), { warmUp: 5 });
});
