import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { graph, node, threeRules, wire } from '../../support/graphs';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const cwd = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, 'rules.json'), JSON.stringify(threeRules({ birds: { count: 30 } })));

const flockwright = (line) => spawnSync(process.execPath, [command, ...line.split(' ')], { cwd, encoding: 'utf8' });

test('a frame on a step has the numbers that `run` gives', () => {
  const motion = (line) =>
    flockwright(line)
      .stdout.trim()
      .split('\n')
      .slice(-30)
      .map((row) => row.split(',').slice(2, 10));
  const ran = motion('run rules.json --seed 7 --steps 75 --every 75');
  expect(ran[29].slice(0, 2)).toEqual(['birds', '29']);
  expect(motion('bake rules.json --seed 7 --pre-roll 0.5 --seconds 1 --fps 24')).toEqual(ran);
});

test.each([
  ['--out a.glb', 2, 'give its length with --seconds'],
  ['--seconds 1 --out .glb', 2, 'needs a name'],
  ['--seconds 1 --out a.fbx', 2, '.glb, .usda, .mdd, .csv, .py'],
  ['--seconds 1 --set birds.count=4000000 --out a.glb', 1, 'Bake USD (.usda) instead'],
])('bake %s exits %i', (flags, status, message) => {
  expect(flockwright(`bake rules.json ${flags}`)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test('a bake that fails after it has simulated leaves the earlier file as it was, and nothing else', () => {
  const unborn = graph({ life: node('emitter', { rate: 0 }), one: node('species', { count: 2, life: wire('life') }) });
  writeFileSync(join(cwd, 'unborn.json'), JSON.stringify(unborn));
  writeFileSync(join(cwd, 'good.glb'), 'good');
  const before = readdirSync(cwd);
  expect(flockwright('bake unborn.json --seconds 1 --out good.glb')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No agent is alive'),
  });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'good.glb'), 'utf8')]).toEqual([before, 'good']);
});

test('an interrupted bake leaves the earlier files as they were, and nothing else', async () => {
  for (const name of ['good.mdd', 'good.mdd.obj']) writeFileSync(join(cwd, name), 'good');
  const before = readdirSync(cwd);
  const child = spawn(
    process.execPath,
    [command, ...'bake rules.json --seconds 80000 --fps 1 --out good.mdd'.split(' ')],
    { cwd },
  );
  const exited = once(child, 'exit');
  try {
    await vi.waitUntil(() => readdirSync(cwd).length === before.length + 2, { timeout: 60_000 });
  } finally {
    child.kill('SIGINT');
  }
  expect((await exited)[0]).toBe(130);
  expect(readdirSync(cwd)).toEqual(before);
  expect(['good.mdd', 'good.mdd.obj'].map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['good', 'good']);
});
