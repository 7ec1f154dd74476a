import { existsSync, readdirSync } from 'node:fs';
import { findProgram, type Browser } from '../browsers/launch';
import { checkBrowser } from '../browsers/visit';
import type { Part } from '../check';

const findDriver = (): string | undefined => findProgram('WEBKITWEBDRIVER_PATH', 'WebKitWebDriver');

/** It is not on the path, but among the libraries. */
function findMiniBrowser(): string | undefined {
  const systems = existsSync('/usr/lib') ? readdirSync('/usr/lib').filter((name) => name.includes('-linux-')) : [];
  const folders = ['/usr/libexec', '/usr/lib', ...systems.map((name) => `/usr/lib/${name}`)];
  const paths = folders.flatMap((folder) =>
    ['webkit2gtk-4.1', 'webkitgtk-6.0', 'webkit2gtk-4.0'].map((library) => `${folder}/${library}/MiniBrowser`),
  );
  return process.env.MINIBROWSER_PATH || paths.find((path) => existsSync(path));
}

/** WebKitGTK is Safari's engine in a small browser, which has no telemetry and no updater. */
export const WEBKIT: Browser = {
  name: 'webkit',
  savesUnasked: false,
  missing: () =>
    findDriver() && findMiniBrowser()
      ? undefined
      : "WebKitGTK was not found. Install Debian's webkit2gtk-driver, or set WEBKITWEBDRIVER_PATH and MINIBROWSER_PATH.",
  driver: (port) => [findDriver()!, '--host=127.0.0.1', `--port=${port}`],
  // Safari shares memory between threads and WebKitGTK by itself does not, so one visit tries each.
  environment: ({ hasWebGl }) => (hasWebGl ? { JSC_useSharedArrayBuffer: '1' } : {}),
  capabilities: ({ hasWebGl }) => ({
    browserName: 'MiniBrowser',
    'webkitgtk:browserOptions': {
      binary: findMiniBrowser(),
      // Safari has this switched on from version 17, and WebKitGTK has it off.
      args: ['--automation', `--features=${hasWebGl ? '+' : '-'}AllowWebGLInWorkers`],
    },
  }),
};

export default { needsFolder: false, check: () => checkBrowser(WEBKIT) } satisfies Part;
