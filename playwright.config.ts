import { defineConfig } from '@playwright/test';
import { findChromium, SOFTWARE_GL } from './src/cli/chromium';

const port = Number(process.env.E2E_PORT ?? 4173);

export default defineConfig({
  testDir: 'tests/e2e',
  // Software GL already uses every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 40_000 },
  forbidOnly: Boolean(process.env.CI),
  grepInvert: process.env.VITE_LONG_TESTS ? undefined : /@long/,
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 1366, height: 768 },
    launchOptions: { executablePath: findChromium(), args: SOFTWARE_GL },
  },
  // The product's own server, on the production build.
  webServer: { command: `node dist/cli/flockwright.js --port ${port}`, port },
});
