import { expect } from '@playwright/test';
import { documentOf, reload, statusOf, test } from './support/app';
import { flockWith, open } from './support/canvas';
import { glObjectsIn, memoryOf, trackGlObjects } from './support/gauges';
import { monkeyIn } from './support/monkey';
import { engine, inWorkers } from './support/viewport';

const EDITS = Number(process.env.SOAK_EDITS ?? 32);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const START = flockWith({ land: { type: 'terrain', position: [0, 260], inputs: { resolution: 33 } } });
const ACCIDENTS = [
  () => self.context.getExtension('WEBGL_lose_context').loseContext(),
  () => void setTimeout(() => self.close()),
];

test('random edits, switches of back end and accidents leave no error, no leak and a whole document @long', async ({
  page,
}) => {
  test.setTimeout(90_000 + EDITS * 2000);
  const warnings = [];
  page.on('console', (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && warnings.push(message.text()));
  await inWorkers(page, trackGlObjects);
  await open(page, START, 'gpu');
  const edit = await monkeyIn(page, SEED);
  /** Thumbnails have a worker of their own, which has no context. */
  const drawers = async () => {
    const draws = await Promise.all(
      page.workers().map((each) => each.evaluate(() => 'context' in self).catch(() => {})),
    );
    return page.workers().filter((_, index) => draws[index]);
  };
  const worker = async () => (await drawers()).at(-1);

  async function edits(count, every = async () => {}) {
    for (let done = 0; done < count; done++) {
      await edit();
      if (done % 5 === 4) await engine(page, 'setBackend', ['cpu', 'interpreter', 'gpu'][((done - 4) / 5) % 3]);
      await every(done);
    }
  }

  /** What is held with the first graph open again. */
  async function gauge() {
    await engine(page, 'setBackend', 'gpu');
    await page.evaluate(
      (document) => (window.flockwright.store.load(document), window.flockwright.engine.load()),
      START,
    );
    await expect.poll(() => statusOf(page)).toMatchObject({ backend: 'gpu', agents: 20, steps: 0, isPreparing: false });
    const {
      WebGLSync: fences = 0,
      WebGLProgram: programs,
      WebGLShader: _,
      ...objects
    } = await glObjectsIn(await worker());
    return { ...(await memoryOf(page)), fences, programs, objects, threads: page.workers().length };
  }

  // One worker lives through the first three quarters, so that whatever it leaks adds up.
  await edits(EDITS / 4);
  const early = await gauge();
  await edits(EDITS / 2);
  const late = await gauge();
  await edits(EDITS / 4, async (done) => {
    const between = Math.min(EDITS / 8, 50);
    if (done % between !== 0) return;
    const before = await documentOf(page);
    const victim = await worker();
    await victim.evaluate(ACCIDENTS[(done / between) % 2]);
    await expect.poll(async () => (await drawers()).map((each) => each === victim)).toEqual([false]);
    await expect.poll(() => page.evaluate(() => window.flockwright.engine.outage.value)).toBeUndefined();
    expect(await documentOf(page)).toEqual(before);
  });
  const last = await memoryOf(page);
  if (process.env.SOAK_EDITS) console.log({ early, late, last });

  const document = await documentOf(page);
  await expect(page.getByText('Autosaved', { exact: true })).toBeVisible();
  await reload(page);
  expect(await documentOf(page)).toEqual(JSON.parse(JSON.stringify(document)));

  expect(warnings).toEqual([]);
  // The ground and its water each keep an index buffer for drafts and one in full, made when first drawn.
  for (const [kind, count] of Object.entries(late.objects))
    expect(count, kind).toBeLessThanOrEqual((early.objects[kind] ?? 0) + (kind === 'WebGLBuffer' ? 4 : 0));
  // The viewport compiles each of its two dozen shaders when it first needs it, and keeps it.
  expect(late.programs).toBeLessThanOrEqual(early.programs + 8);
  expect(late.fences).toBeLessThan(8);
  // In megabytes. A short run still sees code being compiled.
  expect(late.workers - early.workers).toBeLessThan(10);
  expect(last.page - early.page).toBeLessThan(8);
  expect(late.elements - early.elements).toBeLessThan(200);
  expect(late.listeners - early.listeners).toBeLessThan(50);
});
