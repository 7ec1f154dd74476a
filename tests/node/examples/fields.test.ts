import { expect, test } from 'vitest';
import { styleColumn } from '../../../src/ir/columns';
import { longTest } from '../../support/long';
import { runExample, SEEDS } from '../../support/seeds';

/** Over some seconds: the crossings of the middle of each bridge, and the loads that are brought home. */
function traffic(simulation, seconds) {
  const look = () => {
    const table = simulation.table(0);
    return { ...simulation.agents(), laden: table.read(styleColumn(table.schema, 'tint'), table.livingRowsById()) };
  };
  const counts = { short: 0, long: 0, loads: 0 };
  let before = look();
  for (let turn = 0; turn < seconds * 5; turn++) {
    simulation.step(10);
    const now = look();
    for (const ant of now.ids) {
      if (now.positions[ant * 3] * before.positions[ant * 3] < 0)
        counts[now.positions[ant * 3 + 2] > 0 ? 'short' : 'long']++;
      if (now.laden[ant] < before.laden[ant]) counts.loads++;
    }
    before = now;
  }
  return { share: counts.short / (counts.short + counts.long), loads: counts.loads };
}

test.each(SEEDS)('ants try both bridges, and then fetch food over the short one, on seed %s', (seed) => {
  const simulation = runExample('double-bridge', seed);
  expect(traffic(simulation, 14).share).toBeLessThan(0.8);
  simulation.step(800);
  // With no following the share is a half, and 250 ants bring about 50 loads in this time. They could bring 165.
  const { share, loads } = traffic(simulation, 10);
  expect(share).toBeGreaterThan(0.9);
  expect(loads).toBeGreaterThan(110);
});

longTest('ants that follow no scent use both bridges alike', () => {
  const simulation = runExample('double-bridge', SEEDS[0], { following: { value: 0 } });
  simulation.step(1250);
  const { share, loads } = traffic(simulation, 10);
  expect(Math.abs(share - 0.5)).toBeLessThan(0.15);
  expect(loads).toBeLessThan(110);
});

/** The joined areas of a wrapping field whose values pass a test, as lists of those values. */
function areasOf({ columns, rows, floats }, passes) {
  const isSeen = new Uint8Array(floats.length);
  const areas = [];
  for (const first of floats.keys()) {
    if (isSeen[first] || !passes(floats[first])) continue;
    const cells = [first];
    isSeen[first] = 1;
    for (const cell of cells) {
      const column = cell % columns;
      const beside = [1, columns - 1].map((step) => cell - column + ((column + step) % columns));
      for (const next of [...beside, ...[1, rows - 1].map((step) => (cell + step * columns) % floats.length)])
        if (!isSeen[next] && passes(floats[next])) isSeen[cells[cells.push(next) - 1]] = 1;
    }
    areas.push(cells.map((cell) => floats[cell]));
  }
  return areas;
}

/** The share of the trail in its greatest joined part, the share of the map that this covers, and the meshes between. */
function network(seed, changes) {
  const simulation = runExample('slime-mould', seed, changes);
  simulation.step(400);
  const cells = simulation.cells(0);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const total = sum(cells.floats);
  const faint = total / cells.floats.length / 2;
  const [veins] = areasOf(cells, (value) => value > faint).sort((a, b) => b.length - a.length);
  const meshes = areasOf(cells, (value) => value <= faint).filter(({ length }) => length > 200).length;
  return { held: sum(veins) / total, covered: veins.length / cells.floats.length, meshes };
}

test.each(SEEDS)('slime gathers into one net of thin veins round many meshes, on seed %s', (seed) => {
  const { held, covered, meshes } = network(seed);
  // Spots would hold little in any one part, and slime that does not turn covers the map, with no mesh.
  expect(held).toBeGreaterThan(0.8);
  expect(covered).toBeLessThan(0.5);
  expect(meshes).toBeGreaterThan(4);
});

longTest('slime that does not turn makes no net', () => {
  const { covered, meshes } = network(SEEDS[0], { turn: { value: 0 } });
  expect(covered).toBeGreaterThan(0.8);
  expect(meshes).toBe(0);
});

longTest.each([[{ reach: { value: 8 } }], [{ angle: { value: 25 } }]])(
  'slime has far fewer meshes with %j, as its note says',
  (changes) => {
    expect(network(SEEDS[0], changes).meshes).toBeLessThan(network(SEEDS[0]).meshes / 2);
  },
);
