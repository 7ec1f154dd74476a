import { availableParallelism } from 'node:os';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import { posesOf, type Stepper } from '../bake/playhead';
import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Cells } from '../ir/cells';
import type { Backend } from '../ir/executor';
import type { Agents } from '../simulation/agents';
import { cpuBackend } from '../simulation/cpu';
import { allHistograms, type Histogram } from '../simulation/measures/histograms';
import { allPlots } from '../simulation/measures/plots';
import { Simulation } from '../simulation/simulation';
import type { Conditions } from '../study/with-run';
import { threadsFor, threadsUpTo } from '../threads/cores';
import { launchGpuBrowser } from './gpu-browser';

export type BackendFlag = 'cpu' | 'interpreter' | 'gpu';
type Events = ReturnType<Simulation['events']>;
type Plots = ReturnType<typeof allPlots>;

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
  plots(): Promise<Plots> | Plots;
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
    plots: () => allPlots(simulation),
  });
}

export interface GpuSimulationHandle extends SimulationHandle {
  /** All that each species keeps for its agents. */
  rows(): Promise<Float32Array[]>;
}

async function openInChromium(request: RunRequest): Promise<SimulationHandle> {
  const browser = await launchChromium();
  try {
    return { ...(await browser.open(request)), dispose: browser.close };
  } catch (error) {
    browser.close();
    throw error;
  }
}

/** One headless browser, which can run many graphs on its GPU. `appFolder` holds a build of the editor. */
export async function launchChromium(
  appFolder?: string,
): Promise<{ open: (request: RunRequest) => Promise<GpuSimulationHandle>; close: () => void }> {
  const browser = await launchGpuBrowser(appFolder);
  const open = async ({ document, start, player }: RunRequest): Promise<GpuSimulationHandle> => {
    const { renderer, call } = await browser.open(document, start, player);
    return {
      description: `gpu (${renderer})`,
      step: (count) => call('step', count),
      agents: (index) => call('agents', index),
      values: (index) => call('values', index),
      poses: () => call('poses'),
      rows: () => call('rows'),
      allCells: () => call('allCells'),
      events: () => call('events'),
      histograms: () => call('histograms'),
      plots: () => call('plots'),
      warningsOfRun: () => call('warningsOfRun'),
      findNonFinite: () => call('findNonFinite'),
      dispose: () => call('dispose'),
    };
  };
  return { open, close: browser.close };
}
