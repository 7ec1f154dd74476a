import { expect, test } from 'vitest';
import { stepWalker, walkerNear } from '../../../src/simulation/walker';
import { DISTANCE_PER_SPAN, towardsEye } from '../../../src/viewport/camera';
import { WalkerCamera } from '../../../src/worker/walker-view';
import { graph, node, simulate } from '../../support/graphs';
import { boxTriangles, meshFile } from '../../support/meshes';
import { CHURCH, church, firstCrossing, hall, isInBox } from '../../support/triangle-checks';

const EAST = -Math.PI / 2;
const sceneOf = (triangles) => simulate(graph({ mesh: node('mesh', { file: meshFile(triangles) }) })).scene();

/** Where it is after each step of running east. */
function trail(scene, start, seconds, yaw = EAST) {
  let walker = walkerNear(start, yaw, scene);
  return Array.from({ length: seconds * 50 }, () => {
    walker = stepWalker(walker, { ahead: 1, right: 0, isRunning: true, yaw }, 0.02, scene);
    return walker.position;
  });
}

test('the player climbs stairs, crosses a deck that it can also pass under, and falls off its end', () => {
  const stairs = Array.from({ length: 15 }, (_, step) =>
    boxTriangles([step * 0.28, 0, -1], [4.2, (step + 1) * 0.2, 1]),
  );
  const scene = sceneOf([...stairs.flat(), ...boxTriangles([4.2, 2.8, -4], [12, 3, 4])]);
  const over = trail(scene, [-3, 0, 0], 3);
  for (const [, y] of over.filter(([x]) => x > 4.2 && x < 12)) expect(y).toBeCloseTo(3, 5);
  expect(over.filter(([x, y]) => x > 12.5 && y > 0.5 && y < 2.5).length).toBeGreaterThan(5);
  expect(over.at(-1)[0]).toBeGreaterThan(20);
  expect(over.at(-1)[1]).toBe(0);
  const under = trail(scene, [-3, 0, 3], 3);
  expect(under.every(([, y]) => y === 0)).toBe(true);
  expect(under.at(-1)[0]).toBeGreaterThan(20);
});

test('a thin wall stops the player, and it leaves by a door that is high enough', () => {
  const reached = (triangles, z) => trail(sceneOf(triangles), [0, 0, z], 2).at(-1)[0];
  expect(reached(hall(1), -2)).toBeCloseTo(6 - 0.35, 2);
  expect(reached(hall(1), 2)).toBeGreaterThan(10);
  expect(reached(hall(1, 1.5), 2)).toBeLessThan(6);
});

test('the player starts outside a solid, and on a floor that is too low to stand under', () => {
  const { position } = walkerNear([0, 0, 0], 0, sceneOf(church()));
  expect(CHURCH.some((box) => isInBox(position.with(1, position[1] + 1), box))).toBe(false);
  expect(walkerNear([0, 0, 0], 0, sceneOf(boxTriangles([-9, 0, -9], [9, 1, 9]))).position[1]).toBeCloseTo(1, 5);
});

test('its camera stays on its own side of a wall', () => {
  const scene = sceneOf(hall());
  const walker = walkerNear([-5.6, 0, 0], EAST, scene);
  const wanted = { target: [0, 0, 0], yaw: EAST, pitch: 0.3, span: 6 };
  const { target, span } = new WalkerCamera().aim(wanted, walker, 0, scene);
  const eye = towardsEye(EAST, 0.3).map((part, axis) => target[axis] + part * span * DISTANCE_PER_SPAN);
  expect(eye[0]).toBeLessThan(-5.7);
  expect(firstCrossing(hall(), target, eye)).toBe(Infinity);
});
