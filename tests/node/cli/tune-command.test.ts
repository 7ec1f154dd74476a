import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { threeRules } from '../../support/graphs';
import { longTest } from '../../support/long';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));

const flockwright = (line) =>
  spawnSync(process.execPath, [command, ...line.split(' ')], { cwd: folder, encoding: 'utf8' });
const textOf = (name) => readFileSync(join(folder, name), 'utf8');
const FLOCK = JSON.stringify(threeRules({ birds: { count: 12, maxSpeed: 20 } }));
writeFileSync(join(folder, 'flock.json'), FLOCK);
const TUNE = 'tune flock.json --steps 5 --runs 10 --free birds.minSpeed=0:20';

test('the graph that tune writes gives the wanted measure in a sweep', () => {
  expect(flockwright(`${TUNE} --want speed=15 --jobs 1 --out fast.json`).status).toBe(0);
  const [{ speed }] = Papa.parse(flockwright('sweep fast.json --steps 5').stdout, { header: true }).data;
  expect(Math.abs(speed - 15)).toBeLessThan(0.3);
}, 120_000);

longTest(
  'a wish that is out of reach exits 1, and the nearest is still written',
  () => {
    const { status, stderr } = flockwright(`${TUNE} --want speed=50 --jobs 1 --out near.json`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/not met/)]);
    expect(JSON.parse(textOf('near.json')).nodes.birds.inputs.minSpeed).toBe(20);
  },
  120_000,
);

longTest('an impossible wish is reported before any run, and the suggested values can be asked for', () => {
  const { status, stderr } = flockwright('tune flock.json --steps 5 --free auto --want polarisation=1.5 --jobs 1');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Polarisation is never above 1.*near\.radius.*9 runs/s)]);
});

longTest('any number of threads gives the same graph', () => {
  const [one, three] = [1, 3].map((jobs) => flockwright(`${TUNE} --want speed=15 --jobs ${jobs}`).stdout);
  expect(one).toContain('minSpeed');
  expect(three).toBe(one);
});

longTest('a wrong call exits 2, and the graph is never replaced by accident', () => {
  symlinkSync('flock.json', join(folder, 'link.json'));
  const calls = {
    '': /--want/,
    ' --want sped=1': /speed/,
    ' --want speed': /MEASURE=VALUE/,
    ' --look spiral': /milling-ring/,
    ' --want speed=9 --free align.weight=3:1': /low end/,
    ' --want speed=9 --free aling.weight=1:3': /align/,
    ' --want speed=9 --out link.json': /--overwrite/,
  };
  for (const [flags, message] of Object.entries(calls))
    expect(flockwright(TUNE + flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(textOf('flock.json')).toBe(FLOCK);
});

longTest('Ctrl+C stops a search, and leaves no file', async () => {
  const line = `${TUNE} --want speed=15 --steps 100000 --out stopped.json`;
  const child = spawn(process.execPath, [command, ...line.split(' ')], { cwd: folder });
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(readdirSync(folder).filter((name) => name.startsWith('stopped'))).toEqual([]);
});
