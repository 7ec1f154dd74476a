import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { callOf } from '../../../scripts/programs';

test('on Windows each word reaches npm whole, and Node needs no shell', () => {
  const words = ['pack', 'C:\\Users\\Ann Lee\\', 'R&D', '--silent', ''];
  expect(callOf('npm', words, { cwd: 'x' }, 'win32')).toEqual([
    'npm pack "C:\\Users\\Ann Lee\\\\" "R&D" --silent ""',
    [],
    { cwd: 'x', shell: true },
  ]);
  expect(callOf('node', ['my graph.json'], {}, 'win32')).toEqual([process.execPath, ['my graph.json'], {}]);
});

test.each([
  ['20.18.3', 1],
  ['21.7.3', 1],
  ['22.11.0', 1],
  ['22.12.0', 0],
])('on Node %s the set-up exits with %i before it installs anything', (version, code) => {
  const script = `Object.defineProperty(process.versions, 'node', { value: '${version}' }); import('./scripts/setup.js')`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  expect([status, stderr.includes(`This is Node ${version}.`)]).toEqual([code, code === 1]);
});
