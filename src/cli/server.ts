import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CommandError } from './errors';
import { noteInput } from './file-guard';

const APP_FOLDER = fileURLToPath(new URL('../app/', import.meta.url));
const LOOPBACK_NAMES = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.webp': 'image/webp',
};

export function contentTypeOf(route: string): string {
  return CONTENT_TYPES[extname(route)] ?? 'application/octet-stream';
}

/** The built app, by route. Requests are looked up here and never touch the disk, so none can leave the folder. */
export function appFiles(folder = APP_FOLDER): Map<string, Buffer> {
  if (!existsSync(folder)) throw new CommandError('The editor is not built. Run `npm run build` first.');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  for (const name of names) if (name.endsWith('.html')) noteInput(join(folder, name));
  return new Map(names.map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]));
}

/** Listens on loopback only. Port 0 takes any free one. */
export async function serveFiles(
  files: ReadonlyMap<string, Buffer>,
  port: number,
): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    const path = (request.url ?? '/').split('?')[0]!;
    const route = path === '/' ? '/index.html' : path;
    const body = files.get(route);
    // Another site could point a name of its own at loopback, and so read the graph.
    if (!LOOPBACK_NAMES.test(request.headers.host ?? '')) response.writeHead(403).end('Forbidden');
    else if (!body) response.writeHead(404).end('Not found');
    else
      response
        .writeHead(200, {
          'Content-Type': contentTypeOf(route),
          // An asset's name holds its hash, and each new worker asks for its script again.
          'Cache-Control': route.startsWith('/assets/') ? 'max-age=86400, immutable' : 'no-cache',
          // A page may share memory between threads only if it is isolated from other sites.
          'Cross-Origin-Opener-Policy': 'same-origin',
          'Cross-Origin-Embedder-Policy': 'require-corp',
        })
        .end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
