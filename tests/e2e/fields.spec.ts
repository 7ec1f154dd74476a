import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { button, documentOf, drag, select, start, test, testWithoutGl } from './support/app';
import { engine, expectPatch, MAGENTA, patch, pictureBox, show } from './support/viewport';

const WORLD = { dimensions: 2, size: [60, 5, 40], edges: 'bounce' };

async function pixelOf(page, [x, z]) {
  const box = await pictureBox(page);
  const [left, top] = await page.evaluate(
    (at) => window.flockwright.engine.viewpoint.lens.value.project(at),
    [x, 0, z],
  );
  return { x: box.x + left, y: box.y + top };
}

const gapTo = async (page, found, place) => {
  const { x, y } = await pixelOf(page, place);
  return Math.hypot(found.x - x, found.y - y);
};

function heatMap(inputs, place) {
  const nodes = {
    heat: { type: 'field', title: 'Heat', inputs: { resolution: 30, colour: MAGENTA, ...inputs } },
    warm: { type: 'add-to-field', inputs: { field: { from: 'heat' }, position: place, amount: 4, per: 'step' } },
    people: { type: 'species', inputs: { count: 3, size: 0.1 } },
  };
  return { flockwright: 1, world: WORLD, nodes };
}

test('a field is drawn where it lies, from the CPU and from the GPU, and its legend follows it', async ({ page }) => {
  await show(page, heatMap({}, [15, 0, -9]));
  for (const backend of ['cpu', 'gpu']) {
    await engine(page, 'setBackend', backend);
    await engine(page, 'restart');
    await expect.poll(async () => (await patch(page)).count).toBeLessThan(500);
    for (let step = 0; step < (backend === 'cpu' ? 1 : 5); step++) await engine(page, 'step');
    await expect(page.getByRole('list', { name: 'Fields' })).toHaveText(
      backend === 'cpu' ? 'Heat0≥ 3 /m²' : 'Heat0≥ 15 /m²',
    );
    await page.addStyleTag({ content: '.field-scale { visibility: hidden }' });
    expect(await gapTo(page, await expectPatch(page), [15, -9])).toBeLessThan(3);
  }
});

testWithoutGl('a field is painted, undone, started from a picture, charted and exported @long', async ({ page }) => {
  await start(page, heatMap({ high: 1, resolution: 6 }, [0, 0, 0]));
  await engine(page, 'restart');
  await page.addStyleTag({ content: '.field-scale, .stage-layer { visibility: hidden }' });
  await select(page, 'heat');
  await button(page, 'Start from a brush or a picture').click();
  await page.getByRole('slider', { name: 'Size' }).fill('0.1');
  await drag(page, await pixelOf(page, [-15, -5]), await pixelOf(page, [-15, 5]));
  expect(await gapTo(page, await expectPatch(page), [-15, 0])).toBeLessThan(3);
  await page.keyboard.press('Control+z');
  expect((await documentOf(page)).nodes.painting.inputs).toBeUndefined();
  await expect.poll(async () => (await patch(page)).count).toBe(0);

  const data = new Uint8Array(6 * 4).with(5, 255).with(6, 51);
  const buffer = Buffer.from(encode({ width: 6, height: 4, channels: 1, data }));
  await page
    .locator('input[type=file][accept="image/*"]')
    .setInputFiles({ name: 'map.png', mimeType: 'image/png', buffer });
  await button(page, 'Measures').click();
  await expect(page.getByRole('group', { name: 'Charts' })).toContainText(/Heat, total\s*120/);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /^Field/ }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the field').click()]);
  const rows = (await readFile(await download.path(), 'utf8')).trim().split('\n').slice(1);
  const filled = rows.map((row) => row.split(',').map(Number)).filter(([, , value]) => value > 1e-3);
  expect(filled).toEqual([
    [25, -15, expect.closeTo(1, 4)],
    [-25, -5, expect.closeTo(0.2, 4)],
  ]);
});
