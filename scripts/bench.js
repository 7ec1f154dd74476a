// Runs the app's benchmark page in Chromium. With no trials named, it also rewrites the manual's figures.
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { build, runnerImport } from 'vite';
import { writeFigures } from './bench-docs.js';
import { coldStartRow } from './cold-start.js';
import { withSite } from './setup.js';

const only = process.argv.slice(2);
const outDir = '../../node_modules/.cache/bench';

/** A page cannot run C. */
async function nativeRow() {
  if (only.length > 0 && !only.includes('native')) return '';
  const { module } = await runnerImport(fileURLToPath(new URL('../bench/native.ts', import.meta.url)));
  return `\n${module.nativeTrial()}`;
}

const native = await nativeRow();
await build({ logLevel: 'error', build: { outDir } });
await withSite(outDir, async (browser, url, launch) => {
  const coldStart = only.length === 0 || only.includes('cold-start') ? `\n${await coldStartRow(launch, url)}` : '';
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${url}benchmark.html${only.length > 0 ? `?only=${only.join()}` : ''}`);
  await page.getByRole('button', { name: 'Run' }).click();
  console.error('Running; the whole benchmark takes a few minutes on software GL.');
  const ended = await page.waitForSelector('[data-state=done], [data-state=failed]', { timeout: 0 });
  const table = await page.locator('table').getAttribute('data-markdown');
  const report = `${cpus()[0]?.model.trim()}, ${table}${native}${coldStart}`;
  console.log(report);
  if ((await ended.getAttribute('data-state')) === 'failed') {
    console.error(await page.getByRole('status').textContent());
    process.exitCode = 1;
  } else if (only.length === 0) writeFigures(report);
});
