// What `npm start` and `npm test` do first on a fresh clone. It may use only what Node itself has.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import './node-version.js';
import { callOf } from './programs.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

export function succeeds(command, ...args) {
  return spawnSync(...callOf(command, args, { stdio: 'inherit' })).status === 0;
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

export function must(command, ...args) {
  if (!succeeds(command, ...args)) stop(`Failed: ${[command, ...args].join(' ')}`);
}

export function installDependencies() {
  const stamp = 'node_modules/.flockwright-lock';
  const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing the libraries…');
  // No library has an install script, and our own would build what the caller builds next.
  must('npm', existsSync('node_modules') ? 'install' : 'ci', '--include=dev', '--no-save', '--ignore-scripts');
  writeFileSync(stamp, wanted);
}

/** The project's own way of finding a browser, which needs the dependencies. */
async function browsers() {
  const { runnerImport } = await import('vite');
  const { chromium } = await import('playwright-core');
  const { module } = await runnerImport('./src/cli/chromium.ts');
  return { ...module, chromium, find: module.findChromium };
}

/** Serves a built site and opens Chromium, for as long as `work(browser, url, launch)` takes. `launch` opens another. */
export async function withSite(outDir, work) {
  const { preview } = await import('vite');
  const { chromium, find, ANY_GL } = await browsers();
  const server = await preview({ logLevel: 'error', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  const launch = () => chromium.launch({ executablePath: find(), args: ANY_GL });
  const browser = await launch();
  try {
    await work(browser, server.resolvedUrls.local[0], launch);
  } finally {
    await browser.close();
    await server.close();
  }
}

export async function installBrowser() {
  const { find } = await browsers();
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const apt = (...args) => succeeds(...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args);
  const ways = [
    // Ubuntu's package is only a stub for a snap, so there Playwright's own build is the better way.
    () =>
      /^ID=debian$/m.test(existsSync('/etc/os-release') ? readFileSync('/etc/os-release', 'utf8') : '') &&
      apt('update') &&
      apt('install', '-y', 'chromium'),
    () => succeeds('npx', 'playwright', 'install', ...(asRoot.length === 0 ? ['--with-deps'] : []), 'chromium'),
  ];
  try {
    for (const install of ways) if (!find()) install();
    if (find()) return;
  } catch (error) {
    stop(error.message);
  }
  stop(
    'The tests need Chromium or Chrome, and none could be installed. Install one (Debian: apt-get install chromium; ' +
      'elsewhere: npx playwright install --with-deps chromium), or set CHROMIUM_PATH to one.',
  );
}
