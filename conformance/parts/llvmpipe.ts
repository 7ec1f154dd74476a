import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import type { JsonTestResult, JsonTestResults } from 'vitest/reporters';
import { findChromium } from '../../src/cli/chromium';
import type { Check, Finding, Part } from '../check';
import { onLlvmpipe } from '../llvmpipe';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MOST_MILLISECONDS = 30 * 60_000;

/** Runs the tests of tests/backends, which hold the GPU to the CPU's results, on a second driver. */
export default { needsFolder: false, check: checkOnLlvmpipe } satisfies Part;

async function* checkOnLlvmpipe(): AsyncGenerator<Finding> {
  const executablePath = findChromium();
  if (!executablePath)
    return yield { skipped: 'llvmpipe is driven through Chromium, which was not found. Set CHROMIUM_PATH.' };
  const renderer = await rendererIn(executablePath);
  if (!renderer.includes('llvmpipe'))
    return yield {
      skipped: `Mesa's llvmpipe was not found: Chromium got ${renderer}. On Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri.`,
    };
  yield renderer;
  yield* runTests();
}

async function rendererIn(executablePath: string): Promise<string> {
  const browser = await chromium.launch({ executablePath, ...onLlvmpipe() });
  try {
    const page = await browser.newPage();
    return await page.evaluate(() => {
      const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
      const names = gl?.getExtension('WEBGL_debug_renderer_info');
      return names ? String(gl!.getParameter(names.UNMASKED_RENDERER_WEBGL)) : 'no WebGL2';
    });
  } finally {
    await browser.close();
  }
}

function runTests(): Check[] {
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
  const path = join(folder, 'results.json');
  try {
    const { status, stderr } = spawnSync(
      process.execPath,
      ['node_modules/vitest/vitest.mjs', 'run', '--project=backends', '--reporter=json', `--outputFile=${path}`],
      { cwd: ROOT, env: { ...process.env, TEST_GL: 'llvmpipe' }, encoding: 'utf8', timeout: MOST_MILLISECONDS },
    );
    const files = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as JsonTestResults).testResults : [];
    const checks = files.flatMap(checksOf);
    if (status === 0 || checks.some(({ passed }) => !passed)) return checks;
    return [...checks, { passed: false, report: `The tests did not finish: ${stderr.trim().slice(-300)}` }];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function checksOf({ name, status, message, assertionResults }: JsonTestResult): Check[] {
  const file = basename(name, '.test.ts');
  const misses = assertionResults
    .filter((test) => test.status === 'failed')
    .map(({ fullName, failureMessages }) => `${fullName}: ${failureMessages?.[0]?.split('\n')[0]}`);
  if (status === 'failed')
    return (misses.length > 0 ? misses : [message]).map((miss) => ({ passed: false, report: `${file}: ${miss}` }));
  const count = assertionResults.filter((test) => test.status === 'passed').length;
  return count > 0 ? [{ passed: true, report: `${file}: ${count} passed` }] : [];
}
