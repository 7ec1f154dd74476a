import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];
const PLAYWRIGHT_PROGRAMS = [
  'chrome',
  'chrome.exe',
  'Chromium.app/Contents/MacOS/Chromium',
  'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
];

/** WebGL2 on the CPU, which gives the same results on every machine. */
export const SOFTWARE_GL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
export const NO_GL = ['--disable-gpu', '--disable-software-rasterizer'];
/** A real GPU where there is one, and otherwise software. */
export const ANY_GL = ['--enable-gpu', '--ignore-gpu-blocklist', '--enable-unsafe-swiftshader'];

/** CHROMIUM_PATH, else one on PATH or in its usual place, else the one that Playwright installed. */
export function findChromium(): string | undefined {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, but there is no such file.`);
    return chosen;
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [
    ...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))),
    ...USUAL_PLACES,
    ...playwrightBuilds(),
  ].find(isExecutable);
}

/** Where a Chromium that Playwright installed would be, the newest first. */
function playwrightBuilds(): string[] {
  const { PLAYWRIGHT_BROWSERS_PATH, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const caches = [LOCALAPPDATA, XDG_CACHE_HOME, join(homedir(), '.cache'), join(homedir(), 'Library/Caches')];
  return [PLAYWRIGHT_BROWSERS_PATH, ...caches.map((cache) => cache && join(cache, 'ms-playwright'))]
    .flatMap((folder) => (folder ? entriesOf(folder, /^chromium-\d+$/).reverse() : []))
    .flatMap((build) => entriesOf(build, /^chrome-/))
    .flatMap((folder) => PLAYWRIGHT_PROGRAMS.map((program) => join(folder, program)));
}

function entriesOf(folder: string, names: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => names.test(name))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
