import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect } from 'vitest';
import { graph, node } from '../../support/graphs';
import { longTest } from '../../support/long';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));

const flockwright = (line) =>
  spawnSync(process.execPath, [command, ...line.split(' ')], { cwd: folder, encoding: 'utf8' });

longTest('a frame rate is asked for, and a graph is then tuned to the speed of the tracks', () => {
  writeFileSync(join(folder, 'walk.txt'), '1 0 0 0\n1 5 70 0\n1 10 140 0\n');
  const walker = node('species', { count: 1, minSpeed: 8, maxSpeed: 5 });
  writeFileSync(join(folder, 'one.json'), JSON.stringify(graph({ walker })));
  expect(flockwright('import walk.txt')).toMatchObject({ status: 1, stderr: expect.stringContaining('Use --fps N') });

  const { status, stderr } = flockwright(
    'tune one.json --match walk.txt --fps 10 --free walker.maxSpeed=0.5:6 --runs 30 --jobs 1 --out tuned.json',
  );
  expect([status, stderr]).toEqual([0, expect.stringMatching(/taken for centimetres.*--unit/)]);
  const { nodes } = JSON.parse(readFileSync(join(folder, 'tuned.json'), 'utf8'));
  expect(Object.keys(nodes)).toEqual(['walker']);
  expect(nodes.walker.inputs.maxSpeed).toBeCloseTo(1.4, 1);
});
