import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { button, documentOf, enter, field, start, statusOf, testWithoutGl as test } from './support/app';
import { MAGENTA } from './support/viewport';

/** One ball that goes along x at 10 m/s from the middle. Its steps are long, so that a frame between two shows. */
const ROLLING = {
  flockwright: 1,
  title: 'Rolling',
  timeStep: 1,
  world: { dimensions: 2, size: [100, 0, 100], edges: 'open' },
  nodes: {
    middle: {
      type: 'spawn-box',
      inputs: { centre: [0, 0, 0], size: [0, 0, 0], direction: [1, 0, 0], scatter: 0, speed: 10 },
    },
    ball: { type: 'species', inputs: { count: 1, size: 3, maxSpeed: 10, colour: MAGENTA, spawn: { from: 'middle' } } },
  },
};

async function saved(page, kind, label) {
  await field(page, 'Save as').selectOption(kind);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, label).click()]);
  expect(download.suggestedFilename()).toBe(`rolling.${kind}`);
  return readFileSync(await download.path());
}

/** The mean x of the magenta in a picture of the whole world, in metres. */
function ballIn({ width, height, data, channels = 4 }) {
  const columns = [];
  for (let at = 0; at < data.length; at += channels)
    if (data[at] > data[at + 1] + 70 && data[at + 2] > data[at + 1] + 70) columns.push((at / channels) % width);
  return ((columns.reduce((sum, x) => sum + x + 0.5, 0) / columns.length - width / 2) / height) * 108;
}

test('the timeline scrubs, takes pictures, films, cancels, and bakes what the command does @long', async ({
  page,
}, info) => {
  await start(page, ROLLING);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Picture…' }).click();
  await enter(page, 'Pre-roll', '1');
  await enter(page, 'Frames a second', '10');
  await enter(page, 'Last frame', '15');
  await enter(page, 'Width', '400');
  await enter(page, 'Height', '300');

  await field(page, 'Playhead').press('End');
  await expect.poll(async () => (await statusOf(page)).steps).toBe(3);
  const picture = decode(await saved(page, 'png', 'Save picture'));
  expect([picture.width, picture.height]).toEqual([400, 300]);
  expect(ballIn(picture)).toBeCloseTo(25, 0);

  const video = await saved(page, 'webm', 'Film');
  const track = await new Input({ source: new BufferSource(video), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  const times = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
  expect([track.codedWidth, track.codedHeight]).toEqual([400, 300]);
  expect(times).toEqual(Array.from({ length: 16 }, (_, frame) => expect.closeTo(frame / 10, 4)));

  const graph = info.outputPath('rolling.json');
  const out = info.outputPath('rolling.glb');
  writeFileSync(graph, JSON.stringify(await documentOf(page)));
  execFileSync(process.execPath, ['dist/cli/flockwright.js', 'bake', graph, '--out', out], { stdio: 'pipe' });
  expect((await saved(page, 'glb', 'Bake')).equals(readFileSync(out))).toBe(true);

  let downloads = 0;
  page.on('download', () => downloads++);
  await enter(page, 'Last frame', '30000');
  await field(page, 'Save as').selectOption('webm');
  await button(page, 'Film').click();
  await expect(page.getByRole('progressbar', { name: 'Filming' })).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(button(page, 'Film')).toBeEnabled();
  expect(downloads).toBe(0);
});
