import { describe, expect, test } from 'vitest';
import { FIELD_LANE, sampleField, TREE_KINDS } from '../../../src/ir/scene';
import { placeTreesAndTowns } from '../../../src/viewport/shapes/props';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import {
  apart,
  cornersOf,
  faultsOf,
  landscape,
  onMap,
  overlap,
  pairsOf,
  randomTown,
  toSegment,
  townOf,
} from '../../support/towns';

const square = (half, x = 0, z = 0) => [[x - half, z - half], [x + half, z - half], [x + half, z + half], [x - half, z + half]]; // prettier-ignore
const city = (inputs = {}) => node('city', { outline: square(90), ...inputs });
const RIVER = node('river', { line: [[-160, 10], [0, -8], [160, 12]], width: 16, depth: 2 }); // prettier-ignore
const lane = ({ ground }, name, [x, z]) => sampleField(ground, x, z, FIELD_LANE[name]);
const middleOf = ([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const stretchesOf = ({ streets }) => streets.flatMap(({ points }) => pairsOf(points.map(onMap)));
const degreesOf = ([a, b]) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
/** How far an angle is from a whole number of right angles. */
const offSquare = (degrees) => Math.abs(degrees - Math.round(degrees / 90) * 90);

describe('a city', () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    '%i is planar and connected, and its buildings stand clear on dry ground',
    (seed) => {
      const town = townOf(randomTown(seed));
      expect(faultsOf(town)).toEqual([]);
      expect(town.buildings.length).toBeGreaterThan(Math.max(100, town.parcels.length * 0.7));
      const isAmiss = (building) =>
        cornersOf(building).some((corner) => {
          const height = lane(town, 'height', corner);
          return (
            lane(town, 'water', corner) > 0 || height > building.floor || height < building.centre[1] - building.half[1]
          );
        });
      expect(town.buildings.filter(isAmiss)).toEqual([]);
    },
  );

  test('needs nothing but its defaults', () => {
    const town = townOf(graph({ town: node('city'), land: node('terrain', { features: wire('town') }) }));
    expect(faultsOf(town)).toEqual([]);
    expect(new Set(town.buildings.map(({ eaves }) => eaves)).size).toBeGreaterThan(15);
    expect(stretchesOf(town).filter((stretch) => lane(town, 'road', middleOf(stretch)) < 0.99)).toEqual([]);
    expect(town.buildings.filter(({ centre }) => lane(town, 'road', onMap(centre)) > 0)).toEqual([]);
  });

  test.each(['mask-by-noise', 'mask-by-height'])(
    'is refused by %s, which would leave houses with no streets',
    (type) => {
      const document = landscape({ some: node(type, { feature: wire('town') }) }, { town: city() });
      expect(() => simulate(document)).toThrow(/City cannot be masked/);
    },
  );

  test('follows a grid near one field, and rings and spokes near the other', () => {
    const fields = {
      grid: node('grid-streets', { centre: [-80, 0, 0], turn: 30, reach: 40 }),
      rings: node('radial-streets', { centre: [70, 0, 0], reach: 40 }),
    };
    const town = townOf(
      landscape({ town: city({ outline: square(155), wobble: 0, streets: wire('grid', 'rings') }) }, fields),
    );
    const shareAround = (centre, expected) => {
      const near = stretchesOf(town).filter((stretch) => apart(middleOf(stretch), centre) < 55);
      const total = (stretches) => stretches.reduce((sum, stretch) => sum + apart(...stretch), 0);
      return (
        total(near.filter((stretch) => offSquare(degreesOf(stretch) - expected(middleOf(stretch))) < 6)) / total(near)
      );
    };
    // Anticlockwise from above turns x away from z.
    expect(shareAround([-80, 0], () => -30)).toBeGreaterThan(0.95);
    expect(shareAround([70, 0], (point) => degreesOf([[70, 0], point]))).toBeGreaterThan(0.85);
    expect(town.buildings.filter(({ roof }) => roof === 'spire').map(({ centre }) => onMap(centre))).toEqual([[70, 0]]);
  });

  test.each([
    ['river', 'town'],
    ['town', 'river'],
  ])('bridges a river with dry decks, wired as %s and %s', (...order) => {
    const town = townOf(
      landscape(Object.fromEntries(order.map((name) => [name, name === 'town' ? city() : RIVER])), {}, 257),
    );
    expect(faultsOf(town)).toEqual([]);
    expect(town.streets.filter(({ isBridge }) => isBridge).length).toBeGreaterThan(1);
    expect(stretchesOf(town).filter((stretch) => lane(town, 'water', middleOf(stretch)) > 0)).toEqual([]);
    expect(town.ground.table.filter((depth, at) => at % 4 === FIELD_LANE.water && depth > 0).length).toBeGreaterThan(
      2500,
    );
  });

  test('says so when a river is too wide to bridge', () => {
    const { simulation } = townOf(landscape({ river: RIVER, town: city({ longestBridge: 10 }) }));
    expect(simulation.warnings().map(({ message }) => message)).toEqual([expect.stringContaining('longest bridge')]);
  });

  test('loses the houses under a lake, and keeps those far from it', () => {
    const places = (town, isCounted) =>
      town.buildings
        .map(({ centre }) => onMap(centre))
        .filter(isCounted)
        .map(String)
        .sort();
    const lake = node('lake', { outline: square(15, 45, 45) });
    const dry = townOf(landscape({ town: city() }));
    const flooded = townOf(landscape({ town: city(), lake }));
    const isUnder = ([x, z]) => Math.max(Math.abs(x - 45), Math.abs(z - 45)) < 15;
    expect(places(dry, isUnder).length).toBeGreaterThan(3);
    expect(places(flooded, isUnder)).toEqual([]);
    expect(places(flooded, ([x]) => x < -20)).toEqual(places(dry, ([x]) => x < -20));
  });

  test('leaves a Road clear, and fells the forest that it stands in', () => {
    const line = [[-150, -60], [150, 70]]; // prettier-ignore
    const features = {
      town: city(),
      road: node('road', { line, width: 6 }),
      wood: node('forest', { outline: square(150), spacing: 9 }),
    };
    const town = townOf(landscape(features, {}, 257));
    expect(town.buildings.flatMap(cornersOf).filter((corner) => toSegment(corner, line) < 2.8)).toEqual([]);
    expect([lane(town, 'forest', [0, 50]), lane(town, 'forest', [0, 120])]).toEqual([0, 1]);
  });

  test('is solid to walkers who avoid the Terrain', () => {
    const others = {
      avoid: node('avoid', { obstacles: wire('land'), lookAhead: 2, margin: 0.3 }),
      seek: node('seek', { target: [0, 0, 0], weight: 30 }),
      folk: node('species', { movement: 'walk', maxSpeed: 12, steering: wire('avoid', 'seek') }),
    };
    const folk = Array.from({ length: 40 }, (_, at) => ({ p: [Math.cos(at) * 75, 0, Math.sin(at) * 75] }));
    const simulation = simulate(
      landscape(
        {
          town: city({
            outline: [
              [0, -70],
              [70, 0],
              [0, 70],
              [-70, 0],
            ],
          }),
        },
        others,
        33,
      ),
      undefined,
      { folk },
    );
    const houses = simulation
      .scene()
      .scenery.find(({ kind }) => kind === 'town')
      .town.buildings.map(cornersOf);
    for (let step = 0; step < 20; step++) {
      simulation.step(20);
      const bodies = agentsOf(simulation).map(({ p }) => square(0.05, p[0], p[2]));
      expect(bodies.filter((body) => houses.some((house) => overlap(house, body)))).toEqual([]);
    }
    expect(agentsOf(simulation).filter(({ p }) => Math.abs(p[0]) + Math.abs(p[2]) < 66).length).toBeGreaterThan(20);
  });
});

test('a turned box stops an agent at its turned face', () => {
  const nodes = {
    wall: node('box', { centre: [0, 15, 0], size: [50, 30, 0.2], turn: 60 }),
    avoid: node('avoid', { obstacles: wire('wall'), lookAhead: 0, margin: 0, weight: 1e-6 }),
    birds: node('species', { steering: wire('avoid'), maxSpeed: 30 }),
  };
  const normal = [Math.sin(Math.PI / 3), 0, Math.cos(Math.PI / 3)];
  const start = { p: [normal[0] * 9, 15, normal[2] * 9], v: normal.map((part) => part * -30) };
  const simulation = simulate(graph(nodes), undefined, { birds: [start] });
  simulation.step(40);
  const [{ p }] = agentsOf(simulation);
  // Half the wall's thickness, and a quarter of a body.
  expect(p[0] * normal[0] + p[2] * normal[2]).toBeCloseTo(0.35, 2);
});

test('each kind of forest has the same trees in its own shape, and a mixed one has several', () => {
  const batchesOf = (kind) => {
    const { scenery, ground } = simulate(
      landscape({ wood: node('forest', { kind, outline: square(50) }) }, {}, 17),
    ).scene();
    return scenery.flatMap((item) => placeTreesAndTowns(item, ground));
  };
  const feetOf = (batches) =>
    batches.flatMap(({ placements }) => placements.map(({ position }) => String(position))).sort();
  const mixed = batchesOf('mixed');
  expect(mixed.length).toBeGreaterThan(2);
  for (const kind of TREE_KINDS.slice(1)) {
    const batches = batchesOf(kind);
    expect([batches.map(({ shape }) => shape.name), feetOf(batches)]).toEqual([[kind], feetOf(mixed)]);
  }
});
