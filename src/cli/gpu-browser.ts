import { messageOf } from '../document/problems';
import { fromText, toText } from '../threads/as-text';
import type { HeadlessGpu, HeadlessRun } from '../worker/headless-run';
import { ANY_GL, findChromium } from './chromium';
import { HeadlessBrowser } from './devtools';
import { CommandError } from './errors';
import { appFiles, serveFiles } from './server';

/** Well within the most that Chromium takes in one message. */
const LETTERS_AT_ONCE = 1 << 23;

type Methods = { [Name in keyof HeadlessRun as HeadlessRun[Name] extends string ? never : Name]: HeadlessRun[Name] };

/** A run in the browser's worker. */
export interface GpuRun {
  readonly renderer: string;
  readonly call: <Name extends keyof Methods>(
    method: Name,
    ...args: Parameters<Methods[Name]>
  ) => Promise<Awaited<ReturnType<Methods[Name]>>>;
}

/** One headless browser, which can run many graphs on its GPU. */
export interface GpuBrowser {
  readonly open: (...request: Parameters<HeadlessGpu['open']>) => Promise<GpuRun>;
  readonly close: () => void;
}

function unavailable(error: unknown): never {
  throw new CommandError(`--backend gpu cannot run: ${messageOf(error).split('\n')[0]}`);
}

/** `appFolder` holds a build of the editor. */
export async function launchGpuBrowser(appFolder?: string): Promise<GpuBrowser> {
  const path = findChromium();
  if (!path) throw new CommandError('--backend gpu needs Chromium or Chrome. Install one, or set CHROMIUM_PATH to it.');
  const { server, url } = await serveFiles(appFiles(appFolder), 0);
  server.unref();
  const browser = new HeadlessBrowser(path, ANY_GL);
  await browser.open(`${url}headless.html`).catch((error: unknown) => {
    browser.close();
    unavailable(error);
  });

  /** Calls the `HeadlessPage` that headless.html puts on its window. */
  const ask = async (method: 'open' | 'call', ...args: unknown[]): Promise<unknown> => {
    const text = toText(args);
    const expressions: string[] = [];
    for (let at = 0; at < text.length; at += LETTERS_AT_ONCE)
      expressions.push(`headless.hear(${JSON.stringify(text.slice(at, at + LETTERS_AT_ONCE))})`);
    expressions.push(`headless.answer('${method}')`);
    // Sent together, so that two calls cannot mix their pieces.
    const answers = await Promise.all(expressions.map((each) => browser.evaluate(each))).catch(unavailable);
    return fromText(answers.at(-1) as string);
  };
  return {
    async open(...request) {
      const { id, renderer } = (await ask('open', ...request)) as { id: number; renderer: string };
      return { renderer, call: (method, ...args) => ask('call', id, method, args) as Promise<never> };
    },
    close: browser.close,
  };
}
