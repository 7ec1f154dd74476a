import { expect } from '@playwright/test';
import { enter, fragmentOf, region, select, statusOf, testWithoutGl as test } from './support/app';
import { flockOf } from './support/viewport';

test('a flock in which all see all is held with the reason, after a reload too, until it is mended @long', async ({
  page,
}) => {
  const nodes = {
    near: { type: 'neighbours', inputs: { radius: 500 } },
    gather: { type: 'cohesion', inputs: { neighbours: { from: 'near' } } },
  };
  const count = Number(process.env.CROWD_AGENTS ?? 100_000);
  const expectHeld = async () => {
    await page.waitForFunction(() => window.flockwright);
    await expect.poll(() => statusOf(page)).toMatchObject({ isHeld: true, steps: 0, agents: count });
    await expect(page.getByText('Too crowded to run')).toBeVisible();
  };
  await page.goto(`/${fragmentOf(flockOf({ count, steering: { from: 'gather' } }, nodes))}`);
  await expectHeld();
  await select(page, 'near');
  await enter(region(page, 'Inspector'), 'Radius', '400');
  await expect(page.getByText('Autosaved', { exact: true })).toBeVisible();
  await page.reload();
  await expectHeld();
  await select(page, 'birds');
  await enter(region(page, 'Inspector'), 'Count', '100');
  await expect.poll(async () => (await statusOf(page)).steps).toBeGreaterThan(3);
});
