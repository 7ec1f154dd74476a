import { describe, expect, test } from 'vitest';
import { allPairsStep } from '../support/all-pairs';
import { backends, worstMiss } from '../support/backends';
import { agentsOf, distance, length, seeded, simulate, threeRules } from '../support/graphs';

function scattered(count, [width, height, depth], centre = [0, height / 2, 0]) {
  const random = seeded(count);
  const within = (side, middle = 0) => Math.fround(middle + (random() - 0.5) * side);
  return Array.from({ length: count }, () => ({
    p: [within(width, centre[0]), within(height, centre[1]), within(depth, centre[2])],
    v: [within(9), height === 0 ? 0 : within(9), within(9)],
  }));
}

const small = { size: [20, 12, 16] };
const CASES = {
  'across wrapping edges': [{ world: small }, scattered(401, small.size)],
  'at bouncing edges': [{ world: { ...small, edges: 'bounce' }, timeStep: 0.2 }, scattered(402, small.size)],
  'in 2D': [{ world: { ...small, dimensions: 2 } }, scattered(203, [20, 0, 16])],
  'with every agent in one cell': [{}, scattered(640, [0.7, 3, 3], [0.5, 2, 2])],
  'with a radius wider than the world': [{ world: small, near: { radius: 50 } }, scattered(90, small.size)],
  'with a radius of half the world': [{ world: small, near: { radius: 7 } }, scattered(90, small.size)],
  'far outside an open world': [{ world: { ...small, edges: 'open' } }, scattered(600, [50, 20, 50], [-300, -90, 200])],
  'round the corner of a huge wrapping world': [
    { world: { size: [1024, 1024, 1024] } },
    scattered(300, [16, 16, 16], [512, 0, 512]).map(({ p, v }) => ({
      p: [p[0] > 512 ? p[0] - 1024 : p[0], Math.fround((p[1] + 1024) % 1024), p[2] > 512 ? p[2] - 1024 : p[2]],
      v,
    })),
  ],
  'with a view angle': [{ world: small, near: { viewAngle: 130 } }, scattered(300, small.size)],
  'with the seven nearest': [
    { world: small, near: { radius: 6, nearest: 7, viewAngle: 270 } },
    scattered(300, small.size),
  ],
  'with mass and limits': [
    { world: small, birds: { mass: 0.1, maxForce: 5, minSpeed: 3, maxSpeed: 5 } },
    scattered(300, small.size),
  ],
  'for one lone agent': [{}, scattered(1, small.size)],
};

describe.each(backends)('on $name', (backend) => {
  test.each(Object.keys(CASES))('the three rules agree with all-pairs arithmetic %s', (name) => {
    const [changes, birds] = CASES[name];
    const document = threeRules(changes);
    const simulation = simulate(document, backend, { birds });
    // The second step starts from sorted rows.
    for (let step = 0; step < 2; step++) {
      const expected = allPairsStep(agentsOf(simulation), document);
      simulation.step();
      const actual = agentsOf(simulation);
      for (let lane = 0; lane < 6; lane++) {
        const column = (agents) => agents.map(({ p, v }) => [...p, ...v][lane]);
        expect(worstMiss(column(actual), column(expected))).toBeLessThan(1e-4);
      }
    }
    simulation.dispose();
  });

  test.each([2, 3])('100 agents at rest on one point part and stay finite, in %iD', (dimensions) => {
    const birds = Array.from({ length: 100 }, () => ({ p: [3, dimensions === 2 ? 0 : 9, -2] }));
    const simulation = simulate(threeRules({ world: { dimensions } }), backend, { birds });
    simulation.step(100);
    const agents = agentsOf(simulation);
    expect(agents.every(({ p, v }) => Number.isFinite(length(p) + length(v)))).toBe(true);
    const gaps = agents.flatMap((a, index) => agents.slice(0, index).map((b) => distance(a.p, b.p)));
    expect(Math.min(...gaps)).toBeGreaterThan(1e-3);
    simulation.dispose();
  });
});
