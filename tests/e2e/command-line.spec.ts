import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { button, documentOf, enter, ready, reload, statusOf, testWithoutGl as test } from './support/app';

const COMMAND = 'dist/cli/flockwright.js';

test('a served graph opens, keeps its edits over a reload, and runs the same from the command line once saved @long', async ({
  page,
}) => {
  const server = spawn(process.execPath, [
    COMMAND,
    'graphs/first-flight.json',
    '--port',
    '0',
    '--set',
    'birds.count=150',
  ]);
  try {
    await page.goto(String(await once(server.stdout, 'data')).trim());
    await ready(page);
    await enter(page, 'Seed', '42');
    await reload(page);
    expect(await documentOf(page)).toMatchObject({ seed: 42, nodes: { birds: { inputs: { count: 150 } } } });

    await button(page, 'Restart').click();
    await expect.poll(async () => (await statusOf(page))?.steps).toBe(0);
    await button(page, 'Play').click();
    await expect.poll(async () => (await statusOf(page)).steps).toBeGreaterThan(50);
    await button(page, 'Pause').click();
    const shown = await page.evaluate(async () => [...(await window.flockwright.engine.agents()).positions]);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);

    const steps = String((await statusOf(page)).steps);
    const args = [COMMAND, 'run', await download.path(), '--steps', steps, '--every', steps];
    const rows = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: 'pipe' })
      .trim()
      .split('\n')
      .slice(-150);
    expect(
      rows.flatMap((row) =>
        row
          .split(',')
          .slice(4, 7)
          .map((cell) => Math.fround(Number(cell))),
      ),
    ).toEqual(shown);
  } finally {
    server.kill();
  }
});
