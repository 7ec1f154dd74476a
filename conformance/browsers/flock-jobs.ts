import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { library } from '../../nodes';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument } from '../../src/document/types';
import { fetchCode } from '../../src/sdk/on-demand';
import { Simulation } from '../../src/simulation/simulation';
import type { Skip } from '../check';
import { hasTitle, openGraph, type Job } from './job';
import type { Page } from './page';
import { ROOT } from './site';

const CPU_STEPS = 10;
const GPU_EXAMPLES = ['three-rules', 'obstacle-course'];
/** Metres a second, after one step. A rule that is left out or wrong costs a hundred times as much. */
const GPU_TOLERANCE = 1e-3;

/** A flock's ids, positions and velocities, in turn. */
type State = readonly (Uint32Array | Int32Array | Float32Array)[];

type ColourTest = (red: number, green: number, blue: number) => boolean;

export const WEBGL_JOBS: Record<string, Job> = {
  async 'the viewport'(page) {
    await openGraph(page);
    const { renderer } = await page.status();
    if (isFlat(renderer)) return noWebGl(page);
    await seeFlockMove(page);
    return `the flock is drawn and moves, on ${renderer}`;
  },

  async 'the land'(page) {
    await page.open(page.site.served);
    if (isFlat((await page.status()).renderer)) return noWebGl(page);
    await page.until('green land', () => pixelsOf(page, (red, green, blue) => green > Math.max(red, blue) + 20));
    await page.until('blue sky', () => pixelsOf(page, (red, _, blue) => blue > red + 50 && blue > 200));
    return 'the first example is drawn in 3D, with its land and sky';
  },

  async threads(page) {
    const nodes = {
      flock: { type: 'flock' },
      birds: { type: 'species', inputs: { count: 4000, steering: { from: 'flock' } } },
    };
    const graph = { flockwright: 1, world: { dimensions: 2 }, nodes };
    await openGraph(page, graph, '?backend=cpu');
    if (await page.run('return navigator.hardwareConcurrency < 2')) return { skipped: 'Threads need a second core.' };
    await page.until('a second thread', async () => {
      await page.run('for (let step = 0; step < 10; step++) engine.step(); await engine.agents()');
      return (await page.status()).threads > 1;
    });
    await page.run('engine.restart()');
    await page.until('the restart', async () => (await page.status()).steps === 0);
    const found = await stepInPage(page, CPU_STEPS, 1);
    assert.equal(hashOf(found), hashOf(await runInNode(parseDocument(JSON.stringify(graph)), CPU_STEPS)));
    const { threads } = await page.status();
    assert.ok(threads > 1, 'The flock went back to one thread.');
    return `a large flock takes ${threads} threads, and gives Node's bits`;
  },

  async 'the GPU'(page) {
    await openGraph(page, undefined, '?backend=gpu');
    if (isFlat((await page.status()).renderer)) return noWebGl(page);
    await seeFlockMove(page);
    let worst = 0;
    for (const name of GPU_EXAMPLES) {
      const wanted = await runInNode(example(name), 1);
      const found = await runInPage(page, example(name), 1, 'gpu', wanted.length / 3);
      const velocities = new Float32Array(new Uint8Array(found[2]!).buffer);
      assert.equal(velocities.length, wanted[2]!.length);
      for (const [at, value] of velocities.entries()) worst = Math.max(worst, Math.abs(value - wanted[2]![at]!));
      assert.ok(worst < GPU_TOLERANCE, `In ${name}, a velocity is ${worst} m/s from the CPU's.`);
    }
    return `a step of ${GPU_EXAMPLES.length} examples is within ${worst.toExponential(1)} m/s of the CPU's`;
  },
};

export const FLAT_JOBS: Record<string, Job> = {
  async start(page) {
    await page.open(page.site.served);
    await hasTitle(page, example('first-flight').title!);
    await page.press('Play');
    await page.until('ten steps', async () => (await page.status()).steps >= 10);
    await page.press('Pause');
    const { agents, backend, problems } = await page.status();
    assert.deepEqual(problems, []);
    assert.notEqual(backend, 'interpreter', 'WebAssembly did not run.');
    return `${agents} agents fly in the first example, on the back end ${backend}`;
  },

  async 'the 2D picture'(page) {
    await openGraph(page);
    assert.ok(isFlat((await page.status()).renderer), 'WebGL was not switched off.');
    await seeFlockMove(page);
    return 'the flock is drawn and moves';
  },

  async 'the CPU'(page) {
    await openGraph(page, undefined, '?backend=cpu');
    const names = readdirSync(join(ROOT, 'graphs')).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
    const differing: string[] = [];
    for (const name of names) {
      const wanted = await runInNode(example(name), CPU_STEPS);
      const found = await runInPage(page, example(name), CPU_STEPS, 'wasm', wanted.length / 3);
      if (hashOf(found) !== hashOf(wanted)) differing.push(name);
    }
    assert.deepEqual(differing, [], `These differ from Node's runs: ${differing.join(', ')}.`);
    return `${names.length} examples give Node's bits after ${CPU_STEPS} steps`;
  },
};

const isMagenta: ColourTest = (red, green, blue) => Math.min(red, blue) > green + 70;
const isFlat = (renderer: string): boolean => /2D/.test(renderer);

/** The page's own canvas tells a browser that has no WebGL2 from an app that fails to use it. */
async function noWebGl(page: Page): Promise<Skip> {
  const isOffered = await page.run(`
    const code = 'postMessage(Boolean(new OffscreenCanvas(1, 1).getContext("webgl2")))';
    const worker = new Worker(URL.createObjectURL(new Blob([code])));
    return new Promise((done) => (worker.onmessage = ({ data }) => done(data)));`);
  assert.ok(!isOffered, 'The browser offers WebGL2, but the app drew in 2D.');
  return { skipped: "The browser offers no WebGL2 in a worker. Install Debian's libgl1-mesa-dri and libegl1." };
}

/** Looks for the magenta birds of `SMALL_FLOCK` in screenshots, before and after Play. */
export async function seeFlockMove(page: Page): Promise<void> {
  const before = await page.until('the flock to be drawn', () => pixelsOf(page, isMagenta));
  await page.press('Play');
  await page.until('the flock to move', async () => {
    const now = await pixelsOf(page, isMagenta);
    return now && [...now].filter((pixel) => !before.has(pixel)).length > now.size / 2;
  });
  await page.press('Pause');
}

/** The viewport's pixels of some colour, if there are more than a few. */
export async function pixelsOf(page: Page, hasColour: ColourTest): Promise<Set<number> | undefined> {
  const box = await page.run<DOMRect>(
    `return document.querySelector('.stage-picture').getBoundingClientRect().toJSON()`,
  );
  const { width, channels, data } = decode(Buffer.from(await page.driver.takeScreenshot(), 'base64'));
  const pixels = new Set<number>();
  for (let y = Math.ceil(box.top); y < box.bottom; y++) {
    for (let x = Math.ceil(box.left); x < box.right; x++) {
      const at = (y * width + x) * channels;
      if (hasColour(data[at]!, data[at + 1]!, data[at + 2]!)) pixels.add(at);
    }
  }
  return pixels.size > 100 ? pixels : undefined;
}

function example(name: string): GraphDocument {
  return parseDocument(readFileSync(join(ROOT, 'graphs', `${name}.json`), 'utf8'));
}

async function runInNode(document: GraphDocument, steps: number): Promise<State> {
  await fetchCode(library);
  const simulation = new Simulation(document);
  simulation.step(steps);
  const state = simulation.species.flatMap((_, index) => {
    const { ids, positions, velocities } = simulation.agents(index);
    return [ids.slice(), positions.slice(), velocities.slice()];
  });
  simulation.dispose();
  return state;
}

/** Returns the bytes of a `State`. */
async function runInPage(
  page: Page,
  document: GraphDocument,
  steps: number,
  backend: string,
  species: number,
): Promise<Buffer[]> {
  await page.run('engine.pause(); store.load(JSON.parse(given)); engine.load()', JSON.stringify(document));
  await page.until(`${document.title} on the back end ${backend}`, async () => {
    await page.run('await engine.agents().catch(() => {})');
    const status = await page.status();
    return status.backend === backend && status.steps === 0 && !status.isPreparing;
  });
  return stepInPage(page, steps, species);
}

async function stepInPage(page: Page, steps: number, species: number): Promise<Buffer[]> {
  await page.run('for (let step = 0; step < given; step++) engine.step()', steps);
  await page.until(`step ${steps}`, async () => (await page.status()).steps === steps);
  const texts = await page.run<string[]>(
    `const lists = [];
    for (let index = 0; index < given; index++) {
      const { ids, positions, velocities } = await engine.agents(index);
      lists.push(ids, positions, velocities);
    }
    const textOf = (list) => Array.from(new Uint8Array(list.slice().buffer), (byte) => String.fromCharCode(byte));
    return lists.map((list) => btoa(textOf(list).join('')));`,
    species,
  );
  return texts.map((text): Buffer => Buffer.from(text, 'base64'));
}

function hashOf(lists: State | readonly Buffer[]): string {
  const hash = createHash('sha256');
  for (const list of lists) hash.update(list);
  return hash.digest('hex');
}
