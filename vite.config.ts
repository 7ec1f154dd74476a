import { chmod, readFile } from 'node:fs/promises';
import { playwright } from '@vitest/browser-playwright';
import type { Plugin, Rolldown } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { onLlvmpipe } from './conformance/llvmpipe.ts';
import { bareLitegraph } from './scripts/bare-litegraph.ts';
import { withoutEditorText } from './scripts/editor-only.ts';
import { licences } from './scripts/licences.ts';
import { serviceWorker } from './src/app/offline/plugin.ts';
import { findChromium, SOFTWARE_GL } from './src/cli/chromium.ts';

/** litegraph's number widget, which the editor does not use, is the only eval. */
const checks = { eval: false };

/** A page may share memory between threads only if it is isolated from other sites. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** index.html names these to older browsers. Safari 16.4 runs the app too, but has no WebGL in a worker before 17. */
const BROWSERS = ['chrome111', 'edge111', 'firefox121', 'safari16.4', 'ios16.4'];

const WORKER = '?worker';

/**
 * Vite builds a worker apart, so the nodes and the compiler would be fetched twice. As an entry of the page's own build
 * it shares them.
 */
const workersShareChunks: Plugin = {
  name: 'workers share chunks',
  apply: 'build',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith(WORKER)) return undefined;
    // Safari runs a worker's entry again if a later chunk imports it, and nothing imports one that is strict.
    const entry = this.emitFile({ type: 'chunk', id: id.slice(0, -WORKER.length), preserveSignature: 'strict' });
    return `export default function () { return new Worker(import.meta.ROLLUP_FILE_URL_${entry}, { type: 'module' }); }`;
  },
};

/** So that the worker loads beside the page's own scripts, and not after them. src/app/workers.ts takes it up. */
const workerStartsEarly: Plugin = {
  name: 'worker starts early',
  apply: 'build',
  transformIndexHtml(_, { path, bundle = {} }) {
    if (path !== '/index.html') return [];
    const isWorker = (file: Rolldown.OutputBundle[string]): boolean =>
      file.type === 'chunk' && file.facadeModuleId?.endsWith('src/worker/main.ts') === true;
    const { fileName } = Object.values(bundle).find(isWorker)!;
    const start = `self.firstWorker = new Worker(new URL('${fileName}', location.href), { type: 'module' });`;
    const forget = `firstWorker.addEventListener('error', () => (self.firstWorker = undefined));`;
    // A script after the style sheet would wait for it.
    return [{ tag: 'script', children: `${start} ${forget}`, injectTo: 'head-prepend' }];
  },
};

/** Nobody is shown the viewport's shaders, whose comments weigh 4 kB. Their lines keep their numbers. */
const bareViewShaders: Plugin = {
  name: 'bare view shaders',
  enforce: 'pre',
  async load(id) {
    if (!/\/shaders\/view\/.*\.glsl\?raw$/.test(id)) return undefined;
    const file = id.slice(0, -'?raw'.length);
    this.addWatchFile(file);
    return `export default ${JSON.stringify((await readFile(file, 'utf8')).replace(/^ +|\/\/.*/gm, ''))};`;
  },
};

const site: ViteUserConfig = {
  root: 'src/app',
  base: './',
  // The development server's scan for dependencies does not read tsconfig.json.
  optimizeDeps: { rolldownOptions: { transform: { jsx: { importSource: 'preact' } } } },
  plugins: [
    bareLitegraph,
    bareViewShaders,
    workersShareChunks,
    workerStartsEarly,
    serviceWorker,
    licences('beside').write,
  ],
  // The preview server, which the benchmark uses, takes these too.
  server: { headers: ISOLATION },
  // Vite reports a chunk that fails to load to the window, which a worker lacks.
  define: { 'window.dispatchEvent': 'self.dispatchEvent' },
  build: {
    outDir: '../../dist/app',
    target: BROWSERS,
    emptyOutDir: true,
    // One sheet, as in the single file, so that the cascade does not depend on which panels were opened.
    cssCodeSplit: false,
    // Or the gallery's small pictures would be fetched with its code.
    assetsInlineLimit: 0,
    // Preloading needs a page, and workers load chunks too.
    modulePreload: false,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    rolldownOptions: {
      checks,
      input: ['index', 'headless', 'benchmark'].map((page) => `${import.meta.dirname}/src/app/${page}.html`),
    },
  },
};

const inThePage = licences('in the page');

/** It joins the site's folder, so it is built second. */
const singleFile: ViteUserConfig = {
  root: 'src/app',
  plugins: [bareLitegraph, inThePage.write, viteSingleFile({ outputFileName: 'flockwright.html' })],
  // A page on a disk can start only a classic worker, and only from its own text.
  resolve: { alias: [{ find: /\?worker$/, replacement: '?worker&inline' }] },
  worker: { format: 'iife', plugins: () => [inThePage.collect()] },
  build: {
    outDir: '../../dist/app',
    target: BROWSERS,
    emptyOutDir: false,
    reportCompressedSize: false,
    rolldownOptions: { checks },
  },
};

/** A game whose flock is in a worker loads only `errors` and `worker` on its own thread, and shares the class of errors. */
const runtimeFiles: Rolldown.CodeSplittingGroup[] = [
  { name: 'errors', test: /levenshtein|document.problems|runtime.(graph-source|field-values)/ },
  // What every graph needs is one file. The larger nodes are fetched on demand.
  { name: 'core', tags: ['$initial'], test: (id) => !/src.runtime.worker/.test(id) },
  // Small files compress badly, so those that are nearly always fetched together are one.
  { name: 'distances', test: /flatqueue|cover-distance|outline-distance|geometry.random|agents.spawn-region/ },
  {
    name: 'land',
    test: /nodes.(terrain.(terrain|hills|mountain|river|road|forest)|world.distance-to-feature|steering.avoid)\.ts/,
  },
  { name: 'town', test: /nodes.terrain.(city|streets-along|grid-streets|radial-streets)\.ts/ },
  {
    name: 'routes',
    test: /nodes.(routes.goal|shared.routes.(planner|census-table|goal-in-solid|overlays|walking))\.ts/,
  },
];

const runtime: ViteUserConfig = {
  plugins: [withoutEditorText, licences('beside').write],
  build: {
    outDir: 'dist/runtime',
    target: 'es2023',
    lib: {
      entry: {
        index: 'src/runtime/index.ts',
        worker: 'src/runtime/worker/index.ts',
        'worker-serve': 'src/runtime/worker/serve.ts',
        'worker-thread': 'src/runtime/worker/thread.ts',
      },
      formats: ['es'],
    },
    rolldownOptions: {
      preserveEntrySignatures: 'allow-extension',
      // Each graph loads the list of all the files, where hashes would be 1 kB.
      output: { minify: true, comments: false, chunkFileNames: '[name].js', codeSplitting: { groups: runtimeFiles } },
    },
  },
};

/** Apart from the runtime, so that it loads none of that where the flock is in a worker. */
const three: ViteUserConfig = {
  plugins: [licences('beside').write],
  build: {
    outDir: 'dist/three',
    target: 'es2023',
    lib: { entry: 'src/three/index.ts', formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: ['three'], output: { minify: true } },
  },
};

const cli: ViteUserConfig = {
  // npm marks the command as a program only when it links it, and not after each build.
  plugins: [
    { name: 'executable', writeBundle: ({ dir }) => chmod(`${dir}/flockwright.js`, 0o755) },
    licences('beside').write,
  ],
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        flockwright: 'src/cli/main.ts',
        'command-thread': 'src/cli/command-thread.ts',
        'study-thread': 'src/cli/study-thread.ts',
      },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        postBanner: (chunk) => (chunk.name === 'flockwright' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  // It holds all that it needs, so that a game installs no other package.
  ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
};

function tests(): ViteUserConfig {
  const driver = process.env.TEST_GL === 'llvmpipe' ? onLlvmpipe() : { args: SOFTWARE_GL };
  const launchOptions = { executablePath: findChromium(), ...driver };
  const browser = { enabled: true, headless: true, screenshotFailures: false, provider: playwright({ launchOptions }) };
  return {
    test: {
      projects: [
        {
          test: {
            name: 'node',
            include: ['tests/node/**/*.test.ts'],
            exclude: ['**/*.mocked.test.ts'],
            testTimeout: 120_000,
            hookTimeout: 120_000,
            setupFiles: ['tests/support/fetch-code.ts'],
            isolate: false,
          },
        },
        // The files above share their modules for speed, so those that mock one run apart.
        { test: { name: 'mocked', include: ['tests/node/**/*.mocked.test.ts'], testTimeout: 120_000 } },
        {
          server: { headers: ISOLATION },
          optimizeDeps: { include: ['fast-check', 'fastest-levenshtein', 'jsonc-parser', 'navcat'] },
          test: {
            name: 'backends',
            include: ['tests/backends/**/*.test.ts'],
            testTimeout: 120_000,
            setupFiles: ['tests/support/fetch-code.ts'],
            fileParallelism: false,
            isolate: false,
            browser: { ...browser, instances: [{ browser: 'chromium' }] },
          },
        },
      ],
    },
  };
}

const builds: Record<string, ViteUserConfig> = { 'single-file': singleFile, cli, runtime, three };

export default defineConfig(({ mode }) => (mode === 'test' ? tests() : (builds[mode] ?? site)));
