import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { convert } from '../support/animals';
import { EVERY_EXAMPLE } from './support/examples';
import { statusOf, test } from './support/app';
import { holdToLeastLimits } from './support/least-limits';
import { engine, expectMovingFlock, flockOf, inWorkers, isYellow, patch, show } from './support/viewport';

const LAND = {
  lake: { type: 'lake' },
  wood: { type: 'forest' },
  land: { type: 'terrain', inputs: { resolution: 33, features: { from: ['lake', 'wood'] } } },
  flock: { type: 'flock' },
};
const refusalsIn = (page) => page.workers()[0].evaluate(() => self.refusals);

test.beforeEach(({ page }) => inWorkers(page, holdToLeastLimits));

test("at WebGL2's least limits, the GPU steps and draws a flock, and what does not fit runs on the CPU @long", async ({
  page,
}) => {
  await show(page, flockOf({ steering: { from: 'flock' } }, LAND), 'view=player&backend=gpu');
  await expectMovingFlock(page);
  expect(await statusOf(page)).toMatchObject({ backend: 'gpu', problems: [] });
  expect(await refusalsIn(page)).toEqual([]);

  // Each species that is searched takes samplers, of which there are sixteen.
  const nodes = {};
  const names = Array.from({ length: 9 }, (_, index) => `kind-${index}`);
  for (const name of names) {
    nodes[name] = { type: 'species', inputs: { count: 40 } };
    nodes[`near-${name}`] = { type: 'neighbours', inputs: { species: { from: name } } };
    nodes[`join-${name}`] = { type: 'cohesion', inputs: { neighbours: { from: `near-${name}` } } };
  }
  const wide = flockOf({ steering: { from: names.map((name) => `join-${name}`) } }, nodes);
  await page.evaluate((document) => window.flockwright.store.edit(() => document), wide);
  await expect.poll(() => statusOf(page)).toMatchObject({ backend: 'wasm', agents: 420, isStale: false });
  await expectMovingFlock(page);
});

test("at WebGL2's least limits, the GPU steps and draws an animated model @long", async ({ page }) => {
  const { model } = await convert(readFileSync('tests/cases/rigs/robot.glb'));
  await show(page, flockOf({ model, movement: 'walk', size: 8, count: 12 }), 'view=player&backend=gpu');
  await engine(page, 'play');
  await expect.poll(async () => (await statusOf(page))?.steps).toBeGreaterThan(0);
  await engine(page, 'pause');
  await expect.poll(async () => (await patch(page, isYellow)).count).toBeGreaterThan(50);
  expect([(await statusOf(page)).backend, await refusalsIn(page)]).toEqual(['gpu', []]);
});

for (const name of EVERY_EXAMPLE) {
  test(`at WebGL2's least limits, ${name} runs on the GPU`, async ({ page }) => {
    await page.setViewportSize({ width: 560, height: 440 });
    await page.goto(`/?view=player&backend=gpu&example=${name}`);
    await expect.poll(() => page.evaluate(() => window.flockwright?.engine.status.value?.steps)).toBeGreaterThan(0);
    await engine(page, 'pause');
    expect(await statusOf(page)).toMatchObject({ backend: 'gpu' });
    expect(await refusalsIn(page)).toEqual([]);
  });
}
