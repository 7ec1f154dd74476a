import { expect } from '@playwright/test';
import { glbOf, modelWith } from '../support/gltf';
import { button, inputsOf, select, start, testWithoutGl as test } from './support/app';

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
  await expect(page.getByText('It is now the model of birds.')).toBeVisible();
  const { model } = await inputsOf(page, 'birds');
  expect(model.name).toBe('dart.glb');

  await bringIn(page, 'half.glb', bytes.slice(0, 100));
  await expect(page.getByText('The file is cut off.')).toBeVisible();
  await button(page, 'Turn the model a quarter').click();
  await expect.poll(async () => (await inputsOf(page, 'birds')).model.data).not.toBe(model.data);
  await page.keyboard.press('Control+z');
  expect((await inputsOf(page, 'birds')).model).toEqual(model);
});
