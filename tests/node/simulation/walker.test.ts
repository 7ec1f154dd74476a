import { expect, test } from 'vitest';
import { Lens } from '../../../src/viewport/camera';
import { settleWalker, stepWalker, walkerNear } from '../../../src/simulation/walker';
import { WalkerCamera } from '../../../src/worker/walker-view';
import { node, seeded, simulate } from '../../support/graphs';
import { apart, betweenSegments, cornersOf, landscape, onMap, SIZE, sidesOf, toSegment } from '../../support/towns';

const RUN = { ahead: 1, right: 0, isRunning: true, yaw: 0 };
const flatWith = (...scenery) => ({ world: { size: SIZE }, scenery });

test.each([1 / 60, 1])('in steps of %s s the player goes round a trunk, and on', (seconds) => {
  const scene = flatWith({ kind: 'trees', trees: { table: Float32Array.from([0.1, 0, -4, 10]) } });
  let walker = walkerNear([0, 0, 0], 0, scene);
  for (let time = 0; time < 2; time += seconds) {
    walker = stepWalker(walker, RUN, seconds, scene);
    expect(apart(onMap(walker.position), [0.1, -4])).toBeGreaterThan(0.8);
  }
  expect(walker.position[0]).toBeLessThan(-0.7);
  expect(walker.position[2]).toBeLessThan(-12);
});

test('the player slides along a turned house, and is put outside one that is built on top of them', () => {
  const house = { shape: 'box', centre: [0, 3, -10], half: [30, 3, 2], yaw: Math.PI / 4 };
  const scene = flatWith({ kind: 'town', town: { buildings: [house] } });
  const gap = ({ position }) => Math.abs(position[0] + position[2] + 10) / Math.SQRT2 - 2;
  let walker = walkerNear([0, 0, 0], 0, scene);
  for (let step = 0; step < 30; step++) walker = stepWalker(walker, RUN, 0.1, scene);
  expect(gap(walker)).toBeCloseTo(0.35, 2);
  expect(walker.position[0]).toBeGreaterThan(3);

  const buried = settleWalker(walkerNear([0, 0, -10], 0, flatWith()), scene);
  expect(gap(buried)).toBeGreaterThan(0.3);
  expect(gap(buried)).toBeLessThan(1.5);
});

test('the camera comes in front of a house behind the player, and backs away again', () => {
  const house = { shape: 'box', centre: [0, 5, 6], half: [4, 5, 2] };
  const scene = flatWith({ kind: 'town', town: { buildings: [house] } });
  let walker = walkerNear([0, 0, 0], 0, scene);
  const follower = new WalkerCamera();
  const camera = { target: [0, 0, 0], span: 11, yaw: 0, pitch: 0.3, isTop: false };
  const { eye } = new Lens(follower.aim(camera, walker, 0, scene), 100, 100, scene.world);
  expect(eye[2]).toBeLessThan(3.9);
  expect(eye[2]).toBeGreaterThan(3);
  walker = stepWalker(walker, RUN, 2, scene);
  expect(follower.aim(camera, walker, 0, scene).span).toBeCloseTo(11);
});

test('running about a town on a hill, the player crosses no wall and is never stuck', () => {
  const features = { hill: node('mountain', { radius: 90, height: 9, roughness: 0 }), town: node('city') };
  const scene = { world: { size: SIZE }, ...simulate(landscape(features)).scene() };
  const { buildings } = scene.scenery.find(({ kind }) => kind === 'town').town;
  const walls = buildings.flatMap((building) => sidesOf(cornersOf(building)));
  const random = seeded(5);
  let walker = walkerNear(buildings[0].centre, 0, scene);
  let closest = Infinity;
  let distance = 0;
  let bumps = 0;
  for (let leg = 0; leg < 150; leg++) {
    const from = onMap(walker.position);
    const yaw = Math.atan2(...from) + (random() - 0.5) * 5;
    for (let step = 0; step < 16; step++) {
      const before = onMap(walker.position);
      walker = stepWalker(walker, { ...RUN, yaw }, 0.03, scene);
      const near = walls.filter((wall) => toSegment(before, wall) < 1);
      closest = Math.min(closest, ...near.map((wall) => betweenSegments([before, onMap(walker.position)], wall)));
      bumps += +near.some((wall) => toSegment(before, wall) < 0.36);
    }
    distance += apart(from, onMap(walker.position));
  }
  expect(closest).toBeGreaterThan(0.3);
  expect(bumps).toBeGreaterThan(100);
  expect(distance).toBeGreaterThan(200);
});
