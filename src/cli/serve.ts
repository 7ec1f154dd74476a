import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { serialiseDocument } from '../document/serialise';
import { CommandError, tell } from './errors';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { appFiles, serveFiles } from './server';

/** Browsers keep autosaves by port, so the same one is tried first each time. */
const USUAL_PORT = 5183;

export async function serve(file: string | undefined, options: Overrides & { readonly port?: number }): Promise<void> {
  const files = appFiles();
  if (file !== undefined) {
    const text = serialiseDocument(applyOverrides(readDocument(file), options));
    const given = { name: basename(file), text, checksum: createHash('sha256').update(text).digest('hex') };
    // With every "<" escaped, nothing in the file can end the element.
    const element = `<script type="application/json" id="served-graph">${JSON.stringify(given).replaceAll('<', '\\u003c')}</script>`;
    files.set(
      '/index.html',
      Buffer.from(String(files.get('/index.html')).replace('</head>', () => `${element}</head>`)),
    );
  }
  const { url } = await serveFiles(files, options.port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (options.port === undefined) return serveFiles(files, 0);
    throw new CommandError(
      `Port ${options.port} ${error.code === 'EADDRINUSE' ? 'is in use' : 'cannot be used'}. Choose another with --port.`,
    );
  });
  console.log(url);
  tell('Flockwright is running: open that address in a browser. Ctrl+C stops it.');
}
