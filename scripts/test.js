import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { callOf } from './programs.js';
import { installBrowser, installDependencies, must } from './setup.js';

installDependencies();
await installBrowser();
must('npm', 'run', '--silent', 'build');

if (process.argv.includes('--long')) process.env.VITE_LONG_TESTS = '1';

// No runner fills two cores, so they run together. Node's takes every core, or it would be left to finish on one.
// The browsers' reports are held, so that they do not mix.
const npx = (args, stdio) => spawn(...callOf('npx', args, { stdio }));
const units = npx(['vitest', 'run', '--project', '!backends', '--maxWorkers', '100%'], 'inherit');
const browsers = [
  ['vitest', 'run', '--project', 'backends'],
  ['playwright', 'test'],
].map((args) => npx(args, ['ignore', 'pipe', 'pipe']));
const reports = browsers.map(({ stdout, stderr }) => {
  const held = [];
  for (const stream of [stdout, stderr]) stream.on('data', (chunk) => held.push(chunk));
  return held;
});
const endings = await Promise.all([units, ...browsers].map((runner) => once(runner, 'close')));
process.stdout.write(Buffer.concat(reports.flat()));
process.exitCode = endings.every(([code]) => code === 0) ? 0 : 1;
