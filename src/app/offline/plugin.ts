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

/** The code for meshes, floors, fonts and skinned models. Whatever only these load waits with them. */
const ON_FIRST_USE = [
  /nodes\/shared\/(clips|floors|meshes)\//,
  /src\/(features\/(mesh|model)|viewport\/(meshes|puppets)|geometry\/meshes|formats\/scenes)\//,
  /\/(text-shape|mesh-files|packed-mesh|played-figure)\.ts$/,
  /node_modules\/(draco3dgltf|meshoptimizer)\//,
];

function releaseOf(bundle: Rolldown.OutputBundle): Release {
  const textOf = (name: string): string => {
    const file = bundle[name]!;
    return file.type === 'chunk' ? file.code : typeof file.source === 'string' ? file.source : '';
  };
  const namedIn = (name: string): string[] =>
    [...textOf(name).matchAll(/[\w.-]+-[\w-]{8}\.\w+/g)]
      .map(([found]) => `assets/${found}`)
      .filter((file) => file in bundle);
  const chunkOf = (name: string): Partial<Rolldown.OutputChunk> => bundle[name] as Partial<Rolldown.OutputChunk>;
  const sourceOf = (name: string): string =>
    (chunkOf(name).facadeModuleId ?? chunkOf(name).moduleIds?.at(-1) ?? '').replaceAll('\\', '/');
  const reached = (start: string, waits: (file: string) => boolean): string[] => {
    const files = new Set([start]);
    for (const file of files)
      for (const named of namedIn(file)) if (chunkOf(file).imports?.includes(named) || !waits(named)) files.add(named);
    return [...files];
  };
  // Starting from the page leaves out the benchmark, which is a third of the site.
  const files = reached('index.html', (file) => ON_FIRST_USE.some((rare) => rare.test(sourceOf(file)))).slice(1);
  const isLater = (file: string): boolean => !files.includes(file);
  const isAskedFor = (file: string): boolean => chunkOf(file).isDynamicEntry === true;
  const parts = reached('index.html', () => false)
    .filter((file) => isLater(file) && isAskedFor(file))
    .map((file) => [sourceOf(file).split('/').slice(-2).join('/'), reached(file, isAskedFor).filter(isLater)]);
  return {
    version: createHash('sha256').update(textOf('index.html')).digest('hex').slice(0, 12),
    entry: namedIn('index.html').find((file) => file.startsWith('assets/index-'))!,
    files,
    parts: { ...Object.fromEntries(parts), 'single file': ['flockwright.html'] },
  };
}
