import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { build } from 'vite';
import { codeBlocksOf } from '../support/docs';
import { ready } from './support/app';
import { engine, pictureBox } from './support/viewport';

test('the player walks with the keys, and drops snacks on the way', async ({ page }) => {
  await page.setViewportSize({ width: 560, height: 440 });
  await page.goto('/?view=player&example=feed-the-birds');
  await ready(page);
  const { x, y } = await pictureBox(page);
  const snacks = () => page.evaluate(async () => [...(await window.flockwright.engine.agents(0)).positions]);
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
  const [x0, , z0, x1, , z1] = await snacks();
  expect([x1 - x0, z1 - z0]).toEqual([expect.closeTo(0, 1), expect.closeTo(-4, 1)]);
});

test('in the three.js example, the herd stands on the terrain and runs from the pointer', async ({ page }, {
  outputDir,
}) => {
  const source = readFileSync('examples/three/main.js', 'utf8');
  const tight = (code) => code.replace(/\s+/g, ' ').trim();
  for (const code of codeBlocksOf('three-js.md', 'js')) expect(tight(source)).toContain(tight(code));

  await build({
    root: 'examples/three',
    configFile: false,
    logLevel: 'error',
    build: { outDir: outputDir, minify: false },
  });
  await page.route('**/*', (route) => route.fulfill({ path: outputDir + new URL(route.request().url()).pathname }));
  await page.setViewportSize({ width: 400, height: 280 });
  await page.goto('/index.html');
  await page.waitForFunction(() => window.flock?.steps > 0);
  const drawn = () =>
    page.evaluate(() => {
      const { herd, ground, fox } = window;
      const corners = ground.geometry.attributes.position;
      return Array.from({ length: herd.count }, (_, at) => {
        const [x, y, z] = herd.instanceMatrix.array.subarray(at * 16 + 12);
        const under = Math.round((z / 70 + 0.5) * 96) * 97 + Math.round((x / 90 + 0.5) * 96);
        return { altitude: y - corners.getY(under), gap: Math.hypot(x - fox.position.x, z - fox.position.z) };
      });
    });
  const nearFox = async () => (await drawn()).filter(({ gap }) => gap < 10).length;
  expect(await nearFox()).toBeGreaterThan(8);
  await page.mouse.move(200, 128);
  await expect.poll(nearFox).toBe(0);
  expect(await page.evaluate(() => window.fox.position.clone().setY(0).length())).toBeLessThan(5);
  for (const { altitude } of await drawn()) expect(Math.abs(altitude)).toBeLessThan(0.5);
});
