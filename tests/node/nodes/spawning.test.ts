import { describe, expect, test } from 'vitest';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';

const RADIUS = 0.25;
const WALKERS = { body: 'walker', movement: 'walk', size: 2, spawn: wire('start') };
const square = (half) => [[-half, -half], [half, -half], [half, half], [-half, half]]; // prettier-ignore
const inRegion = (half) => ({
  where: node('region', { outline: square(half) }),
  start: node('spawn-region', { region: wire('where') }),
});
const FLAT = { world: { dimensions: 2, size: [60, 30, 60], edges: 'bounce' } };

function overlaps(agents, radiusOf = () => RADIUS, period = Infinity) {
  const gap = (a, b) => Math.min(Math.abs(a - b), period - Math.abs(a - b));
  let pairs = 0;
  for (const [at, a] of agents.entries())
    for (const b of agents.slice(0, at))
      if (Math.hypot(gap(a.p[0], b.p[0]), a.p[1] - b.p[1], gap(a.p[2], b.p[2])) < radiusOf(a) + radiusOf(b) - 1e-4)
        pairs++;
  return pairs;
}
const furthest = (agents) => Math.max(...agents.map(({ p }) => Math.max(Math.abs(p[0]), Math.abs(p[2]))));

describe('bodies start clear of each other', () => {
  test.each([
    ['a wide region', inRegion(11), 11],
    ['a region that they cover two thirds of', inRegion(4.7), 4.7],
    ['a box', { start: node('spawn-box', { size: [14, 1, 14] }) }, 7],
    ['a disc', { start: node('spawn-sphere', { radius: 8 }) }, 8],
  ])('in %s, and stay inside it', (_, start, half) => {
    for (const seed of [1, 2]) {
      const simulation = simulate(
        graph({ ...start, people: node('species', { ...WALKERS, count: 300 }) }, { ...FLAT, seed }),
      );
      expect(overlaps(agentsOf(simulation))).toBe(0);
      expect(furthest(agentsOf(simulation))).toBeLessThanOrEqual(half + 1e-5);
      expect(simulation.warnings()).toEqual([]);
    }
  });

  test('across a wrapping edge, with nothing wired', () => {
    const world = { dimensions: 2, size: [12, 5, 12], edges: 'wrap' };
    const simulation = simulate(graph({ people: node('species', { radius: RADIUS, count: 300 }) }, { world }));
    expect(overlaps(agentsOf(simulation), undefined, 12)).toBe(0);
  });

  test('in the air, where they are given a radius', () => {
    const start = node('spawn-sphere', { radius: 3 });
    const birds = (radius) => graph({ start, birds: node('species', { count: 300, radius, spawn: wire('start') }) });
    expect(overlaps(agentsOf(simulate(birds(RADIUS))))).toBe(0);
    expect(overlaps(agentsOf(simulate(birds(0))))).toBeGreaterThan(50);
  });

  test('among other species, of other sizes, and on a grid that stays as it is', () => {
    const simulation = simulate(
      graph(
        {
          ...inRegion(11),
          rows: node('spawn-grid', { corner: [-5, 0, -5], spacing: [1, 1, 1] }),
          people: node('species', { ...WALKERS, count: 300 }),
          giants: node('species', { ...WALKERS, count: 3, radius: 2 }),
          guards: node('species', { ...WALKERS, count: 20, spawn: wire('rows') }),
        },
        FLAT,
      ),
    );
    const giants = agentsOf(simulation, 'giants').map((agent) => ({ ...agent, radius: 2 }));
    const guards = agentsOf(simulation, 'guards');
    expect(overlaps([...agentsOf(simulation, 'people'), ...giants, ...guards], (a) => a.radius ?? RADIUS)).toBe(0);
    expect(guards.map(({ p }) => p)).toEqual(guards.map(({ id }) => [(id % 10) - 5, 0, Math.floor(id / 10) - 5]));
  });

  test('when the count is raised, without moving those who are there', () => {
    const crowd = (count) => graph({ ...inRegion(7), people: node('species', { ...WALKERS, count }) }, FLAT);
    const simulation = simulate(crowd(150));
    const before = agentsOf(simulation);
    simulation.update(crowd(300));
    expect(agentsOf(simulation).slice(0, 150)).toEqual(before);
    expect(overlaps(agentsOf(simulation))).toBe(0);
  });

  test('and of obstacles, without lining up along them', () => {
    const simulation = simulate(
      graph(
        {
          ...inRegion(11),
          hall: node('polygon', { outline: square(7) }),
          avoid: node('avoid', { obstacles: wire('hall') }),
          people: node('species', { ...WALKERS, count: 300, steering: wire('avoid') }),
        },
        FLAT,
      ),
    );
    const agents = agentsOf(simulation);
    const gaps = agents.map(({ p }) => Math.hypot(Math.max(0, Math.abs(p[0]) - 7), Math.max(0, Math.abs(p[2]) - 7)));
    expect(Math.min(...gaps)).toBeGreaterThan(RADIUS - 1e-4);
    expect(gaps.filter((gap) => gap < RADIUS + 0.01).length).toBeLessThan(10);
    expect(overlaps(agents)).toBe(0);
  });

  test('when an Emitter lets them into a crowd', () => {
    const simulation = simulate(
      graph(
        {
          start: node('spawn-box', { size: [8, 1, 8], speed: 0 }),
          source: node('emitter', { rate: 25, lifetime: 0 }),
          stand: node('orca'),
          people: node('species', { ...WALKERS, count: 40, life: wire('source'), steering: wire('stand') }),
        },
        FLAT,
      ),
    );
    for (let step = 0; step < 100; step++) {
      simulation.step();
      expect(overlaps(agentsOf(simulation), () => RADIUS * 0.98)).toBe(0);
    }
    expect(agentsOf(simulation)).toHaveLength(40);
  });
});

test('a species with too little room says so', () => {
  const simulation = simulate(graph({ ...inRegion(1), people: node('species', { ...WALKERS, count: 60 }) }, FLAT));
  expect(agentsOf(simulation)).toHaveLength(60);
  expect(simulation.warnings()).toMatchObject([{ path: ['people'], message: expect.stringContaining('no room') }]);
});
