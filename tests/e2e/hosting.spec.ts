import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { button, downloaded, ready, test } from './support/app';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A plain static host, which has the site in a folder and counts what it sends. */
async function hostSite(folder) {
  const host = { bytes: 0 };
  const server = createServer(({ url }, response) => {
    const path = join('dist/app', url.slice(folder.length) || 'index.html');
    if (!url.startsWith(folder) || !existsSync(path)) return response.writeHead(404).end();
    const body = gzipSync(readFileSync(path));
    host.bytes += body.length;
    response.writeHead(200, {
      'Content-Type': TYPES[extname(path)],
      'Content-Encoding': 'gzip',
      'Cache-Control': 'max-age=600',
    });
    response.end(body);
  }).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${folder}` });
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
  await page.waitForLoadState('networkidle');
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
