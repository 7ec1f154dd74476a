import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { readFileSync } from 'node:fs';
import { Raycaster, Vector3 } from 'three';
import { findBlender, readInBlender } from '../../conformance/exports/programs';
import { openInThree } from '../../conformance/exports/three-reader';
import { button, drag, enter, field, locate, ready, testWithoutGl as test } from './support/app';

const SIDE = 129;

/** A valley along x, whose sides climb to the north and the south. */
function valleyPng() {
  const data = new Uint16Array(SIDE * SIDE).map((_, at) => Math.abs(Math.floor(at / SIDE) / 64 - 1) * 65_535);
  return Buffer.from(encode({ width: SIDE, height: SIDE, depth: 16, channels: 1, data }));
}

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function draw(page, kind, points) {
  await choose(page, 'Draw', new RegExp(`^${kind}$`));
  const corner = await page.locator('.stage').boundingBox();
  for (const [x, z] of points) {
    const [across, down] = await page.evaluate(
      (at) => window.flockwright.engine.viewpoint.lens.value.project(at),
      [x, 0, z],
    );
    await page.mouse.click(corner.x + across, corner.y + down);
  }
  await page.keyboard.press('Enter');
}

async function pick(page, id) {
  await button(page, 'Show the whole graph').click();
  const { x, y } = await locate(page, id);
  await page.mouse.click(x, y);
}

async function baked(page, info, count = 1) {
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await button(page, 'Bake').click();
  await expect.poll(() => downloads.length, { timeout: 80_000, intervals: [100] }).toBe(count);
  const paths = downloads.map((download) => info.outputPath(download.suggestedFilename()));
  await Promise.all(downloads.map((download, index) => download.saveAs(paths[index])));
  return paths;
}

const placeOf = ({ position }) => new Vector3(...position);
const middleOf = (seen) => seen.reduce((sum, each) => sum.add(placeOf(each)), new Vector3()).divideScalar(seen.length);

test('an artist imports a heightmap, draws a river and a path, and bakes 5,000 starlings passing a hawk @long', async ({
  page,
}, info) => {
  test.slow();
  await page.goto('/');
  await ready(page);
  await button(page, 'Examples').click();
  await page.getByText('Murmuration', { exact: true }).click();
  await expect(page).toHaveTitle(/^Murmuration/);
  await ready(page);

  const chooser = page.waitForEvent('filechooser');
  await choose(page, 'Import', /^Heightmap/);
  await (await chooser).setFiles({ name: 'valley.png', mimeType: 'image/png', buffer: valleyPng() });
  await expect(page.getByText('16-bit grey PNG')).toBeVisible();
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(page.getByText('heights from 0 to 28.5 m')).toBeVisible();

  await draw(page, 'River', [[-80, 10], [0, 6], [80, 0]]); // prettier-ignore
  await draw(page, 'Path', [[-40, 0], [20, 0], [80, -20]]); // prettier-ignore
  await enter(page, 'Width', '30');
  await button(page, 'Show the whole graph').click();
  const port = await locate(page, 'path', 'out:path');
  await drag(page, port, { x: port.x + 60, y: port.y - 5 });
  await page.keyboard.type('path follow');
  await page.keyboard.press('Enter');
  await button(page, 'Show the whole graph').click();
  await drag(page, await locate(page, 'path-follow', 'out:force'), await locate(page, 'starlings', 'in:steering'));
  await pick(page, 'starlings');
  await enter(page, 'Count', '5000');

  await choose(page, 'Export', /^Animation/);
  await enter(page, 'Frames a second', '1');
  await enter(page, 'Last frame', '2');
  const [path] = await baked(page, info);

  const { scene, sight } = await openInThree(readFileSync(path));
  const heightOf = (name, x, z) =>
    new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(scene.getObjectByName(name))[0]?.point
      .y;
  // The slope is 28.5 m in 95, to finer than the 11 cm that 8 bits would give.
  for (const z of [-70, -41.3, 55.5]) expect(heightOf('Terrain', 3.1, z)).toBeCloseTo(Math.abs(z) * 0.3, 2);
  expect(heightOf('Water', 0.1, 6)).toBeGreaterThan(heightOf('Terrain', 0.1, 6));
  expect(heightOf('Water', 0.1, -30)).toBeUndefined();

  const earlier = sight(1);
  const later = sight(2);
  const named = (seen, name) => seen.filter(({ species }) => species === name);
  const before = named(earlier, 'starlings');
  const after = named(later, 'starlings');
  const hawk = named(later, 'hawk');
  expect([before.length, after.length, hawk.length]).toEqual([5000, 5000, 1]);
  // They set off along z, so only the path sends them east at over their least speed, 9 m/s.
  expect(middleOf(after).x - middleOf(before).x).toBeGreaterThan(9);
  expect(Math.abs(middleOf(after).z)).toBeLessThan(15);
  // The hawk set off 70 m from the nearest.
  expect(Math.min(...after.map((each) => placeOf(each).distanceTo(placeOf(hawk[0]))))).toBeLessThan(30);

  const blender = findBlender();
  if (!blender) return void info.annotations.push({ type: 'not run', description: 'Blender is not installed.' });
  // Blender takes most of a minute to make 5,000 objects with shape keys, so it reads the point cache.
  await enter(page, 'Last frame', '1');
  await field(page, 'Save as').selectOption('mdd');
  const [file] = await baked(page, info, 2);
  const agents = earlier.map(({ species, id }) => ({ species, id }));
  const found = readInBlender(blender, { file, agents, frames: [1] });
  expect(found).toMatchObject({ fps: 1, range: [0, 1], sightings: [{ length: 5001 }] });
  const gaps = found.sightings[0].map(({ position }, index) =>
    placeOf({ position }).distanceTo(placeOf(earlier[index])),
  );
  expect(Math.max(...gaps)).toBeLessThan(1e-4);
});
