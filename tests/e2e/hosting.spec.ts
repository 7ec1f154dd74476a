import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { button, downloaded, ready, test } from './support/app';

test('the site works under a sub-path, and its first flock fetches under 400 kB gzipped', async ({ page, baseURL }) => {
  const site = `${baseURL}/course/week-3/`;
  const strays = [];
  let bytes = 0;
  // Routing turns the cache off, so a file that is asked for twice counts twice.
  await page.context().route('**', (route) => {
    const url = route.request().url();
    if (!url.startsWith(site)) return (strays.push(url), route.abort());
    const path = resolve('dist/app', url.slice(site.length) || 'index.html');
    bytes += gzipSync(readFileSync(path)).length;
    return route.fulfill({ path });
  });
  await page.goto(site);
  await page.waitForFunction(() => window.flockwright?.engine.status.value?.steps > 0);
  await ready(page);
  await page.waitForLoadState('networkidle');
  test.info().annotations.push({ type: 'first flock', description: `${bytes} bytes gzipped` });
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(400_000);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Web page' }).click();
  const { text } = await downloaded(page, () => button(page, 'Save the page').click());
  expect(text).toContain('id="served-graph"');
  expect(strays).toEqual([]);
});
