import { describe, expect, test } from 'vitest';
import { LatestSender } from '../../../src/app/stage/latest-sender';
import { shapeOf } from '../../../src/geometry/solids';
import { BODIES, FIELD_LANE } from '../../../src/ir/scene';
import { frameWorld, Lens } from '../../../src/viewport/camera';
import { ChaseCamera } from '../../../src/viewport/chase';
import { depthOfAgents } from '../../../src/viewport/player';
import { distanceToGround } from '../../../src/viewport/rays';
import { BODY_SHAPES } from '../../../src/viewport/shapes/bodies';
import { Landscape } from '../../../src/viewport/shapes/landscape';
import { Pacer } from '../../../src/worker/pacer';

const ALONG_X = { origin: [0, 0, 0], direction: [1, 0, 0] };

function sampleOf(agents) {
  const rows = agents.flatMap(({ at, id = 0 }) => [...at, id, 0, 0, 0, 0, 1, 0, 0, 0]);
  return { look: { size: 1 }, floats: Float32Array.from(rows), stride: 12, time: 0 };
}

/** Ten seconds on a screen that refreshes at a rate, where steps and drawing take so many seconds each. */
function play({ rate = 60, stepCost = 0, drawCost = 0, isQueued = false }) {
  let now = 0;
  let steps = 0;
  let most = 0;
  const pacer = new Pacer(0.045, () => now);
  while (now < 10.001) {
    const start = now;
    const taken = pacer.frame(0.02, isQueued, () => (now += isQueued ? 0 : stepCost));
    steps = steps + taken;
    most = Math.max(most, taken);
    now = start + Math.max(1 / rate, taken * stepCost + drawCost);
  }
  return { steps, most, pace: pacer.pace };
}

describe('pacing', () => {
  test.each([30, 60, 144])('takes 50 steps a second at %i frames a second', (rate) => {
    for (const isQueued of [false, true]) expect(play({ rate, isQueued })).toMatchObject({ steps: 500, pace: 1 });
  });

  test.each([false, true])('slows, and says so, when a step takes five times too long (queued: %s)', (isQueued) => {
    const { most, pace } = play({ stepCost: 0.1, isQueued });
    expect(most).toBeLessThanOrEqual(2);
    expect(pace).toBeCloseTo(0.2, 1);
  });

  test('keeps real time when only drawing is slow', () => {
    expect(play({ stepCost: 0.001, drawCost: 0.08, isQueued: true }).pace).toBeCloseTo(1, 1);
  });
});

test('a stream of values sends the first and the last, and never two at once', async () => {
  const sent = [];
  const finishers = [];
  const latest = new LatestSender((value) => new Promise((finish) => [sent.push(value), finishers.push(finish)]));
  for (let value = 1; value <= 50; value++) {
    latest.post(value);
    await Promise.resolve();
  }
  expect(sent).toEqual([1]);
  finishers[0]();
  await expect.poll(() => sent).toEqual([1, 50]);
});

describe('picking', () => {
  test('finds the near face of each solid, and misses past a round corner', () => {
    const solid = (shape) => shapeOf({ shape, centre: [10, 0, 3], half: [5, 5, 5] });
    expect(solid('box').ray([0, 0, 0], [1, 0, 0])).toBeCloseTo(5);
    expect(solid('sphere').ray([0, 0, 0], [1, 0, 0])).toBeCloseTo(6);
    expect(solid('column').ray([0, 4.5, 0], [1, 0, 0])).toBeCloseTo(6);
    expect(solid('sphere').ray([0, 4.5, 0], [1, 0, 0])).toBe(Infinity);
  });

  test('meets a ramp where it rises to the ray', () => {
    const table = Float32Array.from([0, 20, 0, 20].flatMap((height) => [height, 0, 0, 0]));
    const ramp = { resolution: 2, size: [100, 30, 100], table };
    expect(distanceToGround({ ...ALONG_X, origin: [-50, 5, 0] }, ramp)).toBeCloseTo(25, 2);
    expect(distanceToGround({ ...ALONG_X, origin: [-50, 25, 0] }, ramp)).toBeUndefined();
  });

  test('puts the player in the larger of two flocks on one ray, unless a hill hides it', () => {
    const flock = (x, count) => Array.from({ length: count }, () => ({ at: [x, 1, 0] }));
    const samples = [sampleOf([...flock(40, 5), ...flock(140, 20), { at: [90, 0, 0], id: -1 }])];
    expect(depthOfAgents(ALONG_X, samples, 10, Infinity)).toBeCloseTo(140);
    expect(depthOfAgents(ALONG_X, samples, 10, 100)).toBeCloseTo(40);
  });
});

test('the follow camera keeps to its agent when rows are reordered', () => {
  const agents = [0, 1, 2, 3].map((id) => ({ id, at: [id * 100, 0, 0] }));
  const chase = new ChaseCamera();
  const aim = (rows) => chase.aim({ target: [0, 0, 0], span: 5, yaw: 0, pitch: 0 }, 0, [sampleOf(rows)], 0).target;
  expect(aim(agents)).toEqual(aim(agents.toReversed()));
});

test.each([0.4, 1, 2.5])('a bare world of any shape fills a picture %f wide without leaving it', (aspect) => {
  for (const size of [
    [60, 30, 60],
    [400, 5, 20],
    [2, 50, 2],
  ]) {
    // prettier-ignore
    const world = { dimensions: 3, size, edges: 'wrap' };
    const lens = new Lens(frameWorld(world, false, aspect, false), aspect, 1, world);
    const corners = [-0.5, 0.5].flatMap((x) => [0, 1].flatMap((y) => [-0.5, 0.5].map((z) => [x, y, z])));
    const offsets = corners
      .map((corner) => lens.project(corner.map((part, axis) => part * size[axis])))
      .flatMap(([x, y]) => [Math.abs(x / aspect - 0.5), Math.abs(y - 0.5)]);
    expect(Math.max(...offsets)).toBeLessThanOrEqual(0.5);
    expect(Math.max(...offsets)).toBeGreaterThan(0.44);
  }
});

test.each(BODIES)('the sprite of a %s has room for its strokes at both ends of a beat', (name) => {
  const { trunk, limb, reach } = BODY_SHAPES[name];
  for (const [end, swing] of [trunk, limb].flatMap((stroke) => [stroke.slice(0, 2), stroke.slice(2)])) {
    for (const beat of [-1, 1]) {
      const distance = Math.hypot(...[0, 1, 2].map((axis) => end[axis] + swing[axis] * beat));
      expect(distance + end[3]).toBeLessThanOrEqual(reach * 1.15);
    }
  }
});

test('a river goes on past the edge of the world, and a lake beside that edge is not seen twice', () => {
  const size = [64, 20, 64];
  const table = new Float32Array(65 * 65 * 4);
  for (let sample = 0; sample < 65 * 65; sample++) {
    const x = (sample % 65) - 32;
    const z = Math.floor(sample / 65) - 32;
    if (Math.abs(z + 20) > 2 && Math.hypot(x - 25, z - 10) > 5) continue;
    table[sample * 4] = -2;
    table[sample * 4 + FIELD_LANE.water] = 1.5;
  }
  const { vertices } = new Landscape({ resolution: 65, size, table }, { dimensions: 2, size, edges: 'bounce' });
  const wetOutside = [];
  for (let at = 0; at < vertices.length; at += 13)
    if (vertices[at] > 32.5 && vertices[at + 7] > 0) wetOutside.push(vertices[at + 2]);
  expect(new Set(wetOutside)).toEqual(new Set([-22, -21, -20, -19, -18]));
});
