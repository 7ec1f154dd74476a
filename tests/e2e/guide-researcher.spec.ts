import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { codeBlocksOf } from '../support/docs';
import { button, downloaded, enter, field, inputsOf, region } from './support/app';
import { press, wire } from './support/canvas';
import {
  add,
  expectNoProblems,
  inspectorOf,
  picture,
  pictureOfGraph,
  pull,
  pullOut,
  run,
  startEmpty,
  test,
  tidy,
  type,
} from './support/guide';

const GUIDE = 'guides/researcher.md';
const rowsOf = (text) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

async function buildModel(page) {
  const inspector = inspectorOf(page);
  await enter(inspector, 'Title', 'Vicsek');
  await field(inspector, 'Space').selectOption('2D');
  await enter(inspector, 'World size x', '7');
  await enter(inspector, 'World size z', '7');
  await add(page, 'species');
  await enter(inspector, 'Count', '100');
  await enter(inspector, 'Min speed', '1.5');
  await enter(inspector, 'Max speed', '1.5');
  await enter(inspector, 'Size', '0.2');

  await pull(page, 'species', 'in:steering', 'set velocity');
  await pullOut(page, 'set-velocity', 'in:velocity', 'formula');
  await expect(field(page.locator('.own-field-card'), 'Formula')).toBeFocused();
  await page.keyboard.insertText(codeBlocksOf(GUIDE, 'text')[0].trim());
  await press(page, 'Enter');
  await tidy(page);
  await pull(page, 'formula', 'in:r', 'random');
  await field(inspector, 'Per').selectOption('step');
  for (const [name, id, input] of [
    ['self', 'self', 'v'],
    ['each neighbour', 'each-neighbour', 'u'],
  ]) {
    await add(page, name, 0.8, 0.97);
    await tidy(page);
    await wire(page, id, 'velocity', 'formula', input);
    await tidy(page);
  }
  await pull(page, 'each-neighbour', 'in:neighbours', 'neighbours');
  await type(page, 'neighbours', 'radius', '1');
  await type(page, 'formula', 'noise', '1');
  await expectNoProblems(page);
}

test('the guide for researchers can be followed @long', async ({ page }, info) => {
  test.slow();
  await startEmpty(page);
  await buildModel(page);
  await button(page, 'Graph only').click();
  await pictureOfGraph(page, 'researcher-graph');
  await button(page, 'Graph and viewport').click();

  await button(page, 'Measures').click();
  await button(page, 'Restart').click();
  await run(page, 490);
  await tidy(page);
  // The run stops a few steps late, and the reading wavers round 0.9.
  await expect(region(page, 'Measures').getByRole('figure').first().getByRole('status')).toHaveText(/^0\.[89]/);
  await picture(page, 'researcher-measures', region(page, 'Measures'));

  await button(page, 'Sweep').click();
  const sweep = region(page, 'Sweep');
  await field(sweep, 'Input 1').selectOption('formula.noise');
  await enter(sweep, 'Values of formula.noise', '0:6:1');
  await enter(sweep, 'Steps', '600');
  await enter(sweep, 'Average the last', '200');
  await button(sweep, 'Run').click();
  await expect(sweep).toContainText('35 of 35 runs', { timeout: 120_000 });
  await picture(page, 'researcher-sweep', sweep);
  const runs = rowsOf((await downloaded(page, () => button(sweep, 'Save the runs as CSV').click())).text);
  const orderAt = (noise) => runs.filter((row) => row['formula.noise'] === noise).map((row) => row.polarisation);
  expect(runs).toHaveLength(35);
  expect(Math.min(...orderAt(0))).toBeGreaterThan(0.95);
  // A hundred random headings have a mean of length √(π / 400), which is 0.09.
  expect(Math.max(...orderAt(6))).toBeLessThan(0.15);

  await button(page, 'Tune').click();
  const tune = region(page, 'Tune');
  await button(tune, 'A measure').click();
  await enter(tune, 'Wanted Polarisation', '0.5');
  await button(tune, 'Keep Neighbours: Radius as it is').click();
  await enter(tune, 'Lowest Formula: noise', '0');
  await enter(tune, 'Highest Formula: noise', '6');
  await enter(tune, 'Steps', '600');
  await enter(tune, 'Steps to average', '200');
  await button(tune, 'Search').click();
  await expect(button(tune, 'Search')).toBeVisible({ timeout: 180_000 });
  await expect(button(tune, 'Apply result 1')).toBeVisible();
  await picture(page, 'researcher-tune', { ...(await tune.boundingBox()), height: 362 });
  await button(tune, 'Apply result 1').click();
  const { noise } = await inputsOf(page, 'formula');
  expect(noise).toBeCloseTo(2.9, 0);

  const saved = await downloaded(page);
  writeFileSync(info.outputPath(saved.name), saved.text);
  for (const line of codeBlocksOf(GUIDE, 'sh')[0].trim().split('\n')) {
    const args = [resolve('dist/cli/flockwright.js'), ...line.split(' ').slice(2)];
    execFileSync(process.execPath, args, { cwd: info.outputDir, stdio: 'pipe' });
  }
  expect(rowsOf(readFileSync(info.outputPath('runs.csv'), 'utf8'))).toEqual(runs);
  expect(JSON.parse(readFileSync(info.outputPath('half.json'), 'utf8')).nodes.formula.inputs.noise).toBeCloseTo(2.9, 0);
});
