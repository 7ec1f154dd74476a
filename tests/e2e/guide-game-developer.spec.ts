import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createServer } from 'vite';
import { codeBlocksOf } from '../support/docs';
import { button, downloaded, drag, enter, field, inputsOf, locate } from './support/app';
import { answer, clickOn, press } from './support/canvas';
import {
  add,
  expectNoProblems,
  inspectorOf,
  makeSlider,
  picture,
  pictureOfGraph,
  pull,
  startEmpty,
  test,
  tidy,
  type,
  withGl,
} from './support/guide';
import { drawn, installThreeExample, withHeldClock } from './support/three-example';

const GUIDE = 'guides/game-developer.md';

async function buildHerd(page) {
  const inspector = inspectorOf(page);
  await enter(inspector, 'Title', 'Herd');
  await field(inspector, 'Edges').selectOption('Bounce');
  await add(page, 'sheep');
  await enter(inspector, 'Count', '80');
  await pull(page, 'species', 'in:steering', 'flock');
  await button(inspector, 'Sheep').click();
  await pull(page, 'species', 'in:steering', 'player flee');
  await type(page, 'player-flee', 'radius', '10');
  await makeSlider(page, 'player-flee', 'radius');
  await tidy(page);
  await clickOn(page, 'playerFleeRadius');
  await press(page, 'F2');
  await answer(page, 'Wariness');
  await pictureOfGraph(page, 'game-steering');

  await add(page, 'event', 0.8, 0.97);
  await tidy(page);
  await type(page, 'event', 'name', 'panic');
  await drag(page, await locate(page, 'event', 'out:happening'), await locate(page, 'species'));
  expect(await inputsOf(page, 'species')).toMatchObject({ count: 80, events: { from: 'event' } });
  await tidy(page);
  await pull(page, 'event', 'in:when', 'greater than');
  await type(page, 'greater-than', 'b', '0.8');
  await pull(page, 'greater-than', 'in:a', 'player');
  expect((await inputsOf(page, 'greater-than')).a).toEqual({ from: 'player.nearness' });
  await expectNoProblems(page);
  await pictureOfGraph(page, 'game-event');
}

/** Plays twenty seconds of the guide's page, and returns how many panics it has counted. */
async function panicsOn(game, address) {
  await game.goto(address);
  await game.waitForFunction(() => window.flock, undefined, { polling: 100 });
  await game.evaluate(async () => {
    const { render } = window.renderer;
    // Only the last frame is looked at.
    window.renderer.render = () => {};
    for (let frame = 0; frame < 1200; frame++) await window.play(1 / 60);
    window.renderer.render = render;
  });
  expect(await drawn(game, 'herd')).toHaveLength(80);
  return Number(/makes (\d+)/.exec(await game.locator('#news').textContent())?.[1] ?? 0);
}

test('the guide for game developers can be followed @long', async ({ page }) => {
  test.slow();
  await startEmpty(page);
  await buildHerd(page);
  const saved = await downloaded(page);

  const installed = installThreeExample();
  const root = join(installed, 'herd');
  const [html] = codeBlocksOf(GUIDE, 'html');
  const code = `${codeBlocksOf(GUIDE, 'js')[0]}\nObject.assign(window, { flock, herd, renderer });`;
  const files = {
    [saved.name]: saved.text,
    'index.html': html,
    'main.js': code,
    'wary.html': html.replace('main.js', 'wary.js'),
    'wary.js': code.replace("'Wariness', 4", "'Wariness', 20"),
  };
  mkdirSync(root);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);

  const server = await createServer({ root, configFile: false, server: { host: '127.0.0.1', port: 0 } });
  try {
    const [address] = (await server.listen()).resolvedUrls.local;
    await withGl({ width: 800, height: 420 }, async (game) => {
      await withHeldClock(game);
      const panics = await panicsOn(game, address);
      expect(panics).toBeGreaterThan(5);
      await picture(game, 'game-three');
      expect(await panicsOn(game, `${address}wary.html`)).toBeLessThan(panics / 2);
    });
  } finally {
    await server.close();
    rmSync(installed, { recursive: true });
  }
});
