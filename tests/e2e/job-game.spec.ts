import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { build, createServer, preview } from 'vite';
import { codeBlocksOf } from '../support/docs';
import { esriOf } from '../support/heightmaps';
import { button, downloaded, drag, enter, field, locate, ready, region, statusOf, test } from './support/app';
import { answer, clickOn, doubleClickAt, nextFrame, press, spot } from './support/canvas';
import { drawn, installThreeExample, pixelOf, withHeldClock } from './support/three-example';

const LOOPBACK = { host: '127.0.0.1', port: 0 };
const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const step = (page, seconds) => page.evaluate((steps) => window.flock.step(steps), seconds * 50);
const loaded = (page) => page.waitForFunction(() => window.flock, undefined, { polling: 100 });
let root;
test.beforeAll(() => (root = installThreeExample()));
test.afterAll(() => rmSync(root, { recursive: true }));

test('the three.js game, installed from the tarball, is played, saved and loaded', async ({ page }) => {
  await build({ root, logLevel: 'error', build: { minify: false } });
  const server = await preview({ root, preview: LOOPBACK });
  const news = page.getByRole('status');
  const moods = () => page.evaluate(async () => [...(await window.flock.values('mood', 'deer'))]);
  const scene = async () => ({
    deer: await drawn(page, 'deer'),
    wolves: await drawn(page, 'wolves'),
    cart: await page.evaluate(() => window.cart.position.toArray()),
    count: await page.locator('#count').textContent(),
    moods: await moods(),
  });
  try {
    await withHeldClock(page);
    await page.setViewportSize({ width: 520, height: 340 });
    await page.goto(server.resolvedUrls.local[0]);
    await loaded(page);

    // They graze, with their heads down on frames of that clip.
    await step(page, 5);
    const grazing = await scene();
    const frames = await page.evaluate(async () => {
      const { clips } = await window.flock.model('deer');
      return clips.flatMap(({ name, frames: all }) => all.map(() => name));
    });
    const grazers = grazing.deer.filter((_, at) => grazing.moods[at] === 1);
    expect(grazers.length).toBeGreaterThan(15);
    expect(grazers.filter(({ frame }) => frames[Math.floor(frame)] === 'graze').length).toBeGreaterThan(15);

    // A deer that is sent across the gorge goes by a bridge.
    const loneliness = ({ position }) =>
      grazing.deer.map((other) => apart(position, other.position)).sort((a, b) => a - b)[1];
    const [chosen] = grazing.deer
      .filter(({ position }) => position[0] > 6)
      .sort((a, b) => loneliness(b) - loneliness(a));
    const goal = [-11, 0, -2];
    await page.mouse.click(...(await pixelOf(page, chosen.position.with(1, chosen.position[1] + 1))));
    await expect(news).toContainText(`Deer ${chosen.id} is listening`);
    await page.mouse.click(...(await pixelOf(page, goal)));
    await expect(news).toContainText('on its way');
    const way = await page.evaluate(async (id) => {
      const places = [];
      for (let steps = 0; steps < 1000 && !document.body.innerText.includes('has arrived'); steps += 10) {
        await window.flock.step(10);
        places.push((await window.flock.agent(id, 'deer')).position);
      }
      return places;
    }, chosen.id);
    expect(apart(way.at(-1), goal)).toBeLessThan(3);
    const [, height, along] = way.find(([x]) => x < 0.5);
    expect([height > 0.5, Math.abs(Math.abs(along) - 11) < 2.8]).toEqual([true, true]);

    // The cart drives on the game's own frames, and those near it run.
    const before = await page.evaluate(async () => (await window.play(0), window.cart.position.toArray()));
    await page.evaluate(async () => {
      const [x, y, z] = window.cart.position.toArray();
      await window.flock.move(window.flock.agents('deer').ids[0], [x * 0.9, y, z * 0.9], 'deer');
      for (let frame = 0; frame < 3; frame++) await window.play(0.25);
    });
    const driven = await scene();
    expect(apart(driven.cart, before)).toBeGreaterThan(1.5);
    expect(driven.moods[0]).toBe(2);

    await step(page, 30);
    await button(page, 'Save').click();
    await expect(news).toHaveText('Saved.');
    const saved = await scene();
    expect(saved.count).toMatch(/3 wolves, [1-9]\d* caught/);
    await page.reload();
    await loaded(page);
    await button(page, 'Load').click();
    await expect(news).toHaveText('Loaded.');
    await page.evaluate(() => window.play(0));
    const rounded = (state) => JSON.stringify(state, (_, value) => (value?.toFixed ? +value.toFixed(3) : value));
    expect(rounded(await scene())).toBe(rounded(saved));
  } finally {
    await server.close();
  }
});

test('the game also runs on Vite’s development server, and with no configuration @long', async ({ page }) => {
  await withHeldClock(page);
  await build({ root, configFile: false, logLevel: 'error' });
  const serving = await (await createServer({ root, configFile: false, server: LOOPBACK })).listen();
  for (const server of [serving, await preview({ root, configFile: false, preview: LOOPBACK })]) {
    await page.goto(server.resolvedUrls.local[0]);
    await loaded(page);
    expect(await drawn(page, 'wolves')).toHaveLength(3);
    await page.goto('about:blank');
    await server.close();
  }
});

test('a game developer builds a herd, puts it on their own level, and runs the manual’s program with no bundler @long', async ({
  page,
}) => {
  const pull = async (id, port, name, across, down) => {
    await drag(page, await locate(page, id, port), await spot(page, across, down));
    await answer(page, name);
  };
  const inspector = region(page, 'Inspector');
  await page.goto('/?new');
  await ready(page);
  await nextFrame(page);

  await doubleClickAt(page, await spot(page, 0.8, 0.2));
  await answer(page, 'species');
  await button(inspector, 'Sheep').click();
  await enter(inspector, 'Count', '60');
  await pull('species', 'in:steering', 'flock', 0.6, 0.06);
  await button(inspector, 'Sheep').click();
  await pull('species', 'in:steering', 'player flee', 0.6, 0.52);

  await pull('species', 'in:steering', 'multiply', 0.6, 0.68);
  await clickOn(page, 'multiply', 'value:b');
  await answer(page, '-0,1');
  await pull('multiply', 'in:a', 'self', 0.25, 0.7);
  await page.keyboard.down('Shift');
  await clickOn(page, 'multiply');
  await page.keyboard.up('Shift');
  await press(page, 'Control+g', 'F2');
  await answer(page, 'Homesick');

  const level = Buffer.from(esriOf(41, 41, (column) => column / 2 - 15));
  await button(page, 'Import').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('menuitem', { name: 'Heightmap' }).click(),
  ]);
  await chooser.setFiles({ name: 'level.asc', mimeType: 'text/plain', buffer: level });
  const dialog = page.getByRole('dialog');
  await field(dialog, 'Heights').selectOption('kept');
  await button(dialog, 'Import').click();
  await expect(dialog).toBeHidden();
  await expect.poll(() => statusOf(page)).toMatchObject({ agents: 60, isStale: false, problems: [] });
  writeFileSync(join(root, 'herd.json'), (await downloaded(page)).text);

  const [program, ...excerpts] = codeBlocksOf('three-js.md', 'js');
  const tight = (code) => code.replace(/\s+/g, ' ').trim();
  for (const code of excerpts) expect(tight(readFileSync('examples/three/main.js', 'utf8'))).toContain(tight(code));
  writeFileSync(
    join(root, 'plain.html'),
    `${codeBlocksOf('three-js.md', 'html')[0]}
    <script type="module">
      import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
      const [renderer, scene, camera] = [new WebGLRenderer(), new Scene(), new PerspectiveCamera()];
      ${program}
      Object.assign(window, { flock, herd });
    </script>`,
  );
  await page
    .context()
    .route('**/game/**', (route) => route.fulfill({ path: join(root, route.request().url().split('/game/')[1]) }));
  await page
    .context()
    .route('**/node_modules/**', (route) =>
      route.fulfill({ path: join(root, new URL(route.request().url()).pathname) }),
    );
  await withHeldClock(page);
  await page.goto('/game/plain.html');
  await loaded(page);
  await step(page, 60);
  const herd = (await drawn(page, 'herd')).map(({ position }) => position);
  expect(herd).toHaveLength(60);
  // They start anywhere in the world, and only their own rule draws them to the middle.
  for (const [x, y, z] of herd) expect([Math.hypot(x, z) < 18, y]).toEqual([true, expect.closeTo(x / 4 - 5, 1)]);
  await page.evaluate(() => window.flock.setPlayer([0, -5, 0]));
  await step(page, 6);
  expect((await drawn(page, 'herd')).filter(({ position }) => apart(position, [0, 0, 0]) < 8)).toEqual([]);
});
