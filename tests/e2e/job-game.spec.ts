import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { codeBlocksOf } from '../support/docs';
import { button, downloaded, drag, enter, locate, ready, region, statusOf, test } from './support/app';
import { answer, clickOn, doubleClickAt, nextFrame, press, spot } from './support/canvas';
import { animalsIn, openThreeExample } from './support/three-example';

const countNear = async (page, reach) => (await animalsIn(page)).filter(({ gap }) => gap < reach).length;

test('a game developer builds a herd with a rule of their own, and runs its file in three.js', async ({ page }, {
  outputDir,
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

  await doubleClickAt(page, await spot(page, 0.8, 0.85));
  await answer(page, 'terrain');
  await pull('terrain', 'in:features', 'hills', 0.25, 0.3);
  await nextFrame(page);
  await expect.poll(() => statusOf(page)).toMatchObject({ agents: 60, isStale: false, problems: [] });

  const { text } = await downloaded(page);
  const file = test.info().outputPath('herd.json');
  writeFileSync(file, text);
  await openThreeExample(page, `${outputDir}/site`, file);
  const idle = async (seconds) => {
    await page.evaluate((steps) => window.flock.step(steps), seconds * 50);
    await nextFrame(page);
  };
  await idle(60);
  const grazing = await animalsIn(page);
  expect(grazing).toHaveLength(60);
  // They start anywhere in the world, and only their own rule draws them to the middle.
  expect(Math.max(...grazing.map(({ range }) => range))).toBeLessThan(18);
  expect(Math.max(...grazing.map(({ y }) => y))).toBeGreaterThan(1);
  for (const { altitude } of grazing) expect(Math.abs(altitude)).toBeLessThan(0.5);
  expect(await countNear(page, 8)).toBeGreaterThan(15);
  await page.mouse.move(200, 125);
  await expect.poll(() => page.evaluate(() => window.fox.visible)).toBe(true);
  await idle(6);
  expect(await countNear(page, 8)).toBe(0);
});

test('the three.js example runs the herd that it ships with, and is the code in the manual @long', async ({ page }, {
  outputDir,
}) => {
  const tight = (code) => code.replace(/\s+/g, ' ').trim();
  const source = tight(readFileSync('examples/three/main.js', 'utf8'));
  for (const code of codeBlocksOf('three-js.md', 'js')) expect(source).toContain(tight(code));

  await openThreeExample(page, outputDir);
  expect(await countNear(page, 10)).toBeGreaterThan(8);
  await page.mouse.move(200, 128);
  await expect.poll(() => countNear(page, 10)).toBe(0);
  expect(await page.evaluate(() => window.fox.position.clone().setY(0).length())).toBeLessThan(5);
});
