import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { glbOf, modelWith } from '../support/gltf';
import { button, inputsOf, select, SMALL_FLOCK, start, test as testWithGl, testWithoutGl as test } from './support/app';
import { isYellow, patch } from './support/viewport';

async function bringIn(page, name, bytes) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import').click();
  await page.getByRole('menuitem', { name: /^Model/ }).click();
  await (await chooser).setFiles({ name, mimeType: 'model/gltf-binary', buffer: Buffer.from(bytes) });
}

test('an imported model goes to the species, can be turned and undone, and a bad one changes nothing @long', async ({
  page,
}) => {
  const bytes = await glbOf(modelWith());
  await start(page);
  await select(page, 'birds');
  await bringIn(page, 'dart.glb', bytes);
  await expect(page.getByText('It is now the model of Birds.')).toBeVisible();
  const { model } = await inputsOf(page, 'birds');
  expect(model.name).toBe('dart.glb');

  await bringIn(page, 'half.glb', bytes.slice(0, 100));
  await expect(page.getByText('The file is cut off.')).toBeVisible();
  await button(page, 'Turn the model a quarter').click();
  await expect.poll(async () => (await inputsOf(page, 'birds')).model.data).not.toBe(model.data);
  await page.keyboard.press('Control+z');
  expect((await inputsOf(page, 'birds')).model).toEqual(model);
});

testWithGl(
  'a rigged model is drawn with its texture, its clips are offered, and one that is pressed is played @long',
  async ({ page }) => {
    const roster = { 0: { start: [0, 0, 0], velocity: [0, 0, 0] } };
    const inputs = { count: 1, size: 2, movement: 'walk', individuals: { from: 'each' }, clips: { from: 'pick' } };
    const nodes = {
      each: { type: 'individuals', inputs: { roster } },
      pick: { type: 'play-clip', inputs: { clip: 'nod', blend: 0, rate: 50, repeats: false } },
      birds: { type: 'species', inputs },
    };
    await start(page, { ...SMALL_FLOCK, world: { size: [6, 5, 6] }, nodes });
    await page.evaluate(() => window.flockwright.engine.pause());
    await select(page, 'birds');
    await bringIn(page, 'robot.glb', readFileSync('tests/cases/rigs/robot.glb'));
    await expect(page.getByText(/Its clips are Armature\|Idle, .*Bow\./).first()).toBeVisible();
    await select(page, 'pick');
    await expect(page.getByText(/has no clip named "nod"/).first()).toBeVisible();

    /** The mean row of the texture's yellow squares. */
    const heightOfChecks = async () => {
      const { count, y } = await patch(page, isYellow);
      return count > 50 ? y : 0;
    };
    await expect.poll(heightOfChecks).toBeGreaterThan(0);
    const upright = await heightOfChecks();
    await page.getByRole('button', { name: /^Bow/ }).click();
    await expect(page.getByText(/has no clip named/)).toHaveCount(0);
    for (let step = 0; step < 2; step++) await button(page, 'Step').click();
    await expect.poll(heightOfChecks).toBeGreaterThan(upright + 4);
  },
);
