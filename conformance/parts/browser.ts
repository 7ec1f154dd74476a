import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { findChromium } from '../../src/cli/chromium';
import type { Check, Finding, Part } from '../check';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs the tests of the built app that do not fit in `npm test`, the whole course among them. */
export default { needsFolder: false, check: checkInBrowser } satisfies Part;

function* checkInBrowser(): Generator<Finding> {
  if (!findChromium()) return yield { skipped: 'Chromium was not found. Set CHROMIUM_PATH.' };
  const env = { ...process.env, VITE_LONG_TESTS: '1' };
  const options = { cwd: ROOT, env, encoding: 'utf8', shell: true, maxBuffer: 2 ** 28 } as const;
  const built = spawnSync('npm run build', options);
  if (built.status !== 0) return yield { passed: false, report: `The app did not build: ${built.stderr.slice(-300)}` };
  const { suites, errors } = JSON.parse(
    spawnSync('npx playwright test --grep @long --reporter=json', options).stdout,
  ) as JSONReport;
  yield* suites.flatMap(checksOf);
  for (const { message } of errors) yield { passed: false, report: `The tests did not finish: ${message}` };
}

function checksOf({ specs, suites = [] }: JSONReportSuite): Check[] {
  const run = specs.filter(({ tests }) => tests.some(({ status }) => status !== 'skipped'));
  return [
    ...run.map(({ ok, file, title }) => ({ passed: ok, report: `${file}: ${title}` })),
    ...suites.flatMap(checksOf),
  ];
}
