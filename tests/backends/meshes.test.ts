import { expect, test } from 'vitest';
import { expectParity, gpu } from '../support/backends';
import { agentsOf, graph, node, seeded, simulate, wire } from '../support/graphs';
import { longTest } from '../support/long';
import { meshFile } from '../support/meshes';
import { CHURCH, church, firstCrossing, isInBox, soup } from '../support/triangle-checks';

const loose = soup(seeded(3), 24);
const obstacles = wire('church', 'loose');
const meshes = {
  church: node('mesh', { file: meshFile(church()) }),
  loose: node('mesh', { file: meshFile(loose) }),
};
const among = (nodes, birds) =>
  graph(
    { ...meshes, ...nodes, birds: node('species', { count: 64, steering: wire('steer'), ...birds }) },
    { world: { size: [24, 20, 24], edges: 'bounce' } },
  );

test('birds avoid two meshes alike on every back end', () => {
  expectParity(among({ steer: node('avoid', { obstacles }) }, { minSpeed: 4 }));
});

longTest('on the GPU no fast bird passes through a triangle, or stays in a solid that it is put in', () => {
  const simulation = simulate(among({ steer: node('avoid', { obstacles }) }, { minSpeed: 60, maxSpeed: 60 }), gpu);
  const triangles = [...church(), ...loose];
  for (let step = 0, before = agentsOf(simulation); step < 40; step++) {
    simulation.step();
    const now = agentsOf(simulation);
    expect(now.filter(({ p }, row) => firstCrossing(triangles, before[row].p, p) < Infinity)).toEqual([]);
    before = now;
  }
  const placed = simulate(simulation.document, gpu, { birds: [{ p: [4, 4, 0] }] });
  placed.step();
  expect(CHURCH.some((box) => isInBox(agentsOf(placed)[0].p, box))).toBe(false);
});

const ray = node('feeler', { obstacles });
const near = node('nearest-obstacle', { obstacles });
const goal = node('goal', { position: [10, 3, 10] });

longTest.each([
  ['senses', { ray, near, steer: node('add', { a: wire('ray.point'), b: wire('near.point') }) }, {}],
  ['Hide', { steer: node('hide', { obstacles }) }, {}],
  ['a Roadmap', { goal, steer: node('roadmap', { obstacles, goals: wire('goal'), samples: 100 }) }, {}],
  ['walkers', { steer: node('avoid', { obstacles }) }, { movement: 'walk', count: 20 }],
])('meshes are alike on every back end for %s', (_, nodes, birds) => void expectParity(among(nodes, birds)));
