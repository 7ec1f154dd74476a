import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { callOf } from '../../scripts/programs';
import { codeBlocksOf } from '../support/docs';
import { button, fragmentOf, ready, region, testWithoutGl as test } from './support/app';

const SOURCES = [
  'src',
  'nodes',
  'shaders',
  'graphs',
  'scripts',
  'LICENSE',
  'package.json',
  'tsconfig.json',
  'vite.config.ts',
  'conformance/llvmpipe.ts',
];

/** A copy of the project whose only feature is the manual's. */
function copyWithExample(folder) {
  for (const name of SOURCES) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  rmSync(join(folder, 'src/features'), { recursive: true });
  const feature = join(folder, 'src/features/altitude');
  mkdirSync(feature, { recursive: true });
  const blocks = [...codeBlocksOf('features.md', 'ts'), ...codeBlocksOf('features.md', 'tsx')];
  for (const [index, name] of ['service.ts', 'feature.tsx', 'AltitudePanel.tsx'].entries())
    writeFileSync(join(feature, name), blocks[index]);
}

test("with every feature deleted and the manual's added, the app type-checks, builds and runs @long", async ({
  page,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-feature-'));
  const npx = (...args) => execFileSync(...callOf('npx', args, { cwd: folder, stdio: 'inherit' }));
  try {
    copyWithExample(folder);
    npx('tsc');
    npx('vite', 'build', '--mode', 'single-file', '--logLevel', 'error');

    const roster = { 0: { start: [0, 5, 0] }, 1: { start: [0, 15, 0] }, 2: { start: [0, 25, 0] } };
    const nodes = {
      starts: { type: 'individuals', inputs: { roster } },
      birds: { type: 'species', inputs: { count: 3, individuals: { from: 'starts' } } },
    };
    await page.goto(
      pathToFileURL(join(folder, 'dist/app/flockwright.html')).href + fragmentOf({ flockwright: 1, nodes }),
    );
    await ready(page);
    await button(page, 'Restart').click();
    await button(page, 'Altitude').click();
    await expect(region(page, 'Altitude')).toContainText('2 agents are above 10 m');
    await button(page, 'Higher').click();
    await expect(region(page, 'Altitude')).toContainText('1 agents are above 20 m');
    await expect(button(page, 'Study')).toHaveCount(0);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
