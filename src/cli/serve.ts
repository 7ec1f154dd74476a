import { basename } from 'node:path';
import { serialiseDocument } from '../document/serialise';
import { pageWithGraph } from '../formats/page';
import { CommandError, printMessage } from './errors';
import { printProblems } from './examine-graph';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { appFiles, serveFiles } from './server';

/** Browsers keep autosaves by port, so the same one is tried first each time. */
export const USUAL_PORT = 5183;

export async function serve(file: string | undefined, options: Overrides & { readonly port?: number }): Promise<void> {
  const files = appFiles();
  const document =
    file === undefined ? undefined : applyOverrides(readDocument(file), { ...options, keepsSliders: true });
  if (file !== undefined && document) {
    const text = serialiseDocument(document);
    files.set('/index.html', Buffer.from(pageWithGraph(String(files.get('/index.html')), basename(file), text)));
  }
  const { url } = await serveFiles(files, options.port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (options.port === undefined) return serveFiles(files, 0);
    throw new CommandError(
      `Port ${options.port} ${error.code === 'EADDRINUSE' ? 'is in use' : 'cannot be used'}. Choose another with --port.`,
    );
  });
  console.log(url);
  printMessage('Flockwright is running: open that address in a browser. Ctrl+C stops it.');
  if (file !== undefined && document) await printProblems(file, document);
}
