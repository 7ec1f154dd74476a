import { describe, expect, test } from 'vitest';
import { library } from '../../nodes';
import { backends, expectParity } from '../support/backends';
import { agentsOf, distance, graph, node, simulate, variedFlock, wire } from '../support/graphs';
import { changed, example, OPEN } from '../support/outcomes';
import { exercise, variantsOf } from '../support/exercise';
import { IS_LONG, longTest } from '../support/long';

/** Software GL takes many seconds to compile each. */
const SLOW = [
  'grid-planner',
  'level-planner',
  'roadmap',
  'least-effort',
  'pedestrian',
  'orca',
  'walk-on',
  'hide',
  'goal',
  'waypoints',
  'roaming-goal',
  'zone',
];

describe('one step agrees on every back end', () => {
  // Software GL takes a second or more to compile each variant of a node.
  test.each([...library.keys()].filter((type) => IS_LONG || !SLOW.includes(type)))('%s', (type) => {
    const definition = library.get(type);
    for (const literals of [{}, ...(IS_LONG ? variantsOf(definition) : [])])
      expectParity(exercise(definition, literals));
  });

  longTest.each(['nine-columns', 'murmuration', 'sheep-and-dog', 'dam-break', 'couzin', 'particle-life'])(
    'the example %s',
    (name) => {
      const document = example(name);
      const species = Object.entries(document.nodes).filter(([, { type }]) => type === 'species');
      const fewer = species.map(([id, { inputs }]) => [id, { count: Math.min(inputs.count, 200) }]);
      expectParity(changed(document, Object.fromEntries(fewer)), { warmUp: 20 });
    },
  );

  test('two species that chase and flee each other, over three stages', () => {
    const document = graph(
      {
        prey: node('neighbours', { radius: 9, species: wire('birds') }),
        threats: node('neighbours', { radius: 12, species: wire('hawks') }),
        everyone: node('neighbours', { radius: 5, species: wire('birds', 'hawks'), viewAngle: 250 }),
        fear: node('neighbour-value', { neighbours: wire('everyone'), value: wire('threats.count') }),
        panic: node('mean', { value: wire('fear') }),
        rumour: node('neighbour-value', { value: wire('panic') }),
        alarm: node('largest', { value: wire('rumour') }),
        chase: node('cohesion', { neighbours: wire('prey'), weight: wire('panic') }),
        flee: node('separation', { neighbours: wire('threats'), distance: 12, weight: wire('alarm') }),
        roam: node('wander'),
        drift: node('wander'),
        birds: node('species', { count: 300, steering: wire('flee', 'roam', 'drift'), tint: wire('alarm') }),
        hawks: node('species', { count: 5, steering: wire('chase', 'roam') }),
      },
      { world: { size: [30, 20, 30] } },
    );
    const [birds] = expectParity(document);
    expect(Math.max(...birds.measured.tint)).toBeGreaterThan(0.5);
  });

  test('agents of their own sizes and colours, which are born, raise events and die', () => {
    const [{ counted, measured }] = expectParity(variedFlock(), { warmUp: 8 });
    const events = Object.keys(counted).filter((name) => /#(event|deaths):/.test(name));
    expect(events.length).toBeGreaterThanOrEqual(2);
    for (const name of ['isPresent', ...events]) expect(new Set(counted[name]).size, name).toBeGreaterThan(1);
    for (const name of ['scale', 'colour.0', 'colour.1', 'colour.2'])
      expect(new Set(measured[name]).size, name).toBeGreaterThan(9);
  });
});

describe.each(backends)('on $name', (backend) => {
  test('emitted agents follow an L, report arrival once each, and are removed there', () => {
    const nodes = {
      route: node('path', {
        points: [
          [0, 15, 0],
          [8, 15, 0],
          [8, 15, 8],
        ],
        width: 3,
      }),
      follow: node('path-follow', { path: wire('route') }),
      spout: node('spawn-sphere', { radius: 1 }),
      source: node('emitter', { rate: 2, death: wire('follow.arrived') }),
      flock: node('species', { count: 40, steering: wire('follow'), spawn: wire('spout'), life: wire('source') }),
    };
    const simulation = simulate(graph(nodes, { ...OPEN, timeStep: 0.05 }), backend);
    simulation.step(204);
    const alive = agentsOf(simulation);
    const counts = simulation.events().map(({ count }) => count);
    expect(alive.length).toBeLessThan(12);
    expect(counts).toEqual([20 - alive.length, 20 - alive.length]);
    expect(distance(alive.at(-1).p, [0, 15, 0])).toBeLessThan(2.5);
    simulation.dispose();
  });

  longTest('birds land on a box that they avoid, and come to rest', () => {
    const nodes = {
      hall: node('box'),
      roof: node('shape-surface', { objects: wire('hall'), faces: 'upward' }),
      land: node('perch', { shapes: wire('roof') }),
      dodge: node('avoid', { obstacles: wire('hall') }),
      flock: node('species', { count: 12, minSpeed: 4, maxSpeed: 20, steering: wire('dodge'), motion: wire('land') }),
    };
    const simulation = simulate(graph(nodes, { timeStep: 0.05 }), backend);
    simulation.step(240);
    for (const { p, v } of agentsOf(simulation))
      expect([p[1], distance(v, [0, 0, 0])]).toEqual([expect.closeTo(10.26, 2), 0]);
    simulation.dispose();
  });

  test('a fast agent never gets through a thin wall', () => {
    const nodes = {
      wall: node('box', { centre: [0, 15, 0], size: [0.01, 1e5, 1e5] }),
      dodge: node('avoid', { obstacles: wire('wall') }),
      charge: node('head-for', { weight: 1e6 }),
      flock: node('species', { maxSpeed: 900, steering: wire('dodge', 'charge') }),
    };
    const simulation = simulate(graph(nodes, OPEN), backend, { flock: [{ p: [-40, 15, 0], v: [900, 0, 0] }] });
    simulation.step(20);
    expect(agentsOf(simulation)[0].p[0]).toBeCloseTo(-0.255, 2);
    simulation.dispose();
  });
});
