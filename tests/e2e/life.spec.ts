import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { button, start, testWithoutGl } from './support/app';

testWithoutGl(
  'a species breeds until it says that it is full, and its histogram is drawn and saved @long',
  async ({ page }) => {
    const nodes = {
      young: { type: 'offspring', inputs: { meanWait: 0.2 } },
      cells: { type: 'species', inputs: { count: 60, life: { from: 'young' }, size: 0.5, maxSpeed: { from: 'pace' } } },
      pace: { type: 'gene', inputs: { start: 4, mutation: 0 } },
      paces: { type: 'histogram', inputs: { name: 'Paces', value: { from: 'pace' } } },
    };
    await start(page, { flockwright: 1, nodes });
    await button(page, 'Measures').click();
    await page.evaluate(() => window.flockwright.engine.play());
    const problems = () =>
      page.evaluate(() => window.flockwright.engine.status.value.problems.map((each) => each.message));
    await expect.poll(problems).toEqual([expect.stringContaining('has been full, with 60 alive')]);
    await expect(page.getByRole('figure', { name: 'Paces' }).locator('output')).toHaveText('4');
    await page.evaluate(() => window.flockwright.engine.pause());

    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save histograms').click()]);
    expect(await readFile(await download.path(), 'utf8')).toMatch(
      /^step,time,species,histogram,.*\n.*,cells,Paces,4,5,\d+\n/,
    );
    await page.evaluate(() => window.flockwright.engine.restart());
    await expect.poll(problems).toEqual([]);
  },
);
