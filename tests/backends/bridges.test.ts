import { expect, test } from 'vitest';
import { backends } from '../support/backends';
import { agentsOf, graph, node, simulate, wire } from '../support/graphs';
import { withLand } from '../support/land';

// prettier-ignore
const CROSSING = withLand({
  stream: node('river', { line: [[0, -30], [0, 30]] }),
  track: node('road', { line: [[-30, 0], [30, 0]] }),
});

test.each(backends.map((backend) => [backend.name, backend]))(
  'on %s a walker is on a bridge while a swimmer is under it',
  (_, backend) => {
    const steady = { count: 1, minSpeed: 2, maxSpeed: 2, size: 0.5 };
    const nodes = {
      ...CROSSING,
      swim: node('swim'),
      fish: node('species', { ...steady, motion: wire('swim') }),
      people: node('species', { ...steady, movement: 'walk' }),
    };
    const simulation = simulate(graph(nodes, { timeStep: 0.25 }), backend, {
      fish: [{ p: [0, -1, -8], v: [0, 0, 2] }],
      people: [{ p: [-8, 0, 0], v: [2, 0, 0] }],
    });
    simulation.step(16);
    const [fish, walker] = ['fish', 'people'].map((name) => agentsOf(simulation, name)[0].p);
    simulation.dispose();
    expect(fish).toEqual([0, -1, 0].map((metres) => expect.closeTo(metres)));
    expect(walker[0]).toBeCloseTo(0);
    expect(walker[1]).toBeGreaterThan(0);
  },
);
