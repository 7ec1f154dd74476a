import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { centreOf, documentOf, inputsOf, locate, testWithoutGl as test } from './support/app';
import {
  answer,
  apart,
  canvasOf,
  clickAt,
  clickOn,
  colourAt,
  FLOCK,
  moved,
  nextFrame,
  open,
  press,
  spot,
  swipe,
  wire,
} from './support/canvas';

const spanOf = async (page) => apart(await locate(page, 'near'), await locate(page, 'birds'));
const pageScale = (page) => page.evaluate(() => [visualViewport.scale, scrollX, scrollY]);

test('the canvas has a pixel for each of the screen’s, and ports connect, at every density and browser zoom @long', async ({
  page,
}) => {
  await open(page);
  const session = await page.context().newCDPSession(page);
  // Browser zoom is a change of density and of size together, as in the last of these.
  for (const [ratio, width] of [
    [1, 1366],
    [1.5, 1366],
    [2, 1366],
    [1.1, 1242],
  ]) {
    await session.send('Emulation.setDeviceMetricsOverride', {
      width,
      height: 768,
      deviceScaleFactor: ratio,
      mobile: false,
    });
    await nextFrame(page);
    await wire(page, 'near', 'count', 'roam', 'weight');
    expect(await inputsOf(page, 'roam')).toEqual({ weight: { from: 'near.count' } });
    expect(await colourAt(page, await locate(page, 'roam', 'in:weight'))).toEqual([0x0b, 0x84, 0xa0]);
    const pixels = await canvasOf(page).evaluate((canvas) => canvas.width);
    expect(pixels).toBe(Math.round((await canvasOf(page).boundingBox()).width * ratio));
    await press(page, 'Control+z');
  }
});

test('the wheel zooms about the pointer, a drag and the minimap pan, and F and A frame', async ({ page }) => {
  await open(page);
  const home = await locate(page, 'roam');
  const span = await spanOf(page);
  const minimap = page.getByRole('img', { name: 'Minimap' });
  await expect(minimap).toBeHidden();
  await page.mouse.move(home.x, home.y);
  await page.mouse.wheel(0, -240);
  await expect.poll(() => spanOf(page)).toBeGreaterThan(span * 1.3);
  expect(apart(await locate(page, 'roam'), home)).toBeLessThan(1);

  await page.mouse.down({ button: 'right' });
  await page.mouse.move(home.x + 60, home.y - 30, { steps: 2 });
  await page.mouse.up({ button: 'right' });
  expect(apart(await locate(page, 'roam'), moved(home, 60, -30))).toBeLessThan(1);
  await clickAt(page, moved(await centreOf(minimap), 40, 0));
  expect(Math.abs((await locate(page, 'birds')).x - (await spot(page, 0.5, 0.5)).x)).toBeLessThan(30);

  await clickOn(page, 'birds');
  await press(page, 'ArrowLeft', 'ArrowLeft', 'f');
  expect((await locate(page, 'near')).x).toBeCloseTo((await spot(page, 0.5, 0.5)).x, 0);
  await press(page, 'a');
  expect(apart(await locate(page, 'roam'), home)).toBeLessThan(1);
  expect(await documentOf(page)).toEqual(FLOCK);
});

test('on a trackpad two fingers pan, and a pinch zooms the graph and not the page', async ({ page }) => {
  await open(page);
  const home = await locate(page, 'roam');
  const span = await spanOf(page);
  await page.mouse.move(home.x, home.y);
  await page.mouse.wheel(0, 12);
  await page.mouse.wheel(30, 50);
  await expect.poll(async () => apart(await locate(page, 'roam'), moved(home, -30, -62))).toBeLessThan(1);
  expect(await spanOf(page)).toBeCloseTo(span);

  const session = await page.context().newCDPSession(page);
  await session.send('Input.synthesizePinchGesture', { ...home, scaleFactor: 1.5, gestureSourceType: 'mouse' });
  await expect.poll(() => spanOf(page)).toBeGreaterThan(span * 1.2);
  expect(await pageScale(page)).toEqual([1, 0, 0]);
});

test.describe('with only a touch screen', () => {
  test.use({ hasTouch: true });

  test('two fingers pan and pinch, and one wires, slides, double-taps and holds @long', async ({ page }) => {
    await open(page);
    const home = await locate(page, 'roam');
    const span = await spanOf(page);
    const left = moved(home, -50, 0);
    const right = moved(home, 50, 0);
    await swipe(page, [left, moved(left, 10, 0)], [right, moved(right, -10, 0)]);
    expect(await spanOf(page)).toBeCloseTo(span * 0.8, 0);
    await swipe(page, [left, moved(left, 20, -60)], [right, moved(right, 20, -60)]);
    expect(apart(await locate(page, 'roam'), moved(home, 20, -60))).toBeLessThan(1);
    expect(await pageScale(page)).toEqual([1, 0, 0]);
    expect(await documentOf(page)).toEqual(FLOCK);

    await swipe(page, [await locate(page, 'near', 'out:count'), await locate(page, 'roam', 'in:weight')]);
    expect(await inputsOf(page, 'roam')).toEqual({ weight: { from: 'near.count' } });
    const slider = await locate(page, 'gather', 'value:weight');
    await swipe(page, [slider, moved(slider, 80, 0)]);
    expect((await inputsOf(page, 'gather')).weight).toBe(7);

    // The taps carry their own times, so that a busy machine cannot part them.
    const session = await page.context().newCDPSession(page);
    const point = await spot(page, 0.5, 0.8);
    const now = Date.now() / 1000;
    await Promise.all(
      ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].map((type, index) =>
        session.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: index % 2 ? [] : [point],
          timestamp: now + index * 0.05,
        }),
      ),
    );
    await answer(page, 'seek');
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [await locate(page, 'seek')] });
    await expect(page.getByRole('menu', { name: 'Actions' })).toBeVisible();
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.getByRole('menuitem', { name: 'Delete' }).tap();
    await expect.poll(async () => Object.keys((await documentOf(page)).nodes)).not.toContain('seek');
  });
});

test('the search box, the menu and the breadcrumbs pass axe @long', async ({ page }) => {
  await open(page);
  await clickOn(page, 'gather');
  for (const keys of [[' '], ['Escape', 'Enter', 'Shift+F10']]) {
    await press(page, ...keys);
    await expect(page.locator('.canvas-picker')).toBeVisible();
    const { violations } = await new AxeBuilder({ page }).include('.graph-canvas').analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
});
