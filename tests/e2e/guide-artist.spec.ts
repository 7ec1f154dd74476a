import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { openInThree } from '../../conformance/exports/three-reader';
import { findBlender, readInBlender } from '../../conformance/exports/programs';
import { button, documentOf, start, drag, enter, field, inputsOf, locate, region, statusOf } from './support/app';
import { press } from './support/canvas';
import {
  add,
  choose,
  TAKES_PICTURES,
  expectNoProblems,
  inspectorOf,
  pictureOfGraph,
  pictureOfViewport,
  pull,
  startEmpty,
  test,
  withGl,
  tidy,
} from './support/guide';

const BIRDS = 600;

async function onGround(page, [x, z]) {
  const corner = await page.locator('.stage').boundingBox();
  const [across, down] = await page.evaluate(
    (at) => window.flockwright.engine.viewpoint.lens.value.project(at),
    [x, 0, z],
  );
  return { x: corner.x + across, y: corner.y + down };
}

async function drawOutline(page, kind, corners) {
  await choose(page, 'Draw', kind);
  for (const corner of corners) {
    const { x, y } = await onGround(page, corner);
    await page.mouse.click(x, y);
  }
  await press(page, 'Enter');
}

async function drawLand(page) {
  await choose(page, 'Draw', 'Mountain');
  await drag(page, await onGround(page, [-25, -35]), await onGround(page, [20, -35]));
  await enter(inspectorOf(page), 'Height', '28');
  await drawOutline(page, 'Lake', [[0, 25], [20, 12], [48, 18], [56, 38], [36, 54], [8, 48]]); // prettier-ignore
  await drawOutline(page, 'Forest', [[-65, 10], [-20, 12], [-12, 40], [-25, 62], [-62, 58]]); // prettier-ignore
}

async function buildFlock(page) {
  const inspector = inspectorOf(page);
  await tidy(page);
  await add(page, 'starlings', 0.8, 0.97);
  await enter(inspector, 'Count', String(BIRDS));
  await enter(inspector, 'Size', '1.5');
  await tidy(page);
  await pull(page, 'species', 'in:steering', 'flock');
  await button(inspector, 'Starlings').click();
  await pull(page, 'species', 'in:steering', 'avoid');
  expect((await inputsOf(page, 'avoid')).obstacles).toEqual({ from: 'terrain' });

  await add(page, 'form', 0.8, 0.97);
  await tidy(page);
  await drag(page, await locate(page, 'form', 'out:motion'), await locate(page, 'species'));
  expect((await inputsOf(page, 'species')).motion).toEqual({ from: 'form' });
  await tidy(page);
  await pull(page, 'form', 'in:shapes', 'shape from text');
  await field(inspector, 'Text').fill('SOAR');
  await press(page, 'Tab');
  await pull(page, 'form', 'in:amount', 'keyframes');
  await enter(inspector, 'Key 3 time', '17');
  await field(inspector, 'Easing').selectOption('hold');
}

async function showWord(page) {
  const ruler = page.getByRole('slider', { name: 'Playhead' });
  const { width } = await ruler.boundingBox();
  await ruler.click({ position: { x: width * 0.79, y: 10 } });
  await expect.poll(async () => (await statusOf(page)).time, { timeout: 90_000 }).toBeGreaterThan(15);
}

const photographWord = (document) =>
  withGl({ width: 1020, height: 640 }, async (page) => {
    page.setDefaultTimeout(90_000);
    await start(page, document);
    await expect.poll(() => statusOf(page), { timeout: 90_000 }).toMatchObject({ agents: BIRDS });
    await button(page, 'Timeline').click();
    await showWord(page);
    await button(page, 'Viewport only').click();
    await page.waitForTimeout(8000);
    await pictureOfViewport(page, 'artist-word');
  });

test('the guide for artists can be followed @long', async ({ page }, info) => {
  test.setTimeout(900_000);
  const inspector = inspectorOf(page);
  await startEmpty(page);
  await enter(inspector, 'Title', 'Soar');
  await enter(inspector, 'World size x', '160');
  await enter(inspector, 'World size y', '70');
  await enter(inspector, 'World size z', '160');
  await field(inspector, 'Edges').selectOption('Bounce');
  await button(page, 'Top camera').click();
  await drawLand(page);
  await pictureOfViewport(page, 'artist-land');
  await buildFlock(page);
  await expectNoProblems(page);
  await button(page, 'Graph only').click();
  await pictureOfGraph(page, 'artist-graph');
  await button(page, 'Graph and viewport').click();

  await add(page, 'opening camera', 0.5, 0.97);
  await enter(inspector, 'Position y', '22');
  await enter(inspector, 'Position z', '150');
  await enter(inspector, 'Target y', '28');

  await choose(page, 'Export', 'Animation…');
  const timeline = region(page, 'Timeline');
  await enter(timeline, 'Last frame', '480');
  await showWord(page);
  if (TAKES_PICTURES) await photographWord(await documentOf(page));

  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 120_000 }),
    button(timeline, 'Bake').click(),
  ]);
  expect(download.suggestedFilename()).toBe('soar.glb');
  const file = info.outputPath('soar.glb');
  await download.saveAs(file);
  await page.close();

  // The word is flat, and stands at z = 0.
  const inWord = (birds) => birds.filter(({ position }) => Math.abs(position[2]) < 0.5).length / BIRDS;
  const { scene, sight } = await openInThree(readFileSync(file));
  expect(scene.getObjectByName('Terrain')).toBeDefined();
  expect([4, 16, 20].map((seconds) => Math.round(inWord(sight(seconds)) * 5) / 5)).toEqual([0, 1, 0]);

  const blender = findBlender();
  if (!blender) return void info.annotations.push({ type: 'not run', description: 'Blender is not installed.' });
  const found = readInBlender(blender, { file, frames: [384] });
  expect(found).toMatchObject({ fps: 24, range: [0, 480], sightings: [{ length: BIRDS }] });
  expect(inWord(found.sightings[0])).toBeGreaterThan(0.95);
  expect(found.land.trees.length).toBeGreaterThan(30);
});
