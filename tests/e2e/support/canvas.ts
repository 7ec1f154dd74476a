import { expect } from '@playwright/test';
import { drag, fragmentOf, locate, ready } from './app';

const from = (...sources) => ({ from: sources.length === 1 ? sources[0] : sources });

export const FLOCK = {
  flockwright: 1,
  title: 'Flock',
  nodes: {
    near: { type: 'neighbours', position: [0, 0] },
    gather: { type: 'cohesion', position: [230, 0], inputs: { neighbours: from('near'), weight: 2 } },
    roam: { type: 'wander', position: [230, 130] },
    birds: { type: 'species', position: [480, 0], inputs: { count: 20, steering: from('gather', 'roam') } },
  },
};

export const flockWith = (nodes, rest = {}) => ({ ...FLOCK, ...rest, nodes: { ...FLOCK.nodes, ...nodes } });
export const canvasOf = (page) => page.getByRole('application', { name: 'Node graph' });
export const messages = (page) => page.getByRole('region', { name: 'Messages' });
export const selectionOf = (page) =>
  page.evaluate(() => Array.from(window.flockwright.store.selection.value, String).sort());
export const moved = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });
export const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

export async function open(page, document = FLOCK, backend = 'interpreter') {
  await page.goto(`/?backend=${backend}${fragmentOf(document)}`);
  await ready(page);
  await expect(page).toHaveTitle(new RegExp(document.title));
  await nextFrame(page);
}

/** A point of the canvas, as fractions of its width and height. */
export async function spot(page, across, down) {
  const { x, y, width, height } = await canvasOf(page).boundingBox();
  return { x: x + width * across, y: y + height * down };
}

export const clickAt = (page, { x, y }, options) => page.mouse.click(x, y, options);
export const doubleClickAt = (page, { x, y }) => page.mouse.dblclick(x, y);
export const clickOn = async (page, id, part) => clickAt(page, await locate(page, id, part));

export async function wire(page, source, output, target, input) {
  await drag(page, await locate(page, source, `out:${output}`), await locate(page, target, `in:${input}`));
}

export async function middleOfWire(page, source, output, target, input) {
  return between(await locate(page, source, `out:${output}`), await locate(page, target, `in:${input}`));
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types into the search box or the text box that the canvas has opened, and presses Enter. */
export async function answer(page, text) {
  await expect(page.locator('.canvas-floating :is(input, textarea)')).toBeFocused();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}

/** The colour that the canvas has drawn at a point of the page, read from its own device pixels. */
export async function colourAt(page, point) {
  await nextFrame(page);
  return canvasOf(page).evaluate((canvas, { x, y }) => {
    const { left, top } = canvas.getBoundingClientRect();
    const { data } = canvas
      .getContext('2d')
      .getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1);
    return [...data.subarray(0, 3)];
  }, point);
}

/** Real touches: each argument is one finger's `[start, end]`. */
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const send = (type, part) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: fingers.map(([start, end], id) => ({
        id,
        ...moved(start, (end.x - start.x) * part, (end.y - start.y) * part),
      })),
    });
  // Sent together, so that a busy machine cannot turn the start of a swipe into a long press.
  await Promise.all([send('touchStart', 0), send('touchMove', 0.25)]);
  for (const part of [0.5, 0.75, 1]) await send('touchMove', part);
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await nextFrame(page);
}
