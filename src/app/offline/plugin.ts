import { createHash } from 'node:crypto';
import type { Plugin, Rolldown } from 'vite';
import type { Release } from './release';

const SERVICE_WORKER = 'service-worker.js';

/** Builds the service worker, and tells it the release's files. */
export const serviceWorker: Plugin = {
  name: 'service worker',
  apply: 'build',
  enforce: 'post',
  buildStart() {
    this.emitFile({ type: 'chunk', id: `${import.meta.dirname}/service-worker.ts`, fileName: SERVICE_WORKER });
  },
  generateBundle(_, bundle) {
    const worker = bundle[SERVICE_WORKER] as Rolldown.OutputChunk;
    worker.code = worker.code.replace('THIS_RELEASE', JSON.stringify(releaseOf(bundle)));
  },
};

function releaseOf(bundle: Rolldown.OutputBundle): Release {
  const textOf = (name: string): string => {
    const file = bundle[name]!;
    return file.type === 'chunk' ? file.code : typeof file.source === 'string' ? file.source : '';
  };
  const namedIn = (name: string): string[] =>
    [...textOf(name).matchAll(/[\w.-]+-[\w-]{8}\.\w+/g)]
      .map(([found]) => `assets/${found}`)
      .filter((file) => file in bundle);
  // This leaves out the benchmark, which is a third of the site.
  const files = new Set(namedIn('index.html'));
  const entry = [...files].find((file) => file.startsWith('assets/index-'))!;
  for (const file of files) for (const named of namedIn(file)) files.add(named);
  const version = createHash('sha256').update(textOf('index.html')).digest('hex').slice(0, 12);
  return { version, entry, files: [...files] };
}
