import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/app';
import { engine, pictureBox, show } from './support/viewport';

test('the player walks with the keys, and drops snacks on the way @long', async ({ page }) => {
  const game = JSON.parse(readFileSync('graphs/feed-the-birds.json', 'utf8'));
  // With no trunk to go round, the walk is straight.
  game.nodes.glade.inputs.features.from = ['knoll', 'trail'];
  await show(page, game);
  const { x, y } = await pictureBox(page);
  const snacks = () => page.evaluate(async () => [...(await window.flockwright.engine.agents(1)).positions]);
  const takeSteps = (count) =>
    page.evaluate((steps) => Array.from({ length: steps }, () => window.flockwright.engine.step()).length, count);
  await page.mouse.click(x + 20, y + 60);
  await page.keyboard.down('w');
  await expect(page.getByRole('button', { name: 'Walk' })).toHaveAttribute('aria-pressed', 'true');
  await engine(page, 'pause');
  for (let drop = 0; drop < 2; drop++) {
    await takeSteps(50);
    await page.keyboard.press('f');
  }
  await takeSteps(3);
  const [x0, , z0, x1, , z1, ...others] = await snacks();
  expect(others).toEqual([]);
  // A second's walk at 4 m/s, away from the camera.
  expect([x1 - x0, z1 - z0]).toEqual([expect.closeTo(0, 1), expect.closeTo(-4, 1)]);
});
