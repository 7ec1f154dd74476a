import { expect, test } from 'vitest';
import { contains } from '../../../src/geometry/polygon';
import { yawed } from '../../../src/geometry/vectors';
import { agentsOf, distance, length, node, simulate, wire } from '../../support/graphs';
import {
  after,
  centreOf,
  changed,
  example,
  distanceToLine,
  least,
  most,
  share,
  solidsOf,
  spreadOf,
  gapTo,
} from '../../support/outcomes';
import { countOf, crossesLine, travel } from '../../support/routes';
import { runExample, SEEDS } from '../../support/seeds';
import { longTest } from '../../support/long';

test.each(SEEDS)(
  'four groups each roam to goals of their own, together and clear of the obstacles, on seed %i',
  (seed) => {
    const simulation = runExample('roaming-groups', seed);
    const names = ['reds', 'golds', 'greens', 'blues'];
    const round = solidsOf(simulation).filter(({ shape }) => shape !== 'box');
    const frames = Array.from(
      { length: 120 },
      () => (simulation.step(25), names.map((name) => agentsOf(simulation, name))),
    );
    for (const [index, name] of names.entries()) {
      const own = frames.map((frame) => frame[index]);
      expect(own[0]).toHaveLength(5);
      // 60 s at 7 m/s is some 14 legs of 30 m. Were each bird to go on alone, there would be five times as many arrivals.
      expect(countOf(simulation, 'arrived', name)).toBeGreaterThan(6);
      expect(countOf(simulation, 'arrived', name)).toBeLessThan(40);
      // Of 120 looks. Birds or groups that were strewn over the world would be some 20 m apart.
      expect(own.filter((birds) => spreadOf(birds) < 5).length).toBeGreaterThan(100);
      expect(least(own.flat().flatMap(({ p }) => round.map((solid) => gapTo(solid, p))))).toBeGreaterThan(0);
      const other = frames.map((frame) => frame[(index + 1) % 4]);
      expect(own.filter((birds, at) => distance(centreOf(birds), centreOf(other[at])) > 8).length).toBeGreaterThan(80);
    }
    expect(countOf(simulation, 'unreachable')).toBe(0);
  },
);

test.each(SEEDS)('the whole flock gets through the maze, and no bird through a wall, on seed %i', (seed) => {
  const document = { ...example('maze'), seed };
  const simulation = simulate(document);
  const walls = Object.values(document.nodes).flatMap(({ type, inputs }) => (type === 'wall' ? [inputs.line] : []));
  const moves = travel(simulation, 55, 'birds');
  expect(moves.filter(([from, to]) => walls.some((wall) => crossesLine(from, to, wall)))).toEqual([]);
  const goal = document.nodes.exit.inputs.position;
  // They mill about the goal, and started some 50 m from it.
  expect(most(agentsOf(simulation).map(({ p }) => distance(p, goal)))).toBeLessThan(10);
});

const isInCup = ([x, y, z]) => Math.abs(x) < 7.25 && y < 14.75 && z > -6 && z < 9;

test.each(SEEDS)('the flock leaves the cup by its mouth for the goal behind it, on seed %i', (seed) => {
  const document = { ...example('out-of-the-cup'), seed };
  const goal = document.nodes.behind.inputs.points[0];
  const simulation = simulate(document);
  // The way round is under 50 m, and their least speed is 2.5 m/s.
  const moves = travel(simulation, 20, 'birds');
  const exits = moves.filter(([from, to]) => isInCup(from) && !isInCup(to));
  expect(exits.length).toBeGreaterThanOrEqual(120);
  expect(least(exits.map(([, to]) => to[2]))).toBeGreaterThanOrEqual(9);
  // Each has a spot within 4 m of the goal, and arrives within 2 m of that.
  expect(new Set(moves.flatMap(([, to], at) => (distance(to, goal) < 6 ? [at % 120] : []))).size).toBe(120);
});

test.each(SEEDS)('with Seek and Avoid the flock piles up against the bottom of the cup, on seed %i', (seed) => {
  const { nodes, ...rest } = example('out-of-the-cup');
  const local = {
    plan: node('seek', { target: nodes.behind.inputs.points[0], weight: 2.5 }),
    avoid: node('avoid', { obstacles: nodes.plan.inputs.obstacles }),
    birds: node('species', { ...nodes.birds.inputs, steering: wire('plan', 'avoid', 'flock') }),
  };
  const birds = after(simulate({ ...rest, seed, nodes: { ...nodes, ...local } }), 20, 'birds');
  expect(birds.filter(({ p }) => isInCup(p))).toHaveLength(120);
  // The bottom is at z = −6, and the mouth at 9.
  expect(centreOf(birds)[2]).toBeLessThan(-1);
});

test('the roadmap finds the narrow gap on 20 seeds of 20, which even samples alone do not', () => {
  const document = example('narrow-gap', { agents: { count: 3 } });
  const simulation = simulate(document);
  const seedsThrough = (graph) =>
    Array.from({ length: 20 }, (_, index) => {
      simulation.update({ ...graph, seed: index + 1 });
      simulation.restart();
      return after(simulation, 20, 'agents').every(({ p, v }) => p[0] > 9 && length(v) < 1);
    }).filter(Boolean).length;
  expect(seedsThrough(document)).toBe(20);
  expect(seedsThrough(changed(document, { plan: { narrowGaps: false } }))).toBeLessThan(10);
});

longTest.each(SEEDS)(
  'townspeople keep to the streets, and go round a lake that is dragged across the high street, on seed %i',
  (seed) => {
    const document = { ...example('townspeople', { people: { count: 30 } }), seed };
    const simulation = simulate(document);
    const flooded = document.nodes.lake.inputs.outline.map(([x, z]) => [x - 33, z]);
    const isIn = ({ centre, half, yaw }, [x, , z]) => {
      const [along, , across] = yawed([x - centre[0], 0, z - centre[2]], -yaw);
      return Math.abs(along) < half[0] && Math.abs(across) < half[2];
    };
    const walk = (seconds) => {
      const { town } = simulation.scene().scenery.find(({ kind }) => kind === 'town');
      const frames = Array.from({ length: seconds * 2 }, () => after(simulation, 0.5, 'people'));
      const places = frames.flat().map(({ p }) => p);
      const isOnStreet = (p) => town.streets.some(({ points, width }) => distanceToLine(p, points) < width / 2 + 0.5);
      // Every third has the high street's two ends as its goals.
      const spans = frames[0].flatMap(({ id }, at) => (id % 3 === 0 ? [frames.map((frame) => frame[at].p[0])] : []));
      return {
        onStreets: share(
          places.filter((_, at) => at % 7 === 0),
          isOnStreet,
        ),
        indoors: places.filter((p) => town.buildings.some((building) => isIn(building, p))).length,
        wet: places.filter(([x, , z]) => contains(flooded, x, z)).length,
        crossed: spans.filter((xs) => least(xs) < 0 && most(xs) > 24).length,
      };
    };
    // All but the steps from a street to a spot beside it, and the corners that they cut.
    const mostly = expect.toSatisfy((part) => part > 0.85);
    expect(walk(45)).toEqual({
      onStreets: mostly,
      indoors: 0,
      wet: expect.toSatisfy((count) => count > 50),
      crossed: 10,
    });
    simulation.update(changed(document, { lake: { outline: flooded } }));
    after(simulation, 6, 'people');
    expect(walk(70)).toEqual({ onStreets: mostly, indoors: 0, wet: 0, crossed: 10 });
    expect([simulation.warnings(), simulation.compiles]).toEqual([[], 1]);
  },
);

test('the flock in the maze keeps its routes in a copy of a snapshot', () => {
  const [first, second] = [0, 1].map(() => simulate(example('maze', { birds: { count: 30 } })));
  after(first, 6, 'birds');
  second.restore(structuredClone(first.snapshot()));
  expect(after(second, 4, 'birds')).toEqual(after(first, 4, 'birds'));
});
