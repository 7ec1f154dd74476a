import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { appFiles, contentTypeOf, serveFiles } from '../../src/cli/server';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The addresses of the built app. */
export interface Site {
  /** As `npm start` serves it. */
  readonly served: string;
  /** On a host that sets no headers, so that the service worker has to. */
  readonly hosted: string;
  readonly singleFile: string;
  readonly stopHosting: () => void;
  readonly close: () => void;
}

/** WebKit's driver has no log, so each page and worker reports its own errors. */
const REPORT_ERRORS = `{
  const channel = new BroadcastChannel('page errors');
  const report = (error) => channel.postMessage([error, error?.stack].join(' ').slice(0, 400));
  addEventListener('error', (event) => report(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => report(event.reason));
  console.error = (...parts) => report(parts.join(' '));
}`;

/**
 * The system's own windows for files are out of WebDriver's reach. So a click on a file input is held back, and that
 * input is then given the files. The click is heard only if the input is in the page, as an iPad needs it to be.
 */
const WATCH_PAGE = `
  self.watched = { errors: [], blobs: new Map(), channel: new BroadcastChannel('page errors') };
  watched.channel.onmessage = ({ data }) => watched.errors.push(data);
  addEventListener('click', (event) => {
    if (event.target.type !== 'file') return;
    event.preventDefault();
    watched.chooser = event.target;
  }, true);
  { const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => { const url = create(blob); watched.blobs.set(url, blob); return url; }; }
  ${REPORT_ERRORS}`;

let isBuilt = false;

/** Returns why the build failed, if it did. */
export function build(): string | undefined {
  for (const mode of isBuilt ? [] : ['production', 'single-file']) {
    const args = ['node_modules/vite/bin/vite.js', 'build', '--mode', mode];
    const env = { ...process.env, NODE_ENV: 'production' };
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' });
    if (status !== 0) return stderr.slice(-300);
  }
  isBuilt = true;
  return undefined;
}

export function withScriptFirst(page: string, script: string): string {
  return page.replace(/<meta charset[^>]*>/, (charset) => `${charset}<script>${script}</script>`);
}

export async function openSite(folder: string): Promise<Site> {
  const files = appFiles(join(ROOT, 'dist/app'));
  const index = String(files.get('/index.html'));
  const worker = `/${/new Worker\(new URL\('(.*?)'/.exec(index)![1]}`;
  files.set(worker, Buffer.from(`${REPORT_ERRORS}${String(files.get(worker))}`));
  files.set('/index.html', Buffer.from(withScriptFirst(index, WATCH_PAGE)));
  const single = join(folder, 'flockwright.html');
  writeFileSync(single, withScriptFirst(String(files.get('/flockwright.html')), WATCH_PAGE));

  const { server, url } = await serveFiles(files, 0);
  const host = createServer((request, response) => {
    const route = request.url!.replace(/\?.*/, '').replace(/\/$/, '/index.html');
    const body = files.get(route);
    response.writeHead(body ? 200 : 404, { 'Content-Type': contentTypeOf(route) }).end(body);
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const stopHosting = (): void => host.close().closeAllConnections();
  return {
    served: url,
    hosted: `http://127.0.0.1:${(host.address() as AddressInfo).port}/`,
    singleFile: pathToFileURL(single).href,
    stopHosting,
    close() {
      stopHosting();
      server.close().closeAllConnections();
    },
  };
}
