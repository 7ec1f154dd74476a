import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import movingObstacle from '../../cases/moving-obstacle.json';
import { distance, node, wire } from '../../support/graphs';
import { changed, least, most } from '../../support/outcomes';

const RADIUS = 0.25;
const round = (shape, x, z, radius) => ({ shape, centre: [x, 1, z], half: [radius, 1, radius] });
const box = (x, halfLength, halfWidth, yaw = 0) => ({
  shape: 'box',
  centre: [x, 1, 0],
  half: [halfLength, 1, halfWidth],
  yaw,
});

function gapTo({ shape, centre, half, yaw }, point) {
  const x = point[0] - centre[0];
  const z = point[2] - centre[2];
  if (shape !== 'box') return Math.hypot(x, z) - half[0];
  const along = Math.abs(x * Math.cos(yaw) - z * Math.sin(yaw)) - half[0];
  const across = Math.abs(x * Math.sin(yaw) + z * Math.cos(yaw)) - half[2];
  return Math.hypot(Math.max(along, 0), Math.max(across, 0));
}

function placesOf(flock) {
  const { ids, positions } = flock.agents();
  return Array.from(ids, (_, at) => [...positions.subarray(at * 3, at * 3 + 3)]);
}

/** Drives some solids along x. The gap is to where they are at the end of each step, so a push does not pass for giving way. */
function drive(flock, solidsAt, speed, move = (x) => flock.setObstacles(solidsAt(x))) {
  const from = -8 - speed * 4;
  const result = { gap: Infinity, furthest: -Infinity };
  for (let x = from; x < 7; x = from + speed * flock.time) {
    move(x);
    flock.step();
    const places = placesOf(flock);
    const gaps = solidsAt(from + speed * flock.time).flatMap((solid) => places.map((place) => gapTo(solid, place)));
    result.gap = Math.min(result.gap, least(gaps));
    result.furthest = Math.max(result.furthest, most(places.map((place) => place[0])));
  }
  return result;
}

function expectStepsAside({ gap, furthest }) {
  expect(gap).toBeGreaterThan(RADIUS - 0.01);
  // One who is driven along in front ends beyond x = 7.
  expect(furthest).toBeLessThan(3.5);
}

const GIVEN = {
  'a sphere': (x) => [round('sphere', x, 0, 1.5)],
  'a turned box': (x) => [box(x, 2, 1, 0.7)],
  'a plank, side on': (x) => [box(x, 0.1, 5)],
  'a row of columns': (x) => [-2, -1, 0, 1, 2].map((z) => round('column', x, z, 0.5)),
};

test.each(Object.keys(GIVEN).flatMap((name) => [1, 8].map((speed) => [name, speed])))(
  'walkers step aside for %s at %i m/s',
  async (name, speed) => expectStepsAside(drive(await loadFlock(movingObstacle), GIVEN[name], speed)),
);

const withNodes = (nodes, ...obstacles) =>
  changed(
    { ...movingObstacle, nodes: { ...movingObstacle.nodes, ...nodes } },
    { go: { obstacles: wire(...obstacles) } },
  );

test('walkers back away from a cart that fills their corridor', async () => {
  const side = (z) => node('wall', { line: [[-10, z], [15, z]] }); // prettier-ignore
  const flock = await loadFlock(withNodes({ north: side(-1.4), south: side(1.4) }, 'cart', 'north', 'south'));
  expect(drive(flock, (x) => [box(x, 1, 1.2)], 1.2).gap).toBeGreaterThan(RADIUS - 0.01);
});

/** For each node: its inputs, the one that places it, and the solid that it then is. */
const OWN = {
  column: [{ radius: 1.5 }, 'base', (x) => [x, 0, 0], (x) => round('column', x, 0, 1.5)],
  sphere: [{ radius: 1.5 }, 'centre', (x) => [x, 0, 0], (x) => round('sphere', x, 0, 1.5)],
  box: [{ size: [3, 2, 3] }, 'centre', (x) => [x, 1, 0], (x) => box(x, 1.5, 1.5)],
  wall: [{ thickness: 0.2 }, 'line', (x) => [[x, -3], [x, 3]], (x) => box(x, 0.1, 3)], // prettier-ignore
  polygon: [{}, 'outline', (x) => [[x - 1, -2], [x + 1, -2], [x + 1, 2], [x - 1, 2]], (x) => box(x, 1, 2)], // prettier-ignore
};

async function withOwn(type) {
  const [inputs, input, valueAt] = OWN[type];
  const flock = await loadFlock(withNodes({ thing: node(type, { ...inputs, [input]: valueAt(-15) }) }, 'thing'));
  return { flock, move: (x) => flock.setInput('thing', input, valueAt(x)) };
}

test.each(Object.keys(OWN))(
  "walkers step aside for the graph's own %s, which a game moves by its input",
  async (type) => {
    const { flock, move } = await withOwn(type);
    expectStepsAside(drive(flock, (x) => [OWN[type][3](x)], 1.5, move));
  },
);

test("one of the graph's own solids counts as still once it is left alone, and a snapshot holds its motion", async () => {
  const { flock, move } = await withOwn('column');
  const homes = placesOf(flock);
  const fromHome = () => most(placesOf(flock).map((place, id) => distance(place, homes[id])));
  for (let step = 0; step < 20; step++) {
    move(-4 + step * 0.05);
    flock.step();
  }
  expect(fromHome()).toBeGreaterThan(0.3);
  const snapshot = flock.snapshot();
  flock.step(10);
  const soon = placesOf(flock);
  flock.step(200);
  expect(fromHome()).toBeLessThan(0.1);
  flock.restore(snapshot);
  flock.step(10);
  expect(placesOf(flock)).toEqual(soon);
});
