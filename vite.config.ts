import { playwright } from '@vitest/browser-playwright';
import { chromium } from 'playwright-core';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { sharedChunks } from './scripts/bundle/chunks.ts';
import { trimLitegraph } from './scripts/bundle/litegraph.ts';
import { findChromium, SOFTWARE_GL } from './src/cli/chromium.ts';

const app: ViteUserConfig = {
  root: 'src/app',
  base: './',
  plugins: [sharedChunks(), trimLitegraph()],
  worker: { format: 'iife' },
  build: {
    outDir: '../../dist/app',
    emptyOutDir: true,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    rolldownOptions: {
      // litegraph's number widget, which the editor does not use, is the only eval.
      checks: { eval: false },
      input: ['index', 'headless', 'benchmark'].map((page) => `src/app/${page}.html`),
    },
  },
};

const cli: ViteUserConfig = {
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      input: { flockwright: 'src/cli/main.ts', 'study-thread': 'src/cli/study-thread.ts' },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        postBanner: (chunk) => (chunk.name === 'flockwright' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  ssr: { noExternal: ['jsonc-parser'], resolve: { mainFields: ['module', 'main'] } },
};

function tests(): ViteUserConfig {
  const launchOptions = { executablePath: findChromium(chromium.executablePath()), args: SOFTWARE_GL };
  const browser = { enabled: true, headless: true, screenshotFailures: false, provider: playwright({ launchOptions }) };
  return {
    test: {
      projects: [
        {
          test: {
            name: 'node',
            include: ['tests/node/**/*.test.ts'],
            testTimeout: 120_000,
            hookTimeout: 120_000,
            isolate: false,
          },
        },
        {
          optimizeDeps: { include: ['fast-check', 'fastest-levenshtein', 'jsonc-parser'] },
          test: {
            name: 'backends',
            include: ['tests/backends/**/*.test.ts'],
            testTimeout: 120_000,
            fileParallelism: false,
            browser: { ...browser, instances: [{ browser: 'chromium' }] },
          },
        },
      ],
    },
  };
}

export default defineConfig(({ mode }) => (mode === 'test' ? tests() : mode === 'cli' ? cli : app));
