import { availableParallelism } from 'node:os';
import type { Page } from 'playwright-core';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import { posesOf, type Stepper } from '../bake/playhead';
import { messageOf, type Problem } from '../document/problems';
import type { GraphDocument, Triple } from '../document/types';
import type { Cells } from '../ir/cells';
import type { Backend } from '../ir/executor';
import type { Agents } from '../simulation/agents';
import { cpuBackend } from '../simulation/cpu';
import { allHistograms, type Histogram } from '../simulation/measures/histograms';
import { Simulation } from '../simulation/simulation';
import type { Conditions } from '../study/with-run';
import { threadsFor, threadsUpTo } from '../threads/cores';
import { WorkerHandle } from '../threads/worker-handle';
import { ANY_GL, findChromium } from './chromium';
import { CommandError } from './errors';
import { appFiles, serveFiles } from './server';

export type BackendFlag = 'cpu' | 'interpreter' | 'gpu';
type Events = ReturnType<Simulation['events']>;

export interface RunRequest extends Pick<Conditions, 'start' | 'player'> {
  readonly document: GraphDocument;
}

/** A simulation in this process, or one in a browser's worker. */
export interface SimulationHandle extends Stepper {
  readonly description: string;
  readonly threads?: number;
  agents(index: number): Promise<Agents> | Agents;
  allCells(): Promise<Cells[]> | Cells[];
  events(): Promise<Events> | Events;
  histograms(): Promise<Histogram[][]> | Histogram[][];
  warningsOfRun(): Promise<Problem[]> | Problem[];
  findNonFinite(): Promise<Problem | undefined> | Problem | undefined;
  dispose(): Promise<void> | void;
}

/** What the nodes have said in a run, and any force that was not finite on its last step. */
export async function warningsIn(run: Pick<SimulationHandle, 'warningsOfRun' | 'findNonFinite'>): Promise<Problem[]> {
  const fault = await run.findNonFinite();
  return [...(await run.warningsOfRun()), ...(fault ? [fault] : [])];
}

export function cpuBackendFor(flag: BackendFlag, threads = threadsFor(availableParallelism())): Backend {
  return flag === 'interpreter' ? interpreterBackend : cpuBackend(threadsUpTo(threads));
}

export async function openSimulation(
  flag: BackendFlag,
  request: RunRequest,
  threads?: number,
): Promise<SimulationHandle> {
  if (flag === 'gpu') return openInChromium(request);
  const simulation = new Simulation(request.document, { backend: cpuBackendFor(flag, threads), start: request.start });
  simulation.setPlayer(request.player);
  return Object.assign(simulation, {
    description: simulation.backend.name === 'wasm' ? 'cpu (WebAssembly SIMD)' : 'interpreter',
    poses: () => posesOf(simulation),
    histograms: () => allHistograms(simulation),
  });
}

export interface GpuSimulationHandle extends SimulationHandle {
  /** All that each species keeps for its agents. */
  rows(): Promise<Float32Array[]>;
}

/** What headless.html puts on its window. */
declare const openHeadless: (
  document: GraphDocument,
  start: RunRequest['start'],
  player: Triple | undefined,
) => Promise<Pick<WorkerHandle<GpuSimulationHandle & { renderer: string }>, 'call'>>;

async function openInChromium(request: RunRequest): Promise<SimulationHandle> {
  const browser = await launchChromium();
  try {
    return { ...(await browser.open(request)), dispose: browser.close };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/** One headless browser, which can run many graphs on its GPU. `appFolder` holds a build of the editor. */
export async function launchChromium(
  appFolder?: string,
): Promise<{ open: (request: RunRequest) => Promise<GpuSimulationHandle>; close: () => Promise<void> }> {
  const { chromium } = await import('playwright-core');
  const executablePath = findChromium(chromium.executablePath());
  if (!executablePath)
    throw new CommandError('--backend gpu needs Chromium or Chrome. Install one, or set CHROMIUM_PATH to it.');
  const { server, url } = await serveFiles(appFiles(appFolder), 0);
  server.unref();
  const unavailable = (error: unknown): never => {
    const [reason] = messageOf(error).split('\n');
    throw new CommandError(`--backend gpu cannot run: ${reason!.replace(/^[\w.]+: (\w*Error: )?/, '')}`);
  };
  const browser = await chromium.launch({ executablePath, args: ANY_GL }).catch(unavailable);
  const openPage = async (): Promise<Page> => {
    const page = await browser.newPage();
    await page.goto(`${url}headless.html`);
    return page;
  };
  let opened: Promise<Page> | undefined;
  const open = async ({ document, start, player }: RunRequest): Promise<GpuSimulationHandle> => {
    const page = await (opened ??= openPage());
    // Maps do not cross to the page, and the document goes as text so that every key survives.
    const tables =
      start &&
      [...start].map(([name, agents]) => [name, { ...agents, attributes: [...(agents.attributes ?? [])] }] as const);
    const remote = await page.evaluateHandle(
      (given) => {
        const agents = given.tables?.map(
          ([name, table]) => [name, { ...table, attributes: new Map(table.attributes) }] as const,
        );
        return openHeadless(JSON.parse(given.text) as GraphDocument, agents && new Map(agents), given.player);
      },
      { text: JSON.stringify(document), tables, player },
    );
    return {
      description: `gpu (${await remote.evaluate(({ call }) => call((run) => run.renderer))})`,
      step: (count) => remote.evaluate(({ call }, steps) => call((run) => run.step(steps)), count).catch(unavailable),
      agents: (index) =>
        remote.evaluate(({ call }, species) => call((run) => run.agents(species)), index).catch(unavailable),
      poses: () => remote.evaluate(({ call }) => call((run) => run.poses())).catch(unavailable),
      rows: () => remote.evaluate(({ call }) => call((run) => run.rows())).catch(unavailable),
      allCells: () => remote.evaluate(({ call }) => call((run) => run.allCells())).catch(unavailable),
      events: () => remote.evaluate(({ call }) => call((run) => run.events())).catch(unavailable),
      histograms: () => remote.evaluate(({ call }) => call((run) => run.histograms())).catch(unavailable),
      warningsOfRun: () => remote.evaluate(({ call }) => call((run) => run.warningsOfRun())).catch(unavailable),
      findNonFinite: () => remote.evaluate(({ call }) => call((run) => run.findNonFinite())).catch(unavailable),
      dispose: () => remote.evaluate(({ call }) => call((run) => run.dispose())).catch(unavailable),
    };
  };
  return { open: (request) => open(request).catch(unavailable), close: () => browser.close() };
}
