// What the walk-throughs in docs/guides share. With GUIDE_PICTURES=1 their tests also write the pictures.
import { writeFileSync } from 'node:fs';
import { chromium, expect } from '@playwright/test';
import { findChromium, SOFTWARE_GL } from '../../../src/cli/chromium';
import { button, drag, locate, ready, region, statusOf, test as testWithGl, testWithoutGl } from './app';
import { answer, canvasOf, clickAt, clickOn, doubleClickAt, nextFrame, press, spot } from './canvas';

export const TAKES_PICTURES = Boolean(process.env.GUIDE_PICTURES);
const MOST_BYTES = 80_000;

const OPTIONS = { colorScheme: 'dark', actionTimeout: 30_000, deviceScaleFactor: TAKES_PICTURES ? 1.5 : 1 };

export const test = testWithoutGl.extend(OPTIONS);
/** For a guide whose pictures show the viewport in 3D. */
export const testWithScenery = TAKES_PICTURES ? testWithGl.extend(OPTIONS) : test;

/** Lends a page that has WebGL to the few steps that need it, since every edit is slow to draw in software. */
export async function withGl(viewport, use) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: SOFTWARE_GL });
  try {
    await use(await browser.newPage({ viewport, deviceScaleFactor: OPTIONS.deviceScaleFactor }));
  } finally {
    await browser.close();
  }
}

export const inspectorOf = (page) => region(page, 'Inspector');

export async function startEmpty(page) {
  await page.goto('/?new');
  await ready(page);
  await nextFrame(page);
}

export async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

export async function tidy(page) {
  await canvasOf(page).focus();
  await press(page, 'l', 'a');
  await nextFrame(page);
}

/** Double-clicks the canvas, at fractions of its width and height, and searches for a node. */
export async function add(page, name, across = 0.7, down = 0.4) {
  await doubleClickAt(page, await spot(page, across, down));
  await answer(page, name);
  await nextFrame(page);
}

/** Drags from a port to the empty foot of the canvas, and searches for a node. */
export async function pullOut(page, id, port, name) {
  await drag(page, await locate(page, id, port), await spot(page, 0.3, 0.985));
  await answer(page, name);
}

export async function pull(page, id, port, name) {
  await pullOut(page, id, port, name);
  await tidy(page);
}

/** Clicks a value on a node, and types over it. */
export async function type(page, id, input, text) {
  await clickOn(page, id, `value:${input}`);
  await answer(page, text);
}

export async function makeSlider(page, id, input) {
  await clickAt(page, await locate(page, id, `value:${input}`), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Make this a slider' }).click();
}

export async function deselect(page) {
  await canvasOf(page).focus();
  await press(page, 'Escape');
}

/** Stands in for watching the run, which would not stop at the same step twice. */
export async function run(page, steps) {
  // Software GL takes far longer to draw a step than to work it out.
  const isUnseen = TAKES_PICTURES && steps > 20;
  if (isUnseen) await button(page, 'Graph only').press('Enter');
  await page.evaluate(async (count) => {
    const { engine } = window.flockwright;
    await engine.agents();
    for (let step = 0; step < count; step++) engine.step();
    await engine.agents();
  }, steps);
  if (isUnseen) await button(page, 'Graph and viewport').press('Enter');
  await nextFrame(page);
}

/** The viewport's picture, without the buttons that lie over it. */
export const pictureOfViewport = (page, name) =>
  picture(
    page,
    name,
    page.locator('.stage-picture'),
    '.stage :is(button, [role=group], label), .stage ::after { visibility: hidden } * { outline: none !important }',
  );

export const expectNoProblems = (page) =>
  expect.poll(() => statusOf(page)).toMatchObject({ isStale: false, problems: [] });

/** Writes a PNG's bytes to the guides' pictures, as WebP. */
export async function keepPicture(page, name, png) {
  const data = await page.evaluate(
    async ([text, most]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext('2d').drawImage(image, 0, 0);
      for (const quality of [0.9, 0.8, 0.7, 0.6, 0.5]) {
        const blob = await canvas.convertToBlob({ type: 'image/webp', quality });
        if (blob.size < most) return [...new Uint8Array(await blob.arrayBuffer())];
      }
      throw new Error('The picture is too large.');
    },
    [png.toString('base64'), MOST_BYTES],
  );
  writeFileSync(`docs/guides/pictures/${name}.webp`, Buffer.from(data));
}

/** Photographs a locator, a box of the page, or else the whole page. */
export async function picture(page, name, part, style = '') {
  if (!TAKES_PICTURES) return;
  await expect(page.getByText('Starting the viewport')).toBeHidden({ timeout: 90_000 });
  // The viewport draws a draft first, and the finished frame once it is at rest.
  await page.waitForTimeout(1000);
  const clip = part?.boundingBox ? await part.boundingBox() : part;
  const hidden = `[aria-label=Messages] { visibility: hidden } dialog { border-radius: 0 !important } ${style}`;
  await keepPicture(page, name, await page.screenshot({ clip, style: hidden, timeout: 60_000 }));
}

/** Photographs the nodes, without the empty canvas round them. */
export async function pictureOfGraph(page, name) {
  if (!TAKES_PICTURES) return;
  await deselect(page);
  await tidy(page);
  await page.waitForTimeout(500);
  const box = await canvasOf(page).evaluate((canvas) => {
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let pixel = 0; pixel < width * height; pixel++) {
      // The grid is darker than any node's outline.
      if (data[pixel * 4 + 2] < 60) continue;
      left = Math.min(left, pixel % width);
      right = Math.max(right, pixel % width);
      top = Math.min(top, Math.floor(pixel / width));
      bottom = Math.floor(pixel / width);
    }
    const { x, y } = canvas.getBoundingClientRect();
    const margin = 10;
    return {
      x: x + left / devicePixelRatio - margin,
      y: y + top / devicePixelRatio - margin,
      width: (right - left) / devicePixelRatio + 2 * margin,
      height: (bottom - top) / devicePixelRatio + 2 * margin,
    };
  });
  await picture(
    page,
    name,
    box,
    '[aria-label=Graph] :is(div, nav):not(:has(canvas)), [aria-label=Graph] ::after { visibility: hidden } * { outline: none !important }',
  );
}
