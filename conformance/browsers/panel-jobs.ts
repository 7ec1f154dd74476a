import assert from 'node:assert/strict';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import Papa from 'papaparse';
import { pixelsOf } from './flock-jobs';
import { openGraph, SMALL_FLOCK, type Job } from './job';
import type { Page } from './page';
import { ROOT } from './site';

const SEARCH_MILLISECONDS = 600_000;

/** Nothing steers, so the speed of its agents is the value of Pace. */
const PACED = {
  flockwright: 1,
  title: 'Paced',
  world: { dimensions: 2 },
  nodes: {
    pace: { type: 'parameter', title: 'Pace', inputs: { value: 1 } },
    fish: { type: 'species', inputs: { count: 5, minSpeed: { from: 'pace' }, maxSpeed: { from: 'pace' } } },
  },
};

export const PANEL_JOBS: Record<string, Job> = {
  async Sweep(page) {
    await openGraph(page, { ...PACED, sweep: { vary: [{ input: 'pace.value', values: [2, 3] }], steps: 5, seeds: 2 } });
    await page.press('Study', 'Sweep', 'Run');
    await page.shows(/4 of 4 runs/);
    const table = String(await page.download('Save the runs as CSV', 'paced-runs.csv'));
    const { data } = Papa.parse<{ speed: string }>(table, { header: true, skipEmptyLines: true });
    assert.deepEqual(
      data.map(({ speed }) => Number(speed).toFixed(3)),
      ['2.000', '2.000', '3.000', '3.000'],
    );
    await page.press('Figure');
    const { width } = decode(await page.download('Save PNG', 'polarisation-against-pace.png'));
    return `four runs measure the speeds that were set, and their figure is a PNG ${width} pixels wide`;
  },

  async Tune(page) {
    await openGraph(page, PACED);
    await page.press('Tune', 'A measure');
    await page.choose('Measure 1', 'speed');
    await page.enter('Wanted Speed (m/s)', '9');
    await page.enter('Steps', '5');
    await page.choose('Effort', 'Quick');
    await page.press('Search');
    await page.control('button', 'Apply result 1');
    const isOver = (): Promise<boolean> => page.run(`return !document.querySelector('.drawer progress')`);
    await page.until('the end of the search', isOver, SEARCH_MILLISECONDS);
    await page.press('Apply result 1');
    const pace = Number((await page.document()).nodes.pace!.inputs!.value);
    assert.ok(Math.abs(pace - 9) < 0.45, `Asked for 9 m/s, it set ${pace}.`);
    return `asked for 9 m/s, it sets ${pace}`;
  },

  async Tracks(page) {
    await openGraph(page, PACED);
    // Two swim side by side, 2 m apart, at 0.1 m a frame.
    const rows = Array.from({ length: 100 }, (_, at) => `f${at % 2},${at >> 1},${(at >> 1) / 10},${(at % 2) * 2}`);
    await page.giveFile(page.write('tank.csv', `track_id,frame,x,y\n${rows.join('\n')}`), 'Import', 'Tracks…');
    await page.enter('Frame rate', '25');
    await page.press('Import', 'Tune to match');
    await page.until('a wish for 2.5 m/s', () =>
      page.run<boolean>(
        `return [...document.querySelectorAll('input')].some(({ value }) => value.startsWith('2.5 ±'))`,
      ),
    );
    return 'a table of positions gives its speed of 2.5 m/s to Tune';
  },

  async 'a heightmap'(page) {
    await openGraph(page);
    await page.giveFile(join(ROOT, 'tests/samples/heightmaps/big-endian-lzw.tif'), 'Import', 'Heightmap…');
    await page.shows(/GeoTIFF/);
    await page.press('Import');
    const notice = await page.shows(/heights from .*? m/);
    await hasNode(page, 'heightmap');
    return `a GeoTIFF becomes the ground, with ${notice}`;
  },

  async 'a mesh'(page) {
    await openGraph(page);
    await page.giveFile(join(ROOT, 'tests/samples/blender-yard.glb'), 'Import', 'Mesh…');
    await page.shows(/It is now a Mesh/);
    await hasNode(page, 'mesh');
    await page.until('its bricks', () => pixelsOf(page, (red, green, blue) => red > Math.max(green, blue, 45) * 2));
    return 'a scene from Blender becomes a Mesh, and is drawn with its texture';
  },

  async bake(page) {
    await openTimeline(page, 'glb');
    const root = (await new NodeIO().readBinary(await page.download('Bake', 'small-flock.glb'))).getRoot();
    const channels = root.listAnimations().flatMap((animation) => animation.listChannels());
    const moved = channels.filter((channel) => channel.getTargetPath() === 'translation');
    assert.equal(moved.length, SMALL_FLOCK.nodes.birds.inputs.count);
    return `a glTF file moves ${moved.length} agents`;
  },

  async 'a picture'(page) {
    await openTimeline(page, 'png');
    const { width, height, channels, data } = decode(await page.download('Save picture', 'small-flock.png'));
    assert.deepEqual([width, height], [400, 300]);
    const isBird = (red: number, at: number): boolean =>
      at % channels === 0 && Math.min(red, data[at + 2]!) > data[at + 1]! + 70;
    assert.ok(Array.from(data).some(isBird), 'The picture has no bird.');
    return 'a PNG of the size asked for shows the flock';
  },

  async 'a film'(page) {
    await openTimeline(page, 'webm');
    const source = new BufferSource(await page.download('Film', 'small-flock.webm'));
    const track = (await new Input({ source, formats: ALL_FORMATS }).getPrimaryVideoTrack())!;
    assert.equal((await track.computePacketStats()).packetCount, 6);
    return `a WebM holds six frames of ${track.codec}`;
  },
};

async function openTimeline(page: Page, format: string): Promise<void> {
  await openGraph(page);
  await page.press('Export', 'Picture…');
  await page.enter('Last frame', '5');
  await page.enter('Width', '400');
  await page.enter('Height', '300');
  await page.choose('Save as', format);
}

async function hasNode(page: Page, wanted: string): Promise<void> {
  const types = Object.values((await page.document()).nodes).map(({ type }) => type);
  assert.ok(types.includes(wanted), `The graph has no ${wanted} node.`);
  await page.run('engine.step()');
  await page.until('a step', async () => (await page.status()).steps > 0);
}
