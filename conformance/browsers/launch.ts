import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Builder, type WebDriver } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { onPath } from '../exports/programs';

export interface Setting {
  readonly hasWebGl: boolean;
  /** An empty folder, which is the browser's home and takes its downloads. */
  readonly home: string;
}

/** A browser that WebDriver can drive. */
export interface Browser {
  readonly name: string;
  /** The program that drives it, and its flags. */
  readonly driver: (port: number) => readonly [program: string, ...flags: string[]];
  readonly capabilities: (setting: Setting) => object;
  readonly environment?: (setting: Setting) => NodeJS.ProcessEnv;
  /** What to install, if something that it needs is missing. */
  readonly missing: () => string | undefined;
  /** Whether it writes a download without asking in a window of its own, which WebDriver cannot reach. */
  readonly savesUnasked: boolean;
}

export interface Session {
  readonly driver: WebDriver;
  readonly close: () => Promise<void>;
}

const PATIENCE_MILLISECONDS = 180_000;

export function findProgram(variable: string, ...names: string[]): string | undefined {
  return process.env[variable] || names.flatMap(onPath)[0];
}

/** Starts the browser on a display of its own, where it draws with Mesa's software driver. */
export async function launch(browser: Browser, setting: Setting): Promise<Session> {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const children = [screen as { kill: () => unknown }];
  const stop = (): void => children.forEach((child) => child.kill());
  try {
    const [display] = await once(screen.stdout, 'data', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });
    const port = await findFreePort('127.0.0.1');
    const [program, ...flags] = browser.driver(port);
    const env = { ...environment(`:${String(display).trim()}`, setting), ...browser.environment?.(setting) };
    children.push(spawn(program, flags, { env, stdio: 'ignore' }));
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, PATIENCE_MILLISECONDS);
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(address)
      .withCapabilities({ ...browser.capabilities(setting), timeouts: { script: PATIENCE_MILLISECONDS } })
      .build();
    await driver.manage().window().setRect({ width: 1400, height: 950 });
    return { driver, close: () => driver.quit().finally(stop) };
  } catch (error) {
    stop();
    throw error;
  }
}

/** Nothing of the user's desktop, profile or proxy reaches the browser. */
function environment(display: string, { home }: Setting): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    HOME: home,
    TMPDIR: home,
    XDG_CACHE_HOME: join(home, 'cache'),
    DISPLAY: display,
    LIBGL_ALWAYS_SOFTWARE: '1',
    NO_AT_BRIDGE: '1',
  };
}
