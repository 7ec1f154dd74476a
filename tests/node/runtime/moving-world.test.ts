import { describe, expect, test } from 'vitest';
import { boxAt, CHANGES, crossing, housesOf } from '../../../bench/moving-world';
import { loadFlock } from '../../../src/runtime';
import { node, wire } from '../../support/graphs';
import { IS_LONG, longTest } from '../../support/long';

const PLANNERS = ['grid-planner', 'roadmap'];
/** A wall across the world at x = 0, with a door near the straight way and another far from it. */
const WALL = [boxAt(0, -26, [0.2, 1, 24]), boxAt(0, 16, [0.2, 1, 14]), boxAt(0, 42, [0.2, 1, 8])];
const NEAR_DOOR = boxAt(0, 0, [0.2, 1, 2.2]);
const FAR_DOOR = boxAt(0, 32, [0.2, 1, 2.2]);

/** Walkers who start at x = −30, for a goal at x = 30. A grid of this size takes many steps to search. */
function doors(planner, count) {
  const nodes = {
    game: node('game-obstacles'),
    there: node('goal', { position: [30, 0, 0], spread: 3 }),
    plan: node(planner, { goals: wire('there'), obstacles: wire('game') }),
    start: node('spawn-box', { centre: [-30, 0, 0], size: [4, 0, 4] }),
    walkers: node('species', { count, movement: 'walk', maxSpeed: 4, steering: wire('plan'), spawn: wire('start') }),
  };
  return loadFlock({ flockwright: 1, world: { dimensions: 2, size: [100, 5, 100], edges: 'bounce' }, nodes });
}

const along = (flock, axis) => flock.agents().positions.filter((_, at) => at % 3 === axis);

function secondsUntilAllArrive(flock, most = 60) {
  while (Math.min(...along(flock, 0)) < 25 && flock.time < most) flock.step(5);
  return flock.time;
}

describe.each([
  ['grid-planner', 'a shared field', false],
  ['grid-planner', 'their own routes', true],
  ['roadmap', 'a shared goal', false],
])('walkers with a %s and %s', (planner, _, areOrdered) => {
  async function setOut(solids) {
    const flock = await doors(planner, 16);
    flock.setObstacles(solids);
    if (areOrdered) for (let id = 0; id < 16; id++) flock.order(id, [30, 0, id * 0.5 - 4]);
    flock.step(10);
    return flock;
  }

  test.each([
    ['shuts', WALL, [...WALL, NEAR_DOOR]],
    ['opens', [...WALL, NEAR_DOOR], WALL],
  ])('take as long as with a fresh plan when a door %s', async (__, before, after) => {
    const flock = await setOut(before);
    flock.setObstacles(after);
    const fresh = secondsUntilAllArrive(await setOut(after));
    expect(fresh).toBeLessThan(30);
    expect(secondsUntilAllArrive(flock)).toBeLessThan(fresh + 1);
  });

  test('say that they have no way while both doors are shut, and set off when one opens', async () => {
    const flock = await setOut(WALL);
    const warnings = () => flock.problems.filter(({ message }) => message.includes('no way'));
    flock.setObstacles([...WALL, NEAR_DOOR, FAR_DOOR]);
    flock.step(250);
    expect(warnings()).toMatchObject([{ message: expect.stringMatching(/^16 agents/) }]);
    flock.setObstacles([...WALL, FAR_DOOR]);
    expect(secondsUntilAllArrive(flock)).toBeLessThan(22);
    expect(warnings()).toEqual([]);
  });
});

const everything = (flock, step, still) => {
  if (step < 70) CHANGES['ten moving boxes'](flock, step * 5, still);
  if (step % 3 === 0) CHANGES['a Box node that a parameter moves'](flock, step * 10);
  if (step === 18) for (let id = 0; id < 14; id++) flock.order(id, [id * 5 - 35, 0, 30]);
  if (step === 42) CHANGES['a goal that moves'](flock, 200);
};

longTest.each(PLANNERS)(
  'a run with a %s repeats from a snapshot that is taken in the middle of a repair',
  async (planner) => {
    const scene = { planner, count: 80, width: 100, columns: 8, houses: 90, isCrowd: true };
    const still = housesOf(scene);
    const [flock, other] = [await loadFlock(crossing(scene)), await loadFlock(crossing(scene), { threads: 2 })];
    const play = (each, each3 = () => {}) => {
      while (each.steps < 96) {
        each3();
        if (each.steps % 3 === 0) everything(each, each.steps, still);
        each.step(each === flock ? 1 : 3 - (each.steps % 3));
      }
      return each.agents().positions.slice();
    };
    const snapshots = [];
    const moments = IS_LONG ? Array.from({ length: 31 }, (_, at) => at * 3 + 2) : [2, 23, 52];
    const end = play(flock, () => moments.includes(flock.steps) && snapshots.push(flock.snapshot()));
    expect(snapshots.some(({ run }) => run.paced?.rounds.size > 0)).toBe(true);
    expect(play(other)).toEqual(end);
    for (const snapshot of snapshots) {
      other.restore(structuredClone(snapshot));
      expect(play(other)).toEqual(end);
    }
    flock.restore(snapshots[1]);
    expect(play(flock)).toEqual(end);
    other.dispose();
  },
);

test('every sense of obstacles finds those of a large list where a game has put them', async () => {
  const still = housesOf({ houses: 100, width: 100 });
  const nodes = {
    game: node('game-obstacles'),
    near: node('nearest-obstacle', { obstacles: wire('game'), range: 6, solid: false }),
    gap: node('memory', { next: wire('near.distance') }),
    push: node('combine', { y: wire('gap') }),
    walkers: node('species', { count: 200, maxSpeed: 0, steering: wire('push') }),
  };
  const graph = { flockwright: 1, world: { dimensions: 2, size: [100, 5, 100], edges: 'bounce' }, nodes };
  const flock = await loadFlock(graph);
  const { positions } = flock.agents();
  const gapTo = ({ centre, half, yaw }, x, z) => {
    const [dx, dz] = [x - centre[0], z - centre[2]];
    const beyond = [
      Math.abs(dx * Math.cos(yaw) - dz * Math.sin(yaw)) - half[0],
      Math.abs(dx * Math.sin(yaw) + dz * Math.cos(yaw)) - half[2],
    ];
    return Math.hypot(...beyond.map((part) => Math.max(part, 0))) + Math.min(Math.max(...beyond), 0);
  };
  for (let step = 0; step < 20; step++) {
    const carts = Array.from({ length: step % 4 }, (_, at) =>
      boxAt(step * 5 - 50, at * 45 - 45, [1 + step / 4, 1, 2], step),
    );
    const solids = [...carts, ...still.slice(step)];
    flock.setObstacles(solids);
    flock.step();
    const misses = flock.values('gap').map((gap, at) => {
      const gaps = solids.map((solid) => gapTo(solid, positions[at * 3], positions[at * 3 + 2]));
      return Math.abs(Math.min(gap, 6) - Math.min(...gaps, 6));
    });
    expect(Math.max(...misses)).toBeLessThan(1e-3);
  }
});
