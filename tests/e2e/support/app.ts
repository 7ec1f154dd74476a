import { readFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import { NO_GL } from '../../../src/cli/chromium';

/** Fails a test in which the page throws. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors = [];
    context.on('weberror', (event) => errors.push(event.error().stack));
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Panels work the same over the 2D picture, which starts in a fraction of the time of software WebGL. */
export const testWithoutGl = test.extend({
  launchOptions: [({ launchOptions }, use) => use({ ...launchOptions, args: NO_GL }), { scope: 'worker' }],
});

export const SMALL_FLOCK = {
  flockwright: 1,
  title: 'Small flock',
  nodes: {
    pull: { type: 'parameter', title: 'Pull', position: [0, 0], inputs: { value: 2, high: 8 } },
    gather: { type: 'cohesion', position: [260, 0], inputs: { weight: { from: 'pull' } } },
    roam: { type: 'wander', position: [260, 160] },
    birds: { type: 'species', position: [520, 0], inputs: { count: 20, steering: { from: ['gather', 'roam'] } } },
  },
};

export function withNodes(nodes, rest = {}) {
  return { ...SMALL_FLOCK, ...rest, nodes: { ...SMALL_FLOCK.nodes, ...nodes } };
}

export function fragmentOf(document) {
  const data = deflateSync(JSON.stringify(document)).toString('base64url');
  return `#graph=1.${data.length}.${data}`;
}

/** Waits for the app, and pauses it so that software drawing leaves the processor to the test. */
export async function ready(page) {
  await page.waitForFunction(() => window.flockwright);
  await page.evaluate(() => window.flockwright.engine.pause());
}

export async function start(page, document = SMALL_FLOCK) {
  await page.goto(`/${fragmentOf(document)}`);
  await ready(page);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export const documentOf = (page) => page.evaluate(() => window.flockwright.store.document.value);
export const statusOf = (page) => page.evaluate(() => window.flockwright.engine.status.value);
export const inputsOf = async (page, id) => (await documentOf(page)).nodes[id].inputs;
export const select = (page, ...path) => page.evaluate((ids) => window.flockwright.store.reveal(ids), path);
export const locate = (page, id, part) =>
  page.evaluate((args) => window.flockwright.canvas.locate(...args), [id, part]);

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const unfoldPalette = (page) => button(page, 'Palette panel').click();

export async function enter(scope, name, text) {
  await field(scope, name).fill(text);
  await field(scope, name).press('Enter');
}

export async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

export async function slideToEnd(page, slider) {
  const from = await centreOf(slider);
  await drag(page, from, { x: from.x + 150, y: from.y });
}

export async function openFile(page, content, name = 'graph.json') {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open').click()]);
  const buffer = Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
  await chooser.setFiles({ name, mimeType: 'application/json', buffer });
}

/** The file that an action downloads. */
export async function downloaded(page, action = () => button(page, 'Save').click()) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

export async function expectTitle(page, title) {
  await expect(page).toHaveTitle(`${title} · Flockwright`);
}
