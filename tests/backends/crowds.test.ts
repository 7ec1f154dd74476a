import { expectParity } from '../support/backends';
import { doorGraph } from '../support/doors';
import { graph, node, wire } from '../support/graphs';
import { longTest } from '../support/long';

longTest('a jam of individuals against a wall, a polygon and a column steps alike on every back end', () => {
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

longTest('two species that take turns in a corridor step alike on every back end', () => {
  const door = { seed: 1, width: 0.8, depth: 1.5, each: 12, kinds: 2, avoider: 'orca', guide: 'none' };
  expectParity(doorGraph(door), { warmUp: 160 });
});

longTest('walkers who gather at a point, in the way of a cart that avoids nobody, step alike on every back end', () => {
  const nodes = {
    start: node('spawn-box', { centre: [0, 0, 0], size: [6, 0, 6] }),
    depot: node('spawn-box', { centre: [-22, 0, 0], size: [0, 0, 0] }),
    walk: node('least-effort', { goal: [0, 0, 0], species: 'all' }),
    drive: node('set-velocity', { velocity: [3, 0, 0] }),
    people: node('species', { steering: wire('walk'), spawn: wire('start'), count: 30, radius: 0.25, maxSpeed: 2 }),
    cart: node('species', { steering: wire('drive'), spawn: wire('depot'), count: 1, radius: 2, maxSpeed: 3 }),
  };
  expectParity(graph(nodes, { timeStep: 0.1, world: { dimensions: 2 } }), { warmUp: 55 });
});
