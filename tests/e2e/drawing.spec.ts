import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { esriOf } from '../support/heightmaps';
import {
  button,
  centreOf,
  documentOf,
  drag,
  field,
  inputsOf,
  start,
  testWithoutGl as test,
  withNodes,
} from './support/app';

const pixelOf = async (page, [x, z]) => {
  const box = await page.locator('.stage-picture').boundingBox();
  const [left, top] = await page.evaluate(
    (at) => window.flockwright.engine.viewpoint.lens.value.project(at),
    [x, 0, z],
  );
  return { x: box.x + left, y: box.y + top };
};
const near = (points) => points.map((point) => point.map((value) => expect.closeTo(value, 0)));

async function draw(page, kind, points) {
  await button(page, 'Draw').click();
  await page.getByRole('menuitem', { name: kind, exact: true }).click();
  for (const point of points) {
    const { x, y } = await pixelOf(page, point);
    await page.mouse.click(x, y);
  }
}

test('an outline and a line are drawn, their points moved, added and deleted, and each step undone @long', async ({
  page,
}) => {
  await start(page, withNodes({ dodge: { type: 'avoid', position: [260, 320] } }));
  await page.waitForFunction(() => window.flockwright.engine.viewpoint.layout.value?.isFlat);
  const a = [-20, -10];
  const b = [10, -10];
  const c = [0, 20];
  const moved = [20, -15];
  const added = [-5, -20]; // prettier-ignore
  const outline = async () => (await inputsOf(page, 'plateau')).outline;
  await button(page, 'Ask a bird why').click({ trial: true, position: { x: 8, y: 8 } });
  await draw(page, 'Plateau', [a, b, c, a]);
  expect(await outline()).toEqual(near([a, b, c]));
  expect((await inputsOf(page, 'terrain')).features).toEqual({ from: 'plateau' });

  await drag(page, await pixelOf(page, b), await pixelOf(page, moved));
  await drag(page, await centreOf(page.locator('.stage [data-role=new]').first()), await pixelOf(page, added));
  expect(await outline()).toEqual(near([a, added, moved, c]));
  const corner = await pixelOf(page, c);
  await page.mouse.dblclick(corner.x, corner.y);
  await page.keyboard.press('Delete');
  await expect(page.locator('.draw-hint')).toHaveText(/needs all of the points/);
  for (const points of [
    [a, added, moved],
    [a, added, moved, c],
    [a, moved, c],
    [a, b, c],
  ]) {
    // prettier-ignore
    expect(await outline()).toEqual(near(points));
    await page.keyboard.press('Control+z');
  }
  expect((await documentOf(page)).nodes).not.toHaveProperty('terrain');

  await draw(page, 'Wall', [a, b, c, a]);
  expect(await inputsOf(page, 'wall')).toMatchObject({ line: near([a, b, c]), closed: true });
  expect((await inputsOf(page, 'dodge')).obstacles).toEqual({ from: 'wall' });
  await draw(page, 'Path', [a, b, c, moved]);
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  expect(await inputsOf(page, 'path')).toMatchObject({ points: { length: 3 }, closed: false });
});

test('the world’s edge shows, a point beyond it stays with a word, and a walker’s keys edit nothing @long', async ({
  page,
}) => {
  await start(page, withNodes({ dodge: { type: 'avoid' }, ball: { type: 'sphere', inputs: { centre: [0, 0, 0] } } }));
  await page.waitForFunction(() => window.flockwright.engine.viewpoint.layout.value?.isFlat);
  await page.evaluate(() => window.flockwright.engine.viewpoint.zoom(1.6));
  const hint = page.locator('.draw-hint');
  const edge = page.locator('.stage-edge');
  await expect(edge).toHaveCount(0);
  await draw(page, 'Wall', [[-10, 20], [40, 20]]); // prettier-ignore
  await expect(edge).toHaveClass(/crossed/);
  await expect(hint).toHaveText(/beyond the world's edge/);
  await page.keyboard.press('Enter');
  await expect(hint).toHaveText(/^1 point lies beyond/);
  expect((await inputsOf(page, 'wall')).line).toEqual(near([[-10, 20], [40, 20]])); // prettier-ignore
  const from = await pixelOf(page, [-10, 20]);
  const to = await pixelOf(page, [-38, 20]);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await expect(edge).toHaveClass(/crossed/);
  await page.mouse.up();
  await expect(edge).toHaveCount(0);
  await expect(hint).toHaveText(/^That is beyond/);

  await button(page, 'Walk').click();
  const before = await documentOf(page);
  const middle = await centreOf(page.locator('.stage-picture'));
  await page.mouse.dblclick(middle.x, middle.y);
  await drag(page, middle, { x: middle.x + 40, y: middle.y });
  for (const key of ['w', 'Delete', 'Backspace', 'Control+d', 'Control+g', 'Control+x', 'Control+z'])
    await page.keyboard.press(key);
  expect(await documentOf(page)).toEqual(before);
  expect(await page.evaluate(() => [...window.flockwright.store.selection.value])).toEqual(['wall']);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+z');
  expect((await inputsOf(page, 'wall')).line[0]).toEqual(near([[-10, 20]])[0]);
});

test('a heightmap is imported as the ground, and exported as a PNG with its scale', async ({ page }) => {
  await start(page);
  const dialog = page.getByRole('dialog');
  await button(page, 'Import').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('menuitem', { name: /^Heightmap/ }).click(),
  ]);
  const buffer = Buffer.from(esriOf(31, 31, (x, y) => (x === 9 && y === 9 ? -9999 : 800 + x / 2)));
  await chooser.setFiles({ name: 'bank.asc', mimeType: 'text/plain', buffer });
  await expect(dialog).toContainText('1 of 961 cells');
  await button(dialog, 'Import').click();
  await expect(page.getByText('bank.asc was imported')).toBeVisible();

  await page.waitForFunction(() => window.flockwright.engine.viewpoint.layout.value.hasGround);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /^Terrain/ }).click();
  await field(dialog, 'Samples').selectOption('33');
  const [download] = await Promise.all([page.waitForEvent('download'), button(dialog, 'Export').click()]);
  const files = unzipSync(await readFile(await download.path()));
  const scale = JSON.parse(new TextDecoder().decode(files['small-flock.png.json']));
  expect(scale).toMatchObject({ size: [60, 60], low: 0, high: expect.closeTo(15, 3) });
  const misses = [...decode(files['small-flock.png']).data].map((level, at) =>
    Math.abs(level / 65_535 - (at % 33) / 32),
  );
  expect(Math.max(...misses)).toBeLessThan(1e-3);
});
