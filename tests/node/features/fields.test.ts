import { expect, test } from 'vitest';
import { Painting } from '../../../src/features/fields/painting';
import { loadFlock } from '../../../src/runtime';
import { rangeFor } from '../../../src/viewport/field-range';
import { cellsOf, FLAT_WORLD } from '../../support/fields';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';

const SIZE = [40, 10, 20];
const flat = (nodes, edges = 'bounce') => graph(nodes, { world: { ...FLAT_WORLD, size: SIZE, edges } });

test('a stroke sets a field’s start where the brush went, and the rubber takes it away', () => {
  const blank = Painting.open('picture', undefined, SIZE);
  blank.stroke([-15, -5], [5, -5], { radius: 2, strength: 0.6 }, SIZE);
  const reopened = Painting.open('picture', blank.toFile('a'), SIZE);
  reopened.stroke([0, -5], [0, -5], { radius: 3, strength: 0 }, SIZE);
  const painted = node('painted-map', { picture: reopened.toFile('a'), low: 1, high: 11 });
  const simulation = simulate(flat({ painted, grass: node('field', { start: wire('painted'), resolution: 40 }) }));
  const at = (x, z) => cellsOf(simulation).find((cell) => Math.hypot(cell.x - x, cell.z - z) < 0.1).value;
  expect([at(-10.5, -5.5), at(4.5, -4.5)]).toEqual([expect.closeTo(7, 4), expect.closeTo(7, 4)]);
  expect([at(0.5, -5.5), at(-10.5, 5.5), at(10.5, -5.5), at(-10.5, -8.5)]).toEqual([1, 1, 1, 1]);
});

test('a picture lies with its top at the lowest z, as bright as it looks, and blank where it is clear', () => {
  const pixels = [[255, 255, 255, 255], [0, 255, 0, 255], [51, 51, 51, 255], [255, 255, 255, 0]].flat(); // prettier-ignore
  const painted = node('painted-map', { picture: Painting.ofPixels('picture', 2, 2, pixels).toFile('a.png') });
  const simulation = simulate(graph({ painted, grass: node('field', { start: wire('painted'), resolution: 2 }) }));
  expect([...simulation.cells(0).floats]).toEqual([1, 0.715, 0.2, 0].map((value) => expect.closeTo(value, 2)));
});

test('a painted flow steers along the stroke at top speed, and leaves others alone', () => {
  const painting = Painting.open('flow', undefined, SIZE);
  painting.stroke([12, -9], [-12, 9], { radius: 4, strength: 1 }, SIZE);
  const nodes = {
    flow: node('painted-flow', { picture: painting.toFile('a'), weight: 10 }),
    fish: node('species', { steering: wire('flow'), maxSpeed: 5 }),
  };
  const simulation = simulate(flat(nodes), undefined, {
    fish: [
      { p: [4, 0, -3], v: [0, 0, -1] },
      { p: [15, 0, 6], v: [1, 0, 0] },
    ],
  });
  simulation.step(50);
  expect(agentsOf(simulation).map(({ v }) => v)).toEqual([
    [expect.closeTo(-4, 1), 0, expect.closeTo(3, 1)],
    [1, 0, 0],
  ]);
});

test('a blank painting gets a warning, and a file that is no painting an error', () => {
  const using = (inputs) =>
    flat({ flow: node('painted-flow', inputs), fish: node('species', { steering: wire('flow') }) });
  expect(simulate(using({})).warnings()).toMatchObject([
    { path: ['flow'], message: expect.stringMatching(/Nothing is painted/) },
  ]);
  expect(() => simulate(using({ picture: { name: 'a.png', data: 'iVBORw0KGgoAAAANSUhEUgAA' } }))).toThrow(
    /not a picture as the editor stores one/,
  );
});

test('a legend takes in 0 and all but the outliers, and does not flicker', () => {
  const ramp = (top) =>
    Float32Array.from({ length: 100_000 }, (_, cell) => (cell < 50_000 ? 0 : (cell / 50_000 - 1) * top));
  expect(rangeFor(ramp(4.4).with(7, 900))).toEqual([0, 5]);
  expect(rangeFor(ramp(2.8), [0, 5])).toEqual([0, 5]);
  expect(rangeFor(ramp(0.0028), [0, 5])).toEqual([0, 0.003]);
  expect(rangeFor(ramp(-18))).toEqual([-20, 0]);
  expect(rangeFor(ramp(0).with(7, 900))).toEqual([0, 1000]);
  expect(rangeFor(ramp(0))).toEqual([0, 1]);
});

test.each([
  ['wrap', -17.5],
  ['bounce', 17.5],
  ['open', 0],
])('a game reads a field by cell or by place, also past a %s edge, and restores it', async (edges, beyond) => {
  const flock = await loadFlock(
    flat(
      { place: node('map-position'), heat: node('field', { start: wire('place.x'), decay: 1, resolution: 8 }) },
      edges,
    ),
  );
  const saved = structuredClone(flock.snapshot());
  flock.step(50);
  expect(flock.fields).toEqual(['heat']);
  expect(flock.field('heat').at(6, 0)).toBeCloseTo(7.5 / Math.E, 4);
  flock.restore(saved);
  const { columns, rows, values, at } = flock.field();
  expect([columns, rows, values.length, values[9], at(21, 0)]).toEqual([8, 4, 32, -12.5, beyond]);
  expect(() => flock.field('haet')).toThrow(/no field named "haet".*heat/);
});
