import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { minifySync, type Plugin, type Rolldown } from 'vite';
import { SINGLE_FILE } from '../../src/formats/single-file.ts';
import { singleFile } from './single-file.ts';

const WORKER_QUERY = '?worker&inline';
const WORKER_STUB = '\0start-worker:';
const WORKER_CALL = /flockwrightChunks\.worker\(["'`]([^"'`]+)["'`]/g;
/** How the bundler writes `import()`, up to where the promise that it waits for ends. */
const DYNAMIC_IMPORT = /Promise\.resolve\(\)(?=\.then\(\(\) ?=> ?[\w$.(]*require\(["'`]\.\/([^"'`]+)["'`]\))/g;
const ENTRY_SCRIPT = /<script type="module"[^>]* src="[^"]*?([^"/]+)"><\/script>/;

/**
 * Builds the pages and every `?worker&inline` as one set of chunks, which loader.js links. Vite would give each worker
 * its own copy of the nodes and the compiler, and the single file would need a second build.
 */
export function sharedChunks(): Plugin {
  const workers = new Map<string, string>();
  return {
    name: 'flockwright:shared-chunks',
    apply: 'build',
    enforce: 'pre',
    config: () => ({
      build: {
        modulePreload: false,
        cssCodeSplit: false,
        rolldownOptions: {
          output: { format: 'cjs', exports: 'named', strict: true, minifyInternalExports: true },
          transform: { define: { 'import.meta.url': 'location.href' } },
          checks: { emptyImportMeta: false },
        },
      },
      experimental: {
        renderBuiltUrl: (file, { hostType }) =>
          hostType === 'js' ? { runtime: `flockwrightChunks.asset("${basename(file)}")` } : { relative: true },
      },
    }),
    resolveId: {
      filter: { id: /\?worker&inline$/ },
      async handler(source, importer) {
        const entry = await this.resolve(source.slice(0, -WORKER_QUERY.length), importer);
        return entry && WORKER_STUB + entry.id;
      },
    },
    load: {
      filter: { id: new RegExp(`^${WORKER_STUB}`) },
      handler(id) {
        const reference = this.emitFile({ type: 'chunk', id: id.slice(WORKER_STUB.length), name: 'worker' });
        const mark = `worker:${createHash('sha256').update(reference).digest('hex').slice(0, 8)}`;
        workers.set(mark, reference);
        const code = `export default function (options) { return flockwrightChunks.worker("${mark}", options); }`;
        return { code, moduleType: 'js' };
      },
    },
    // Here a worker's name still holds a placeholder for its hash, so the chunk's own hash follows the worker's.
    renderChunk(code) {
      return code.replace(/worker:[\da-f]{8}/g, (mark) => basename(this.getFileName(workers.get(mark)!)));
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const files = Object.values(bundle);
        const chunks = new Map(
          files.flatMap((file) => (file.type === 'chunk' ? [[basename(file.fileName), file]] : [])),
        );
        const needs = needsAmong(chunks);
        for (const [name, chunk] of chunks) {
          const atHand = new Set(needs(name));
          const code = chunk.code.replace(DYNAMIC_IMPORT, (_call, target: string) => {
            const wanted = needs(target).filter((each) => each === target || !atHand.has(each));
            return `flockwrightChunks.fetch(${JSON.stringify(wanted)})`;
          });
          const missed = chunk.dynamicImports.find(
            (target) => target !== chunk.fileName && !code.includes(`fetch(["${basename(target)}"`),
          );
          if (missed) this.error(`The import() of ${missed} in ${name} has a form that this plugin does not know.`);
          chunk.code = `flockwrightChunks.define("${name}",function(require,exports,module){${code}\n});`;
        }

        const loader = minifySync('loader.js', readFileSync(new URL('loader.js', import.meta.url), 'utf8')).code;
        const assets = files.filter((file) => file.type === 'asset');
        for (const page of assets.filter(({ fileName }) => fileName.endsWith('.html'))) {
          const html = String(page.source);
          const [tag, entry] = ENTRY_SCRIPT.exec(html)!;
          const start = `addEventListener("DOMContentLoaded",()=>flockwrightChunks.require("${entry}"))`;
          if (page.fileName === 'index.html') {
            const source = singleFile(html.replace(tag, ''), loader, start, needs(entry!, true), chunks, assets);
            this.emitFile({ type: 'asset', fileName: SINGLE_FILE, source });
          }
          const source = `{${loader};installChunks(new URL(".",document.currentScript.src).href);${start}}`;
          const starter = basename(this.getFileName(this.emitFile({ type: 'asset', name: 'start.js', source })));
          const scripts = [starter, ...needs(entry!)].map((name) => `<script defer src="./assets/${name}"></script>`);
          page.source = html.replace(tag, scripts.join('')).replaceAll(' crossorigin', '');
        }
      },
    },
  };
}

/** Lists a chunk and all that must be at hand before it runs, its workers too; or all that it may ever ask for. */
function needsAmong(chunks: ReadonlyMap<string, Rolldown.OutputChunk>): (name: string, ever?: boolean) => string[] {
  const links = new Map(
    [...chunks].map(([name, { code, imports, dynamicImports }]) => {
      const workers = Array.from(code.matchAll(WORKER_CALL), ([, worker]) => worker!);
      return [name, { now: [...imports, ...workers], later: dynamicImports }];
    }),
  );
  return (name, ever = false) => {
    const found = new Set([name]);
    for (const each of found) {
      const { now, later } = links.get(each)!;
      for (const next of ever ? [...now, ...later] : now) if (links.has(basename(next))) found.add(basename(next));
    }
    return [...found];
  };
}
