import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from '../../src/cli/chromium';
import {
  launchChromium,
  openSimulation,
  type SimulationHandle,
  type RunRequest,
} from '../../src/cli/simulation-handle';
import { messageOf } from '../../src/document/problems';
import type { Check, Part, Skip } from '../check';
import { runOf, type OrcaCase } from '../orca-cases';

const TOLERANCE = 1e-3;

type Named = OrcaCase & { readonly name: string };

export default {
  needsFolder: true,
  check: (folder) => checkOrca(folder, findChromium() !== undefined),
} satisfies Part;

/** Every case in the JSON files of the folder's `orca`, through the ORCA node. */
export async function* checkOrca(folder: string, hasBrowser: boolean): AsyncGenerator<Check | Skip> {
  const home = join(folder, 'orca');
  const cases = [] as Named[];
  const files = existsSync(home) ? readdirSync(home).filter((name) => /^[^.].*\.json$/i.test(name)) : [];
  if (files.length === 0) yield { skipped: `There is no JSON file in ${home}.` };
  for (const file of files.sort()) {
    try {
      const list: unknown = JSON.parse(readFileSync(join(home, file), 'utf8').replace(/^\uFEFF/, ''));
      if (!Array.isArray(list)) throw new Error('it is not a list of cases');
      if (list.length === 0) yield { skipped: `${file} holds no case.` };
      list.forEach((each: OrcaCase, index) => cases.push({ ...each, name: `${file} ${each.id ?? index}` }));
    } catch (error) {
      yield { passed: false, report: `${file} cannot be read: ${messageOf(error)}` };
    }
  }
  if (cases.length === 0) return;
  for (const flag of ['interpreter', 'cpu'] as const) yield* checkOn(flag, cases, (run) => openSimulation(flag, run));
  if (hasBrowser) yield* checkOnGpu(cases);
  else
    yield {
      skipped: 'The GPU was not checked: there is no Chromium or Chrome here. Install one, or set CHROMIUM_PATH to it.',
    };
}

async function* checkOnGpu(cases: readonly Named[]): AsyncGenerator<Check> {
  // A build of its own, so that what is checked is today's source.
  const outDir = mkdtempSync(join(tmpdir(), 'flockwright-'));
  try {
    const { build } = await import('vite');
    await build({ logLevel: 'error', build: { outDir } });
    const browser = await launchChromium(outDir);
    try {
      yield* checkOn('gpu', cases, browser.open);
    } finally {
      browser.close();
    }
  } catch (error) {
    yield { passed: false, report: `gpu: ${messageOf(error)}` };
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}

async function* checkOn(
  backend: string,
  cases: readonly Named[],
  open: (run: RunRequest) => Promise<SimulationHandle>,
): AsyncGenerator<Check> {
  for (const given of cases) {
    const label = `${backend}, ${given.name}`;
    try {
      if (given.agents.length === 0) throw new Error('it has no agents');
      const runner = await open(runOf(given));
      await runner.step(1);
      const { velocities } = await runner.agents(0);
      await runner.dispose();
      if (given.expected.length !== given.agents.length) throw new Error('it has not one answer for each agent');
      const misses = given.expected.map(([x, z], at) =>
        Math.hypot(velocities[at * 3]! - x, velocities[at * 3 + 2]! - z),
      );
      const worst = Math.max(0, ...misses);
      const whose = worst <= TOLERANCE ? '' : `, for agent ${misses.findIndex((miss) => !(miss < worst))}`;
      yield {
        passed: worst <= TOLERANCE,
        report: `${label}: ${misses.length} agents, off by at most ${worst.toExponential(1)} m/s${whose}`,
      };
    } catch (error) {
      yield { passed: false, report: `${label} cannot run: ${messageOf(error)}` };
    }
  }
}
