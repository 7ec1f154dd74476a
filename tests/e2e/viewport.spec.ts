// oxlint-disable typescript/unbound-method -- Patched methods are called with their own `this`.
import { expect } from '@playwright/test';
import { button, documentOf, statusOf, testWithoutGl, test } from './support/app';
import {
  engine,
  expectMovingFlock,
  expectPatch,
  flockOf,
  inWorkers,
  patch,
  positionsOf,
  show,
} from './support/viewport';

const LAND = {
  lake: { type: 'lake' },
  wood: { type: 'forest' },
  land: { type: 'terrain', inputs: { resolution: 65, features: { from: ['lake', 'wood'] } } },
};

const stepsOf = async (page) => (await statusOf(page)).steps;
const edit = (page, id, node) =>
  page.evaluate(
    ([key, value]) =>
      window.flockwright.store.edit((before) => ({ ...before, nodes: { ...before.nodes, [key]: value } })),
    [id, node],
  );

function countCalls() {
  self.calls = { readPixels: 0, getBufferSubData: 0, beginTransformFeedback: 0, drawArrays: 0 };
  for (const name of Object.keys(self.calls)) {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      self.context = this;
      self.calls[name]++;
      if (name === 'readPixels' && ArrayBuffer.isView(args[6])) self.calls.waitingReads++;
      return original.apply(this, args);
    };
  }
  self.calls.waitingReads = 0;
}
const callsIn = (page) =>
  page
    .workers()
    .at(-1)
    .evaluate(() => self.calls);

test('the GPU draws a moving flock with no wait for a read-back, rests while paused, and hands the flock over', async ({
  page,
}) => {
  await inWorkers(page, countCalls);
  await show(page, flockOf(), 'view=player&backend=gpu');
  const before = await callsIn(page);
  await expectMovingFlock(page);
  const after = await callsIn(page);
  expect(await statusOf(page)).toMatchObject({ backend: 'gpu', playing: false });
  expect(after.beginTransformFeedback).toBeGreaterThan(before.beginTransformFeedback);
  expect(after.waitingReads).toBe(before.waitingReads);
  // Rewind copies the three layers of the state behind a fence, on every 25th step. The look for reversals does so twice.
  expect(after.getBufferSubData).toBeLessThanOrEqual(3 * (Math.ceil(((await stepsOf(page)) + 1) / 25) + 2));

  const drawsOverAWhile = async () => {
    const { drawArrays } = await callsIn(page);
    await page.waitForTimeout(500);
    return (await callsIn(page)).drawArrays - drawArrays;
  };
  await expect.poll(drawsOverAWhile).toBe(0);

  const flock = await positionsOf(page);
  const picture = await patch(page);
  const steps = await stepsOf(page);
  for (const [choice, backend] of [
    ['cpu', 'wasm'],
    ['interpreter', 'interpreter'],
    ['gpu', 'gpu'],
  ]) {
    // prettier-ignore
    await engine(page, 'setBackend', choice);
    await expect.poll(() => statusOf(page)).toMatchObject({ backend, steps, reason: 'chosen by hand' });
    expect(await positionsOf(page)).toEqual(flock);
    await expect.poll(async () => Math.abs((await patch(page)).x - picture.x)).toBeLessThan(2);
  }
});

/** A card whose driver compiles in the background. Each call of WebAssembly, or draw, can be made to seem slow. */
function seemACard() {
  const { getParameter, getExtension, getProgramParameter, shaderSource, drawArrays } =
    WebGL2RenderingContext.prototype;
  const COMPLETION_STATUS_KHR = 0x91b1;
  const now = performance.now.bind(performance);
  let added = 0;
  Object.assign(self, { callCost: 0, drawCost: 0, isCompiling: false, waitsForShaders: 0 });
  performance.now = () => now() + added;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, given) {
      const slowed = Object.entries(new Instance(...given).exports).map(([name, call]) => [
        name,
        (...args) => ((added += self.callCost), call(...args)),
      ]);
      return { exports: Object.fromEntries(slowed) };
    },
  });
  Object.assign(WebGL2RenderingContext.prototype, {
    getParameter(name) {
      return name === 0x9246 ? 'A graphics card' : getParameter.call(this, name);
    },
    getExtension(name) {
      return name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR } : getExtension.call(this, name);
    },
    getProgramParameter(program, name) {
      if (name === COMPLETION_STATUS_KHR) return !self.isCompiling;
      if (name === this.LINK_STATUS && self.isCompiling) self.waitsForShaders++;
      return getProgramParameter.call(this, program, name);
    },
    shaderSource(shader, source) {
      shaderSource.call(this, shader, self.isRefusing && source.includes('sampler2DArray') ? 'refused' : source);
    },
    drawArrays(...args) {
      added += self.drawCost;
      drawArrays.apply(this, args);
    },
  });
}

test('Automatic hands a costly flock to a graphics card, never waits for a shader, and remembers a loss @long', async ({
  page,
}) => {
  const seem = (values) => page.workers()[0].evaluate((given) => void Object.assign(self, given), values);
  const expectStatus = (status) => expect.poll(() => statusOf(page)).toMatchObject(status);
  const steerBy = (...from) => edit(page, 'birds', flockOf({ steering: { from } }).nodes.birds);
  const rules = { roam: { type: 'wander' }, flock: { type: 'flock' }, slow: { type: 'drag' } };
  await inWorkers(page, seemACard);
  await show(page, flockOf({ steering: { from: ['roam'] } }, { ...rules, ...LAND }));
  await engine(page, 'play');
  await expectStatus({
    choice: 'auto',
    backend: 'wasm',
    renderer: 'A graphics card',
    reason: 'fast enough for this flock',
  });
  await seem({ callCost: 20 });
  await expectStatus({ backend: 'gpu', reason: 'faster than the CPU for this flock' });
  await expectMovingFlock(page);

  await seem({ isCompiling: true });
  const flock = await positionsOf(page);
  await steerBy('roam', 'flock');
  await expectStatus({ backend: 'wasm', isStale: false, reason: 'until the GPU is ready' });
  expect(await positionsOf(page)).toEqual(flock);
  await expectMovingFlock(page);
  expect(await page.workers()[0].evaluate(() => self.waitsForShaders)).toBe(0);
  await seem({ isCompiling: false });
  await engine(page, 'play');
  await expectStatus({ backend: 'gpu' });

  await seem({ isRefusing: true });
  await steerBy('flock');
  await expectStatus({ backend: 'wasm', isStale: false, reason: expect.stringMatching(/refused/) });

  await seem({ isRefusing: false, drawCost: 500 });
  await steerBy('slow');
  await engine(page, 'load');
  await expectStatus({ backend: 'wasm', reason: 'the GPU was no faster' });
  const stored = await page.evaluate(() => JSON.parse(localStorage.getItem('flockwright.gpu-trials')));
  expect(stored.at(-1).renderer).toBe('A graphics card');
  expect(stored.at(-1).gpu).toBeGreaterThan(stored.at(-1).cpu);
});

test.describe('a machine that cannot use the GPU back end shows a moving flock, and says why', () => {
  async function expectFallback(page, reason, renderer) {
    await show(page, flockOf(), 'backend=gpu');
    await expectMovingFlock(page);
    expect(await statusOf(page)).toMatchObject({ backend: 'wasm', renderer: expect.stringMatching(renderer) });
    await expect(page.getByText(reason)).toBeVisible();
  }

  test('with no float targets @long', async ({ page }) => {
    await inWorkers(page, () => {
      const { getExtension } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getExtension = function (name) {
        return /color_buffer/i.test(name) ? null : getExtension.call(this, name);
      };
    });
    await expectFallback(page, /cannot render to float textures/, /SwiftShader/);
  });

  test('with no WebGL in workers', async ({ page }) => {
    await inWorkers(page, () => {
      const { getContext } = OffscreenCanvas.prototype;
      OffscreenCanvas.prototype.getContext = function (kind, options) {
        return kind === '2d' ? getContext.call(this, kind, options) : null;
      };
    });
    await expectFallback(page, /no WebGL2/, /2D canvas/);
  });

  testWithoutGl('with no WebGL at all', ({ page }) => expectFallback(page, /no WebGL2/, /2D canvas/));
});

test('a lost context and a dead worker recover, with the graph and the last good flock @long', async ({ page }) => {
  await inWorkers(page, countCalls);
  await show(page, flockOf(), 'view=player&backend=gpu');
  await expectPatch(page);
  await edit(page, 'birds', flockOf({ steering: { from: 'birds' } }).nodes.birds);
  await expect.poll(() => statusOf(page)).toMatchObject({ isStale: true });
  const document = await documentOf(page);
  const accidents = [
    () => self.context.getExtension('WEBGL_lose_context').loseContext(),
    () => void setTimeout(() => self.close()),
  ];
  for (const accident of accidents) {
    const [replacement] = await Promise.all([page.waitForEvent('worker'), page.workers().at(-1).evaluate(accident)]);
    await expect.poll(() => replacement.evaluate(() => self.calls?.drawArrays)).toBeGreaterThan(0);
    await expectMovingFlock(page);
    expect(await statusOf(page)).toMatchObject({ backend: 'wasm', agents: 60, isStale: true });
    expect(await documentOf(page)).toEqual(document);
  }
});

test('edits keep the flock running, and a force that is not finite is traced to its node @long', async ({ page }) => {
  const nodes = {
    huge: { type: 'multiply', inputs: { a: { from: 'me.position' }, b: 0 } },
    huger: { type: 'multiply', inputs: { a: { from: 'huge' }, b: 1e30 } },
    me: { type: 'self' },
    loose: { type: 'no-such-node' },
  };
  await show(page, flockOf({ steering: { from: 'huger' } }, nodes), 'view=player&backend=gpu');
  await engine(page, 'play');
  for (const backend of ['gpu', 'cpu']) {
    await engine(page, 'setBackend', backend);
    await edit(page, 'huge', { type: 'multiply', inputs: { a: { from: 'me.position' }, b: 1e30 } });
    await expect.poll(() => statusOf(page)).toMatchObject({ problems: [{ code: 'not-finite', path: ['huger'] }] });
    await edit(page, 'huge', nodes.huge);
    await expect.poll(() => statusOf(page)).toMatchObject({ problems: [], compiles: 1, isStale: false });
  }

  await edit(page, 'me', { type: 'no-such-node' });
  await expect.poll(() => statusOf(page)).toMatchObject({ isStale: true });
  const steps = await stepsOf(page);
  await expect.poll(() => stepsOf(page)).toBeGreaterThan(steps);
});

testWithoutGl(
  'during a pause, walkers ride the ground as it is edited, before their first step or after @long',
  async ({ page }) => {
    const outline = [[-99, -99], [99, -99], [99, 99], [-99, 99]]; // prettier-ignore
    const plateau = (height) => ({ type: 'plateau', inputs: { outline, height } });
    const land = { type: 'terrain', inputs: { resolution: 17, features: { from: 'table' } } };
    await show(page, flockOf({ movement: 'walk', count: 3 }, { table: plateau(1), land }));
    for (const command of ['restart', 'step']) {
      await engine(page, command);
      for (const height of [9, 4]) {
        await edit(page, 'table', plateau(height));
        expect((await positionsOf(page)).map(([, y]) => y)).toEqual([height, height, height]);
      }
    }
  },
);

test.describe('on a dense screen', () => {
  test.use({ deviceScaleFactor: 2 });

  test('land, water and trees are drawn, in every pixel that the screen has @long', async ({ page }) => {
    await show(page, flockOf({ count: 5 }, LAND, { edges: 'open' }));
    await button(page, 'Top camera').click();
    const isWater = (red, green, blue) => blue > red + 50 && blue > green + 10 && red < 70;
    const isTrees = (red, green, blue) => green > red + 10 && green > blue && green < 85;
    await expect(async () => {
      const water = await patch(page, isWater);
      const trees = await patch(page, isTrees);
      expect(water.count).toBeGreaterThan(5000);
      // The default forest lies south-west of the default lake.
      expect(trees.x).toBeLessThan(water.x - 30);
      expect(trees.y).toBeGreaterThan(water.y + 30);
    }).toPass({ timeout: 40_000 });
    const density = () => page.locator('.stage canvas').evaluate((canvas) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBeCloseTo(2, 1);
  });
});
