import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import {
  button,
  downloaded,
  fragmentOf,
  inputsOf,
  ready,
  statusOf,
  test,
  testWithoutGl,
  withNodes,
} from './support/app';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A second release, in which every script has another name. */
const inNextRelease = (text) =>
  text
    .replaceAll(/-([\w-]{7})([\w-])\.js\b/g, (_, most, last) => `-${last}${most}.js`)
    .replace(/("version":")\w/, '$1z');
const inThisRelease = (name) => name.replace(/-([\w-])([\w-]{7})\.js$/, '-$2$1.js');

/** A plain static host, which has the site in some folders, and counts what it sends for the first flock. */
async function hostSite(...folders) {
  const host = { bytes: 0, isCounting: true, isDown: false, isNextRelease: false, sent: [] };
  const server = createServer(({ url }, response) => {
    if (host.isDown) return response.destroy();
    const folder = folders.find((each) => url.startsWith(each));
    const name = url.slice(folder?.length).replace(/\?.*/, '') || 'index.html';
    if (name === 'course.html') return response.writeHead(200, { 'Content-Type': 'text/html' }).end('A course');
    const path = join('dist/app', host.isNextRelease ? inThisRelease(name) : name);
    if (!folder || !existsSync(path)) return response.writeHead(404).end();
    host.sent.push(path);
    const isChanged = host.isNextRelease && /\.(js|html)$/.test(name);
    const body = gzipSync(isChanged ? inNextRelease(readFileSync(path, 'utf8')) : readFileSync(path), {
      level: host.level,
    });
    // Both wait for the first flock, and which of them comes first is a race.
    host.isCounting &&= name !== 'service-worker.js' && !name.startsWith('assets/tasks-');
    if (host.isCounting) host.bytes += body.length;
    response.writeHead(200, {
      'Content-Type': TYPES[extname(path)] ?? 'image/webp',
      'Content-Encoding': 'gzip',
      'Cache-Control': 'max-age=600',
    });
    response.end(body);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${folders[0]}` });
}

function requestsOf(page) {
  const urls = [];
  page.context().on('request', (request) => /^(blob|data):/.test(request.url()) || urls.push(request.url()));
  return urls;
}

test('the site works under a sub-path, and its first flock fetches under 600 kB gzipped', async ({ page }) => {
  const host = await hostSite('/course/week-3/');
  const requests = requestsOf(page);
  await page.goto(host.url);
  await page.waitForFunction(() => window.flockwright?.engine.status.value?.steps > 0);
  await ready(page);
  await expect.poll(() => host.isCounting).toBe(false);
  test.info().annotations.push({ type: 'first flock', description: `${host.bytes} bytes gzipped` });
  expect(host.bytes).toBeGreaterThan(100_000);
  expect(host.bytes).toBeLessThan(600_000);

  // Safari would run the worker's entry again if a chunk imported it.
  const entry = basename(page.workers()[0].url());
  const importsEntry = (file) => readFileSync(join('dist/app/assets', file)).includes(`./${entry}`);
  expect(readdirSync('dist/app/assets').filter(importsEntry)).toEqual([]);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Web page' }).click();
  const { text } = await downloaded(page, () => button(page, 'Save the page').click());
  expect(text).toContain('id="served-graph"');
  expect(requests.filter((url) => !url.startsWith(host.url))).toEqual([]);
});

test("from a disk, the single file has the gallery's pictures and a worker's rarest decoder", async ({ page }) => {
  const file = pathToFileURL('dist/app/flockwright.html').href;
  const requests = requestsOf(page);
  await page.goto(`${file}?new`);
  await ready(page);
  await button(page, 'Examples').click();
  await expect(page.locator('.card img').first()).toHaveJSProperty('naturalWidth', 480);
  await page.keyboard.press('Escape');

  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import').click();
  await page.getByRole('menuitem', { name: /^Heightmap/ }).click();
  await (await chooser).setFiles('tests/samples/heightmaps/degrees-bigtiff.tif');
  await expect(page.getByRole('dialog')).toContainText('GeoTIFF');
  await expect(button(page.getByRole('dialog'), 'Import')).toBeEnabled();
  expect(requests).toEqual([`${file}?new`]);
});

testWithoutGl(
  'on a static host, a second visit has threads, opens offline, and never gets an old release @long',
  async ({ page, context }) => {
    const host = await hostSite('/flocks/', '/other/');
    host.level = 0;
    const link = fragmentOf(
      withNodes({
        flock: { type: 'flock' },
        crowd: { type: 'species', inputs: { count: 4000, steering: { from: 'flock' } } },
      }),
    );
    const open = async (tab, url) => {
      await tab.goto(url);
      await ready(tab);
    };
    const entryOf = (tab) => tab.evaluate(() => document.querySelector('script[src]').src);
    const cacheNames = (tab) => tab.evaluate(() => caches.keys());
    const isIsolated = (tab) => tab.evaluate(() => crossOriginIsolated);
    await open(page, host.url + link);
    expect(await isIsolated(page)).toBe(false);
    await page.evaluate(async () => {
      await caches.open('another app');
      await caches.open(`flockwright ${location.origin}/other/ 1`);
      const { store } = window.flockwright;
      store.edit((before) => ({
        ...before,
        nodes: { ...before.nodes, roam: { type: 'wander', inputs: { weight: 7 } } },
      }));
    });
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    host.isDown = true;
    await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
    await page.reload();
    await page.waitForFunction(() => window.flockwright?.engine.status.value?.threads > 1);
    await ready(page);
    expect((await statusOf(page)).agents).toBe(4020);
    expect(await inputsOf(page, 'roam')).toEqual({ weight: 7 });

    Object.assign(host, { isDown: false, isNextRelease: true });
    const [old] = (await cacheNames(page)).filter((name) => name.includes('/flocks/'));
    const newer = await context.newPage();
    await newer.addInitScript(() =>
      navigator.serviceWorker.addEventListener('controllerchange', () => (window.isTakenOver = true)),
    );
    await open(newer, `${host.url}?new`);
    expect(await entryOf(newer)).toBe(inNextRelease(await entryOf(page)));
    expect(await isIsolated(newer)).toBe(true);
    await newer.waitForFunction(() => window.isTakenOver && navigator.serviceWorker.controller.state === 'activated');
    // The host no longer has the gallery's code for the tab that stayed open.
    await button(page, 'Examples').click();
    await expect(page.locator('.card img').first()).toHaveJSProperty('naturalWidth', 480);

    const next = await entryOf(newer);
    await page.goto(`${host.url}course.html`);
    expect(await isIsolated(page)).toBe(false);
    host.isDown = true;
    await open(newer, `${host.url}index.html?new`);
    expect(await entryOf(newer)).toBe(next);
    await expect.poll(() => cacheNames(newer)).not.toContain(old);
    expect(await cacheNames(newer)).toHaveLength(3);
  },
);

testWithoutGl(
  'a student stays in their lesson over the reloads that gain and lose isolation @long',
  async ({ page }) => {
    const host = await hostSite('/flocks/');
    host.level = 0;
    const lesson = { steps: [{ title: 'First' }, { title: 'Second', question: 'Why?' }] };
    await page.goto(host.url + fragmentOf({ ...withNodes({}), lesson }));
    await ready(page);
    await button(page, 'Next').click();
    await page.getByLabel('Why?').fill('They copy.');
    await expect(page.getByText('Autosaved')).toBeVisible();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const isIsolated of [true, false]) {
      // A hard reload passes the service worker by.
      const browser = await page.context().newCDPSession(page);
      await Promise.all([page.waitForEvent('load'), browser.send('Page.reload', { ignoreCache: !isIsolated })]);
      await ready(page);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated);
      await expect(page.getByRole('dialog')).toBeHidden();
      await expect(page.getByLabel('Why?')).toHaveValue('They copy.');
    }
  },
);

testWithoutGl(
  'heavy parts are stored when first used or when asked for, and are missed plainly @long',
  async ({ page }) => {
    const host = await hostSite('/flocks/');
    host.level = 0;
    const open = async (query) => {
      await page.goto(host.url + query);
      await ready(page);
    };
    const goOffline = async () => {
      host.isDown = true;
      await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    };
    const choose = async (name) => {
      await button(page, 'Export').click();
      await page.getByRole('menuitem', { name }).click();
    };
    const text = fragmentOf(
      withNodes({
        word: { type: 'shape-text' },
        start: { type: 'spawn-shape', inputs: { shape: { from: 'word' } } },
        letters: { type: 'species', inputs: { count: 7, spawn: { from: 'start' } } },
      }),
    );
    const hasFont = () =>
      page.evaluate(async () => {
        const stored = await (await caches.open((await caches.keys())[0])).keys();
        return stored.some(({ url }) => url.includes('assets/text-shape'));
      });

    // A worker loads the font, before there is a service worker.
    await open(text);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await expect.poll(hasFont).toBe(true);
    expect(host.sent.filter((path) => /draco|meshopt|heavy|solid-jobs|puppet|flockwright.html/.test(path))).toEqual([]);
    await goOffline();
    await page.reload();
    await ready(page);
    await expect.poll(async () => (await statusOf(page))?.agents).toBe(27);
    await choose(/^Web page/);
    await button(page, 'Save the page').click();
    await expect(page.getByRole('dialog')).toContainText('has not been downloaded yet');
    await open('?example=church');
    await expect
      .poll(async () => (await statusOf(page))?.problems[0]?.message)
      .toContain('has not been downloaded yet');

    host.isDown = false;
    await open('?new');
    await choose(/^Keep for offline/);
    await expect(page.getByText('All of Flockwright is stored').first()).toBeVisible();
    host.isNextRelease = true;
    await page.addInitScript(() =>
      navigator.serviceWorker.addEventListener('controllerchange', () => (window.isTakenOver = true)),
    );
    await open('?new');
    await page.waitForFunction(() => window.isTakenOver);
    await goOffline();
    await open('?example=church');
    await expect.poll(async () => (await statusOf(page))?.agents).toBeGreaterThan(0);
    expect((await statusOf(page)).problems).toEqual([]);
    await choose(/^Web page/);
    expect((await downloaded(page, () => button(page, 'Save the page').click())).text).toContain('id="served-graph"');
  },
);
