// Photographs each example for the gallery, from a finished build:
//   npm run build && node scripts/gallery-pictures.js [--build FOLDER] [NAME...]
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { withSite } from './setup.js';

const FOLDER = 'src/app/pictures';
const PICTURE = { width: 480, height: 270 };
/** Long enough for flocks to form. */
const SIMULATED_SECONDS = 12;
const OWN_SECONDS = { station: 30, church: 22, 'starlings-over-rome': 18 };

const { values, positionals } = parseArgs({
  options: { build: { type: 'string', default: 'dist/app' } },
  allowPositionals: true,
});
const examples = readdirSync('graphs').filter((file) => file.endsWith('.json'));
const names = positionals.length > 0 ? positionals : examples.map((file) => basename(file, '.json'));

async function photograph(page, name) {
  // Drawing is most of the cost where there is no GPU, so the flock forms in a small window.
  await page.setViewportSize({ width: 160, height: 90 });
  await page.goto(`?view=player&example=${encodeURIComponent(name)}`);
  const hasRun = (seconds) => window.flockwright?.engine.status.value?.time >= seconds;
  await page.waitForFunction(hasRun, OWN_SECONDS[name] ?? SIMULATED_SECONDS, { timeout: 300_000 });
  await page.evaluate(() => window.flockwright.engine.pause());
  return Buffer.from(await page.evaluate(takePicture, PICTURE));
}

/** Runs in the page. It asks for a finished frame, as Export > Picture does, since the screen may still show a draft. */
async function takePicture({ width, height }) {
  const { engine, store } = window.flockwright;
  const view = engine.viewpoint.view.value;
  const wanted = { ...view, width: width * 2, height: height * 2, isFinal: true };
  const whole = await createImageBitmap(await engine.service('timeline').picture(wanted, view));
  const has = (...types) => Object.values(store.document.value.nodes).some(({ type }) => types.includes(type));
  // With no land around it, a flock is better seen from closer.
  const share = has('terrain', 'field', 'camera') ? 1 : 2 / 3;
  // The camera aims below the middle of a floor, so a crowd stands above the middle of the picture.
  const [left, top] = [0.5, has('orca', 'least-effort') ? 0.15 : 0.5].map((part) => part * (1 - share));
  const canvas = new OffscreenCanvas(width, height);
  const context = Object.assign(canvas.getContext('2d'), { imageSmoothingQuality: 'high' });
  context.drawImage(whole, (-left * width) / share, (-top * height) / share, width / share, height / share);
  const picture = await canvas.convertToBlob({ type: 'image/webp', quality: 0.8 });
  return [...new Uint8Array(await picture.arrayBuffer())];
}

await withSite(resolve(values.build), async (browser, url) => {
  mkdirSync(FOLDER, { recursive: true });
  for (const name of names) {
    const page = await browser.newPage({ baseURL: url, colorScheme: 'dark' });
    const picture = await photograph(page, name);
    await page.close();
    writeFileSync(`${FOLDER}/${name}.webp`, picture);
    console.error(`${name}: ${Math.round(picture.length / 1024)} kB`);
  }
});
