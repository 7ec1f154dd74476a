// Runs the app's benchmark page in Chromium. With no trials named, it also rewrites the table in docs/speed.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { build, preview } from 'vite';
import { browsers } from './setup.js';

const only = process.argv.slice(2);
const outDir = '../../node_modules/.cache/bench';
const { chromium, find, ANY_GL } = await browsers();
await build({ logLevel: 'error', build: { outDir } });
const server = await preview({ logLevel: 'error', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: find(), args: ANY_GL });
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${server.resolvedUrls.local[0]}benchmark.html${only.length > 0 ? `?only=${only.join()}` : ''}`);
  await page.getByRole('button', { name: 'Run' }).click();
  console.error('Running; the whole benchmark takes a few minutes on software GL.');
  const ended = await page.waitForSelector('[data-state=done], [data-state=failed]', { timeout: 0 });
  const report = `${cpus()[0]?.model.trim()}, ${await page.locator('table').getAttribute('data-markdown')}`;
  console.log(report);
  if ((await ended.getAttribute('data-state')) === 'failed') {
    console.error(await page.getByRole('status').textContent());
    process.exitCode = 1;
  } else if (only.length === 0) {
    const open = '<!-- npm run bench -->';
    const close = '<!-- end -->';
    const manual = readFileSync('docs/speed.md', 'utf8');
    const before = manual.slice(0, manual.indexOf(open));
    const after = manual.slice(manual.indexOf(close));
    writeFileSync('docs/speed.md', `${before}${open}\n\n${report}\n\n${after}`);
  }
} finally {
  await browser.close();
  await server.close();
}
