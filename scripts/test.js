import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { installBrowser, installDependencies, must } from './setup.js';

installDependencies();
await installBrowser();
must('npm', 'run', '--silent', 'build');

// Neither runner fills two cores, so they run together. Playwright's report is held, so that the two do not mix.
const npx = (args, stdio) => spawn('npx', args, { stdio, shell: process.platform === 'win32' });
const units = npx(['vitest', 'run'], 'inherit');
const pages = npx(['playwright', 'test'], ['ignore', 'pipe', 'pipe']);
const held = [];
for (const stream of [pages.stdout, pages.stderr]) stream.on('data', (chunk) => held.push(chunk));
const endings = await Promise.all([once(units, 'close'), once(pages, 'close')]);
process.stdout.write(Buffer.concat(held));
process.exitCode = endings.every(([code]) => code === 0) ? 0 : 1;
