import { expect } from 'vitest';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import ownGoalsWait from '../cases/own-goals-wait.json';
import { gpu } from '../support/backends';
import { agentsOf, distance, graph, node, simulate, wire } from '../support/graphs';
import { countOf } from '../support/routes';
import { longTest } from '../support/long';

const planned = (type, plan) =>
  graph(
    {
      cup: node('wall', { line: [[-2, -4], [3, -4], [3, 4], [-2, 4]] }), // prettier-ignore
      pen: node('column', { base: [-7, 0, 6], radius: 2 }),
      tour: node('waypoints', { points: [[7, 0, 0], [7, 0, -6]], spread: 1 }), // prettier-ignore
      barred: node('goal', { position: [-7, 0, 6] }),
      plan: node(type, { goals: wire('tour', 'barred'), obstacles: wire('cup', 'pen'), ...plan }),
      start: node('spawn-box', { centre: [0, 0, 0], size: [3, 0, 5], speed: 0 }),
      flock: node('species', { steering: wire('plan'), spawn: wire('start'), count: 8, maxSpeed: 5 }),
    },
    { timeStep: 0.1, world: { dimensions: 2, size: [20, 5, 18], edges: 'bounce' } },
  );

longTest.each([
  ['roadmap', { samples: 100 }],
  ['grid-planner', { congestion: 1 }],
])('the %s leads agents out of a cup, and strands the same ones, on the GPU as on the CPU', (type, plan) => {
  const document = planned(type, plan);
  const [expected, actual] = [wasmBackend, gpu].map((backend) => {
    const simulation = simulate(document, backend);
    simulation.step(100);
    const outcome = {
      places: agentsOf(simulation).map(({ p }) => p),
      events: [countOf(simulation, 'arrived'), countOf(simulation, 'unreachable')],
    };
    simulation.dispose();
    return outcome;
  });
  expect([expected.events, actual.events]).toEqual([[8, 4], [8, 4]]); // prettier-ignore
  actual.places.forEach((place, at) => expect(distance(place, expected.places[at])).toBeLessThan(0.05));
});

longTest('100 walkers with goals of their own all get to the far side of a ring on the GPU', () => {
  const simulation = simulate(ownGoalsWait, gpu);
  const opposite = agentsOf(simulation).map(({ p }) => p.map((value) => -value));
  simulation.step(300);
  const away = agentsOf(simulation).filter(({ p }, at) => distance(p, opposite[at]) > 1);
  expect([away, countOf(simulation, 'arrived')]).toEqual([[], 100]);
  simulation.dispose();
});
