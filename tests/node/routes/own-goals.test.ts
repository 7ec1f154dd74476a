import { describe, expect, test } from 'vitest';
import { errands } from '../../../bench/own-goals';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { flowGridOf } from '../../../src/geometry/flow-field';
import { costOfLine } from '../../../src/geometry/grid-line';
import { GridRouter, surveyGrid } from '../../../src/geometry/grid-router';
import { searchGrid } from '../../../src/geometry/grid-search';
import { Simulation } from '../../../src/simulation/simulation';
import { finish } from '../../../src/simulation/work';
import ownGoalsWait from '../../cases/own-goals-wait.json';
import { agentsOf, distance, graph, node, seeded, simulate, wire } from '../../support/graphs';
import { after, most } from '../../support/outcomes';
import { countOf, crossesLine, travel } from '../../support/routes';

const FLOOR = { timeStep: 0.1, world: { dimensions: 2, size: [40, 10, 40], edges: 'bounce' } };
const DIVIDE = [[0, -14], [0, 14]]; // prettier-ignore

function opened(settings, backend) {
  const { document, start, goals } = errands(settings);
  const simulation = new Simulation(document, { start, backend });
  const away = () => agentsOf(simulation).filter(({ id, p }) => distance([p[0], p[2]], goals[id]) > 1);
  return { simulation, away };
}

/** Agents on a ring, each bound for the point opposite, with a wall across the middle. */
const swapping = (type, nodes = {}, flock = {}, plan = {}) =>
  graph(
    {
      ring: node('spawn-ring', { radius: 12, places: 30, centre: [0.6, 0, 0] }),
      wall: node('wall', { line: DIVIDE, thickness: 0.05 }),
      there: node('goal', { position: wire('ring.opposite') }),
      plan: node(type, { goals: wire('there'), obstacles: wire('wall'), ...plan }),
      flock: node('species', { count: 30, maxSpeed: 3, spawn: wire('ring'), steering: wire('plan'), ...flock }),
      ...nodes,
    },
    FLOOR,
  );

describe.each(['roadmap', 'grid-planner'])('%s', (planner) => {
  test('100 walkers each get to the far side of a ring', () => {
    const { nodes } = ownGoalsWait;
    const simulation = simulate({ ...ownGoalsWait, nodes: { ...nodes, p: { ...nodes.p, type: planner } } });
    const starts = agentsOf(simulation);
    const ends = after(simulation, 30, 's');
    expect(most(ends.map(({ p }, at) => distance(p, starts[at].p.map((value) => -value))))).toBeLessThan(1); // prettier-ignore
    expect([countOf(simulation, 'arrived'), simulation.warningsOfRun()]).toEqual([100, []]);
  });

  // With EVERY_CROSSING, at full size.
  const size = process.env.EVERY_CROSSING ? { count: 2000, width: 300 } : { count: 60, width: 60 };
  test.each(['columns', 'maze'])(
    'walkers with goals from attributes all arrive among %s',
    { timeout: 900_000 },
    (layout) => {
      const { simulation, away } = opened({ planner, layout, ...size });
      while (simulation.time < size.width * 3 && away().length > 0) simulation.step(50);
      simulation.step(10);
      expect([away(), countOf(simulation, 'arrived'), simulation.warningsOfRun()]).toEqual([[], size.count, []]);
    },
  );

  test('such a run repeats from a copy of a snapshot, and on the interpreter', () => {
    const settings = { planner, layout: 'maze', count: 20, width: 30 };
    const [first, second, third] = [undefined, undefined, interpreterBackend].map(
      (backend) => opened(settings, backend).simulation,
    );
    first.step(33);
    second.restore(structuredClone(first.snapshot()));
    const expected = after(first, 4, 'walkers');
    expect(after(second, 4, 'walkers')).toEqual(expected);
    expect(after(third, 7.3, 'walkers')).toEqual(expected);
  });

  test('agents keep up with own goals that move, and go round the wall that those pass through', () => {
    const simulation = simulate(
      swapping(planner, {
        clock: node('time'),
        slid: node('multiply', { a: wire('clock'), b: 0.25 }),
        shift: node('combine', { x: wire('slid') }),
        place: node('add', { a: wire('ring.opposite'), b: wire('shift') }),
        there: node('goal', { position: wire('place') }),
      }),
    );
    const starts = agentsOf(simulation);
    const nearest = starts.map(() => Infinity);
    travel(simulation, 26).forEach(([from, to], at) => {
      const [x, , z] = starts[at % 30].p;
      const goal = [1.2 - x + Math.floor(at / 30) * 0.025, 0, -z];
      if (at >= 30 * 150) nearest[at % 30] = Math.min(nearest[at % 30], distance(to, goal));
      if (crossesLine(from, to, DIVIDE)) nearest[at % 30] = NaN;
    });
    expect(most(nearest)).toBeLessThan(0.6);
  });

  test('the newly born and a second species are served too', () => {
    const others = node('species', { count: 20, maxSpeed: 4, spawn: wire('ring'), steering: wire('plan') });
    const source = node('emitter', { rate: 10, lifetime: 0 });
    const simulation = simulate(swapping(planner, { source, others }, { life: wire('source') }));
    after(simulation, 22);
    expect([countOf(simulation, 'arrived', 'flock'), countOf(simulation, 'arrived', 'others')]).toEqual([30, 20]);
  });

  test('among many own goals, only those that are shut in are unreachable', () => {
    const pen = node('wall', { line: [[10, -1], [14, -1], [14, 1], [10, 1]], closed: true, thickness: 0.05 }); // prettier-ignore
    const simulation = simulate(swapping(planner, { pen }, {}, { obstacles: wire('wall', 'pen') }));
    after(simulation, 20);
    // One starts in the pen, and one is bound for it.
    expect([countOf(simulation, 'arrived'), countOf(simulation, 'unreachable')]).toEqual([28, 2]);
  });
});

test('the Grid Planner’s tables grow by a few numbers for each further goal, and not by a field', () => {
  const [few, many] = [20, 420].map((count) => {
    const { simulation } = opened({ planner: 'grid-planner', layout: 'columns', count, width: 60 });
    simulation.step(4);
    const { fields } = simulation.scene().scenery.find(({ data }) => data?.key).data;
    return fields.pages.reduce((sum, { length }) => sum + length, fields.routes.table.length);
  });
  expect((many - few) / 400).toBeLessThanOrEqual(12);
});

test('a route of its own is open, costs at most 3% over the cheapest, and is empty just where there is no way', () => {
  const random = seeded(5);
  const costs = Float32Array.from({ length: 50 * 40 }, () =>
    random() < 0.33 ? Infinity : 0.5 + Math.floor(random() * 3),
  );
  const grid = finish(flowGridOf({ across: 50, down: 40, costs }));
  const router = new GridRouter(finish(surveyGrid(grid)));
  const found = Array.from({ length: 100 }, () => {
    const [start, end] = [0, 1].map(() => grid.nearestOpen[Math.floor(random() * costs.length)]);
    const stops = finish(router.route(grid, start, end));
    const cheapest = finish(searchGrid(grid, end)).totals[start];
    expect(stops.at(-1)).toBe(cheapest < Infinity ? end : undefined);
    const cost = stops.reduce((sum, stop, at) => sum + costOfLine(grid, stops[at - 1] ?? start, stop), 0);
    expect(cost).toBeLessThanOrEqual(cheapest * 1.0301);
    return stops.length > 0;
  });
  expect(new Set(found).size).toBe(2);
});
