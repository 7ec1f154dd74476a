// Photographs each example for the gallery, from a finished build:
//   npm run build && node scripts/gallery-pictures.js [--build FOLDER] [NAME...]
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { preview, runnerImport } from 'vite';

const FOLDER = 'src/app/pictures';
const PICTURE = { width: 480, height: 270 };
/** Long enough for flocks to form. */
const SIMULATED_SECONDS = 12;

const { values, positionals } = parseArgs({
  options: { build: { type: 'string', default: 'dist/app' } },
  allowPositionals: true,
});
const examples = readdirSync('graphs').filter((file) => file.endsWith('.json'));
const names = positionals.length > 0 ? positionals : examples.map((file) => basename(file, '.json'));
const { findChromium, ANY_GL } = (await runnerImport(resolve('src/cli/chromium.ts'))).module;

async function photograph(page, name) {
  // Drawing is most of the cost where there is no GPU, so the flock forms in a small window.
  await page.setViewportSize({ width: 160, height: 90 });
  await page.goto(`?view=player&example=${encodeURIComponent(name)}`);
  await page.addStyleTag({ content: 'body * { visibility: hidden } .stage-picture canvas { visibility: visible }' });
  const hasRun = (seconds) => window.flockwright?.engine.status.value?.time >= seconds;
  await page.waitForFunction(hasRun, SIMULATED_SECONDS, { timeout: 300_000 });
  await page.evaluate(() => window.flockwright.engine.pause());
  await page.setViewportSize({ width: PICTURE.width * 2, height: PICTURE.height * 2 });
  await page.waitForTimeout(2000);

  const devtools = await page.context().newCDPSession(page);
  const isLandscape = await page.evaluate(() =>
    Object.values(window.flockwright.store.document.value.nodes).some(({ type }) => type === 'terrain'),
  );
  // With no land around it, a flock is better seen from closer.
  const share = isLandscape ? 1 : 2 / 3;
  const [width, height] = [PICTURE.width * 2 * share, PICTURE.height * 2 * share];
  // The camera aims below the middle of a floor, so a crowd stands above the middle of the picture.
  const isCrowd = await page.evaluate(() =>
    Object.values(window.flockwright.store.document.value.nodes).some(({ type }) => /^(orca|least-effort)$/.test(type)),
  );
  const clip = {
    x: PICTURE.width - width / 2,
    y: isCrowd ? PICTURE.height * (1 - share) * 0.3 : PICTURE.height - height / 2,
    width,
    height,
    scale: PICTURE.width / width,
  };
  const { data } = await devtools.send('Page.captureScreenshot', { format: 'webp', quality: 80, clip });
  return Buffer.from(data, 'base64');
}

const server = await preview({ build: { outDir: resolve(values.build) }, preview: { host: '127.0.0.1', port: 0 } });
const browser = await chromium.launch({ executablePath: findChromium(chromium.executablePath()), args: ANY_GL });
try {
  mkdirSync(FOLDER, { recursive: true });
  for (const name of names) {
    const page = await browser.newPage({ baseURL: server.resolvedUrls.local[0], colorScheme: 'dark' });
    const picture = await photograph(page, name);
    await page.close();
    writeFileSync(`${FOLDER}/${name}.webp`, picture);
    console.error(`${name}: ${Math.round(picture.length / 1024)} kB`);
  }
} finally {
  await browser.close();
  await server.close();
}
