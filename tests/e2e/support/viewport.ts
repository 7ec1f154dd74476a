import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { fragmentOf, ready, statusOf } from './app';

/** Nothing else in the viewport has this colour. */
export const MAGENTA = '#ff00ff';
const isMagenta = (red, green, blue) => red > green + 70 && blue > green + 70;

export function flockOf(inputs = {}, nodes = {}, world = {}) {
  const birds = { count: 60, size: 3, minSpeed: 4, colour: MAGENTA, ...inputs };
  return { flockwright: 1, world, nodes: { ...nodes, birds: { type: 'species', inputs: birds } } };
}

/** Runs a function in each worker before the worker's own code. */
export function inWorkers(page, prelude) {
  return page.addInitScript((source) => {
    window.Worker = class extends Worker {
      constructor(url, options) {
        const addressOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
        super(addressOf(`import '${addressOf(`(${source})()`)}'; import '${url}';`), options);
      }
    };
  }, String(prelude));
}

/** Opens a document, paused, in the small player view unless the query says otherwise. */
export async function show(page, document, query = 'view=player') {
  if (query.includes('player')) await page.setViewportSize({ width: 560, height: 440 });
  await page.goto(`/?${query}${fragmentOf(document)}`);
  await ready(page);
  await expect.poll(async () => (await statusOf(page))?.agents).toBeGreaterThan(0);
}

export const engine = (page, method, ...args) =>
  page.evaluate(([name, given]) => window.flockwright.engine[name](...given), [method, args]);

export const positionsOf = (page) =>
  page.evaluate(async () => {
    const { ids, positions } = await window.flockwright.engine.agents(0);
    return Array.from(ids, (_, row) => [...positions.subarray(row * 3, row * 3 + 3)]);
  });

export const pictureBox = (page) => page.locator('.stage-picture').boundingBox();

/** How many pixels of the picture have a colour, and their middle and their width in the page. */
export async function patch(page, matches = isMagenta) {
  const clip = await pictureBox(page);
  const { width, height, channels, data } = decode(await page.screenshot({ clip, scale: 'css' }));
  let count = 0;
  let x = 0;
  let y = 0;
  let left = width;
  let right = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = pixel * channels;
    if (!matches(data[at], data[at + 1], data[at + 2])) continue;
    count = count + 1;
    x = x + (pixel % width);
    y = y + Math.floor(pixel / width);
    left = Math.min(left, pixel % width);
    right = Math.max(right, pixel % width);
  }
  return { count, x: clip.x + x / count, y: clip.y + y / count, width: right - left };
}

export async function expectPatch(page, matches, least = 30) {
  let found;
  await expect.poll(async () => (found = await patch(page, matches)).count).toBeGreaterThan(least);
  return found;
}

export async function expectMovingFlock(page) {
  const first = await expectPatch(page);
  await engine(page, 'play');
  const shift = ({ x, y }) => Math.hypot(x - first.x, y - first.y);
  await expect.poll(async () => shift(await patch(page))).toBeGreaterThan(2);
  await engine(page, 'pause');
}

/** The yellow squares of the texture of tests/cases/rigs/robot.glb. */
export const isYellow = (red, green, blue) => red > 150 && green > 120 && blue < 40;
