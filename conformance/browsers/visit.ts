import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../src/document/problems';
import type { Finding } from '../check';
import { onPath } from '../exports/programs';
import { EDITOR_JOBS } from './editor-jobs';
import { FLAT_JOBS, WEBGL_JOBS } from './flock-jobs';
import type { Job } from './job';
import { launch, type Browser } from './launch';
import { Page } from './page';
import { PANEL_JOBS } from './panel-jobs';
import { build, openSite, ROOT } from './site';

/** The same jobs in any browser. `BROWSER_JOBS` picks some by a pattern of their names. */
export async function* checkBrowser(browser: Browser): AsyncGenerator<Finding> {
  const missing = onPath('Xvfb').length > 0 ? browser.missing() : "Xvfb was not found. Install Debian's xvfb.";
  if (missing) return yield { skipped: missing };
  const fault = build();
  if (fault !== undefined) return yield { passed: false, report: `The app did not build: ${fault}` };
  yield* visit(browser, true, WEBGL_JOBS);
  // Panels work the same over the 2D picture, which is much faster than WebGL in software.
  yield* visit(browser, false, { ...FLAT_JOBS, ...EDITOR_JOBS, ...PANEL_JOBS });
}

export async function* visit(browser: Browser, hasWebGl: boolean, jobs: Record<string, Job>): AsyncGenerator<Finding> {
  const chosen = Object.entries(jobs).filter(([name]) => new RegExp(process.env.BROWSER_JOBS ?? '').test(name));
  if (chosen.length === 0) return;
  const setting = { hasWebGl, home: mkdtempSync(join(tmpdir(), 'flockwright-')) };
  const site = await openSite(setting.home);
  try {
    const { driver, close } = await launch(browser, setting);
    try {
      const version = (await driver.getCapabilities()).getBrowserVersion();
      yield `${browser.name} ${version}, ${hasWebGl ? 'with' : 'without'} WebGL`;
      const page = new Page(driver, site, setting, browser);
      for (const [name, job] of chosen) yield await doJob(page, name, job, join(ROOT, 'test-results', browser.name));
    } finally {
      await close();
    }
  } catch (error) {
    yield { passed: false, report: `The browser did not start, or did not stop: ${messageOf(error)}` };
  } finally {
    site.close();
    rmSync(setting.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

const ALERTS = `return [
  ...(engine?.status.value?.problems ?? []).map(({ message }) => message),
  ...[...document.querySelectorAll('[role=alert]')].map(({ innerText }) => innerText),
].join(' ')`;

/** Leaves a picture of how the job ended in `pictures`. */
async function doJob(page: Page, name: string, job: Job, pictures: string): Promise<Finding> {
  const faults: string[] = [];
  const note = (error: unknown): undefined => void faults.push(messageOf(error).replaceAll(/\s+/g, ' ').slice(0, 500));
  const outcome = await job(page).catch(note);
  if (faults.length > 0) await page.run<string>(ALERTS).then(note, note);
  const picture = await page.driver.takeScreenshot().catch(note);
  mkdirSync(pictures, { recursive: true });
  if (picture) writeFileSync(join(pictures, `${name.replaceAll(' ', '-')}.png`), picture, 'base64');
  // The next job starts with no panel open.
  await page.run('if (engine) localStorage.clear()').catch(note);
  await page.leave().catch(note);
  if (faults.length > 0) return { passed: false, report: `${name}: ${faults.join(' ')}` };
  return typeof outcome === 'object' ? outcome : { passed: true, report: `${name}: ${outcome}` };
}
