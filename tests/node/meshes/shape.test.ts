import { expect, test } from 'vitest';
import { CELL_PARTS } from '../../../src/geometry/meshes/conventions';
import { distanceGridOf } from '../../../src/geometry/meshes/distance-grid';
import { shapeOfMesh } from '../../../src/geometry/meshes/mesh-shape';
import { sliceOf } from '../../../src/geometry/meshes/slice';
import { finish } from '../../../src/simulation/work';
import { distance, seeded } from '../../support/graphs';
import { boxTriangles, quad } from '../../support/meshes';
import {
  CHURCH,
  church,
  divided,
  firstCrossing,
  flipped,
  gapTo,
  hall,
  isInBox,
  soup,
} from '../../support/triangle-checks';

function shaped(triangles, options = {}) {
  const positions = Float32Array.from(triangles.flat(2));
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  return finish(shapeOfMesh({ positions, indices }, options));
}

function points(seed, count) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => [random() * 20 - 10, random() * 20, random() * 20 - 10]);
}

test('rays and nearest points agree with brute force on loose triangles', () => {
  const triangles = soup(seeded(5), 90);
  const { tree } = shaped(triangles);
  const ends = points(6, 201);
  for (const [at, from] of ends.slice(1).entries()) {
    const length = distance(from, ends[at]);
    const direction = ends[at].map((part, axis) => (part - from[axis]) / length);
    expect(tree.nearest(from).distance).toBeCloseTo(gapTo(triangles, from), 6);
    const hit = tree.cast(from, direction, length);
    expect(hit?.distance ?? Infinity).toBeCloseTo(firstCrossing(triangles, from, ends[at]) * length, 6);
  }
});

test('the grid never promises more room than there is, and knows the inside', () => {
  const triangles = church();
  const table = finish(distanceGridOf(shaped(triangles)));
  const [across, up] = table.subarray(4);
  for (let cell = 0; cell < table.length / 4 - 2; cell += 53) {
    const index = [cell % across, Math.floor(cell / across) % up, Math.floor(cell / across / up)];
    const middle = index.map((at, axis) => table[axis] + (at + 0.5) / table[3]);
    const [x, y, z, sure] = table.subarray(8 + cell * 4);
    const gap = gapTo(triangles, middle);
    expect(Math.floor(Math.abs(sure)) / CELL_PARTS / table[3]).toBeLessThan(gap + 1e-4);
    expect(Math.abs(Math.hypot(x, y, z) - gap) * table[3]).toBeLessThan(1);
    expect(sure < 0).toBe(CHURCH.some((box) => isInBox(middle, box)));
  }
});

const BOX = [[-6, 2, -6], [6, 12, 6]]; // prettier-ignore
const CORE = [[-4, 4, -4], [4, 10, 4]]; // prettier-ignore
const PILLAR = [[-2, 1, -2], [2, 14, 2]]; // prettier-ignore
const box = boxTriangles(...BOX);
const inBox = (p) => isInBox(p, BOX);
const inChurch = (p) => CHURCH.some((part) => isInBox(p, part));
const nowhere = () => false;
const isBottom = (level) => (corners) => corners.every(([, y]) => y === level);
const bottomless = box.filter((corners) => !isBottom(2)(corners));
const floorAt = (y) => quad([-9, y, -9], [-9, y, 9], [9, y, 9], [9, y, -9]);
const halves = [[BOX[0], [0, 12, 6]], [[0, 2, -6], BOX[1]]].flatMap((half) => boxTriangles(...half)); // prettier-ignore

test.each([
  ['closed parts that overlap', church(), inChurch],
  ['parts with no underside, on the ground', church().filter((corners) => !isBottom(0)(corners)), inChurch],
  ['a part with no underside, on a floor', [...bottomless, ...floorAt(2)], inBox],
  ['the same in the air', bottomless, nowhere],
  ['a box with wrongly wound triangles', box.map((each, at) => (at % 4 ? each : flipped([each])[0])), inBox],
  ['a box with repeats', [...box, box[3], ...flipped([box[7]]), [BOX[0], BOX[0], BOX[1]]], inBox],
  ['a box with T-junctions', box.flatMap((each, at) => divided([each], at % 3)), inBox],
  ['a box with a fin', [...box, ...quad([6, 2, 6], [6, 12, 6], [9, 12, 9], [9, 2, 9])], inBox],
  ['two boxes that share a face', halves, inBox],
  ['the same with one partition', halves.toSpliced(8, 2), inBox],
  ['a room that faces inwards', flipped(box), nowhere],
  ['a pillar in that room', [...flipped(box), ...boxTriangles(...PILLAR)], (p) => isInBox(p, PILLAR)],
  ['thick walls', [...box, ...flipped(boxTriangles(...CORE))], (p) => inBox(p) && !isInBox(p, CORE)],
  ['thin walls with a door', hall(1), nowhere],
  ['walls that face both ways', [...box, ...flipped(box)], nowhere],
  ['loose triangles', soup(seeded(2), 60), nowhere],
  ['a box that is said to be hollow', box, nowhere, 'hollow'],
  ['uneven ground that is said to be solid', quad([-9, 3, -9], [-9, 7, 9], [9, 3, 9], [9, 7, -9]), nowhere, 'solid'],
  ['a room that is said to be solid', flipped(box), inBox, 'solid'],
  ['a hall that is said to be solid', hall(1), (p) => isInBox(p, [[-6, 0, -6], [6, 5, 6]]), 'solid'], // prettier-ignore
])('the inside of %s', (_, triangles, isInside, inside = 'auto') => {
  const shape = shaped(triangles, { inside });
  expect(points(3, 600).filter((p) => shape.isInside(p) !== isInside(p))).toEqual([]);
});

const FLAT = { heightAt: () => 0, spacing: Infinity };
const edgesOf = ({ islands }) => islands.map(({ outline, holes }) => [outline, ...holes].map((loop) => loop.length));

test('a slice is as simple for a finely divided model as for a plain one, and has no walls inside a solid', () => {
  expect(edgesOf(finish(sliceOf(shaped(divided(church(), 3)), 1.8, FLAT)))).toEqual([[16]]);
  expect(edgesOf(finish(sliceOf(shaped(flipped(hall())), 1.8, FLAT)))).toEqual([[4, 4]]);
});

test('a slice has the door for whoever fits under it, and follows the ground', () => {
  const holes = (height, land = FLAT) => finish(sliceOf(shaped(hall(1)), height, land)).islands[0].holes.length;
  expect([holes(1.8), holes(2.5), holes(1.8, { heightAt: (x) => x / 6, spacing: 1 })]).toEqual([0, 1, 1]);
});
