import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { drawablesAmong, nodeFor } from '../../../src/app/stage/drawing/drawables';
import { placesIn } from '../../../src/app/stage/places';
import { settingsOf } from '../../../src/document/types';
import { newNode } from '../../../src/editor/new-node';
import { surfaceAt } from '../../../src/ir/scene';
import { groundedScene } from '../../../src/worker/grounded-scene';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { most } from '../../support/outcomes';

const worldOf = (size) => settingsOf({ world: { size } }).world;
const sceneOf = (world, features) => {
  const land = node('terrain', { features: wire(...Object.keys(features)), resolution: 129 });
  return simulate(graph({ ...features, land }, { world })).scene();
};
/** Adds features as the editor does, each on the land of those before it. */
function built(world, types) {
  const features = {};
  let scene;
  for (const type of types) {
    features[type] = newNode(library.get(type), { world, ground: scene?.ground, isOnFoot: false });
    scene = sceneOf(world, features);
  }
  return scene;
}
const summitOf = ({ ground }) => most(ground.table.filter((_, at) => at % 4 === 0));
const housesIn = ({ scenery }) => scenery.find(({ kind }) => kind === 'town').town.buildings.length;
const drawable = (type) => drawablesAmong([library.get(type)])[0];
const square = (half) => [[-half, -half], [half, -half], [half, half], [-half, half]]; // prettier-ignore

// prettier-ignore
describe.each([[60, 30, 60], [5000, 400, 5000], ...(IS_LONG ? [[20, 10, 20], [400, 90, 200]] : [])])('in a world of %i × %i × %i m', (...size) => {
  const world = worldOf(size);
  const width = Math.min(size[0], size[2]);

  test('a new mountain is a good part of it, and keeps its summit beside new waters and a road', () => {
    const summit = summitOf(built(world, ['mountain']));
    expect(summit).toBeGreaterThan(Math.min(width / 10, size[1] / 5));
    expect(summit).toBeLessThan(size[1]);
    expect(summitOf(built(world, ['mountain', 'river', 'lake', 'road']))).toBeGreaterThan(summit * 0.9);
    expect(summitOf(built(world, ['river', 'mountain']))).toBeGreaterThan(summit * 0.9);
  });

  test('a river that is drawn past a mountain leaves its summit', () => {
    const mountain = newNode(library.get('mountain'), { world });
    const river = nodeFor(drawable('river'), [[-width / 2, width / 8], [width / 2, width / 8]], false, () => 0, world);
    expect(summitOf(sceneOf(world, { mountain, river }))).toBeGreaterThan(summitOf(sceneOf(world, { mountain })) * 0.9);
  });

  test('a city has a dozen houses or more, whether added or drawn small', () => {
    const added = housesIn(built(world, ['city']));
    const city = nodeFor(drawable('city'), square(Math.min(width / 5, 60)), false, () => 0, world);
    const drawn = housesIn(sceneOf(world, { city }));
    expect(Math.min(added, drawn)).toBeGreaterThanOrEqual(12);
    expect(added).toBeLessThan(5000);
    expect(housesIn(built(world, ['mountain', 'city']))).toBeGreaterThanOrEqual(12);
  });

  test('every new node’s places lie in it, and on the ground for walkers', () => {
    const ground = { resolution: 2, size, table: Float32Array.from({ length: 16 }, (_, at) => (at % 4 === 0 ? 3 : 0)) };
    for (const isOnFoot of [false, true]) {
      const nodes = Object.fromEntries([...library].map(([type, each]) => [type, newNode(each, { world, ground, isOnFoot })]));
      for (const { node: type, points, isOnMap } of placesIn(graph(nodes), library))
        for (const [x, y, z] of points) {
          // Rivers and roads run off the edge.
          expect(Math.max(Math.abs(x) / size[0], Math.abs(z) / size[2]), type).toBeLessThan(isOnMap ? 0.52 : 0.5);
          if (!isOnMap) expect(isOnFoot ? y === 3 : y >= 3 && y < size[1], type).toBe(true);
        }
    }
  });
});

describe('a goal for walkers', () => {
  const RULES = {
    seek: (at) => ({ rule: node('seek', { target: at }) }),
    arrive: (at) => ({ rule: node('arrive', { target: at }) }),
    flee: (at) => ({ rule: node('flee', { target: at }) }),
    attractor: (at) => ({ rule: node('attractor', { centre: at }) }),
    vortex: (at) => ({ rule: node('vortex', { centre: at }) }),
    'least-effort': (at) => ({ rule: node('least-effort', { goal: at }) }),
    'grid-planner': (at) => ({ to: node('goal', { position: at }), rule: node('grid-planner', { goals: wire('to') }) }),
    roadmap: (at) => ({ to: node('waypoints', { points: [at] }), rule: node('roadmap', { goals: wire('to'), movement: 'walk' }) }), // prettier-ignore
  };
  const walkers = node('species', { count: 12, movement: 'walk', steering: wire('rule') });

  test.each(Object.keys(RULES))('moves them alike at any height, with %s', (type) => {
    const [level, ...others] = [0, 25, -9].map((height) => {
      const simulation = simulate(graph({ ...RULES[type]([9, height, 4]), walkers }));
      simulation.step(40);
      return agentsOf(simulation, 'walkers');
    });
    expect(others).toEqual([level, level]);
  });

  test.each([25, -9])('at a height of %i m is marked on the ground, beside one for birds that is not', (height) => {
    const document = graph({
      ...RULES['grid-planner']([3, height, 4]),
      hill: node('mountain'),
      land: node('terrain', { features: wire('hill'), resolution: 33 }),
      walkers,
      perch: node('target', { position: [0, 28, 0] }),
      fly: node('seek', { target: wire('perch') }),
      birds: node('species', { count: 1, steering: wire('fly') }),
    });
    const { scenery, ground } = groundedScene(simulate(document));
    const heights = scenery.flatMap(({ kind, path, position }) => (kind === 'target' ? [[path[0], position[1]]] : []));
    expect(surfaceAt(ground, 3, 4)).toBeGreaterThan(2);
    expect(Object.fromEntries(heights)).toMatchObject({ to: surfaceAt(ground, 3, 4), perch: 28 });
    expect(placesIn(document, library).flatMap(({ node: id, isOnFoot }) => (isOnFoot ? id : []))).toEqual(['to']);
  });
});

test.each(['shape-text', 'shape-picture'])(
  'a new %s stands in the sky over a building, and stays put indoors',
  (type) => {
    const inputsOver = (top, isOnFoot = false) => {
      const standing = top ? [{ low: [-20, 0, -7], high: [20, top, 9] }] : [];
      return newNode(library.get(type), { world: worldOf([50, 20, 40]), ground: undefined, isOnFoot, standing }).inputs;
    };
    const { centre, height } = inputsOver(12);
    expect(centre[1] - height / 2).toBeGreaterThan(12.5);
    expect(centre[1] + height / 2).toBeLessThan(20);
    expect(height).toBeGreaterThan(5);
    expect([inputsOver(1), inputsOver(19), inputsOver(12, true)]).toEqual([
      inputsOver(),
      inputsOver(),
      inputsOver(0, true),
    ]);
  },
);
