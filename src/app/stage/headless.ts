import type { Problem } from '../../document/problems';
import type { GraphDocument, Triple } from '../../document/types';
import type { Agents, StartAgents } from '../../simulation/agents';
import type { Poses } from '../../simulation/poses';
import type { Simulation } from '../../simulation/simulation';
import type { WorkerHandle } from '../../threads/worker-handle';
import type { WorkerApi } from '../../worker/main';
import { startWorker } from '../workers';

export interface Headless {
  readonly renderer: string;
  step(count: number): Promise<void>;
  agents(index: number): Promise<Agents>;
  poses(): Promise<Poses[]>;
  rows(): Promise<Float32Array[]>;
  events(): Promise<ReturnType<Simulation['events']>>;
  findNonFinite(): Promise<Problem | undefined>;
  dispose(): Promise<void>;
}

let shared: WorkerHandle<WorkerApi> | undefined;

/** Runs a document on the GPU in the editor's own worker, and draws nothing. It rejects rather than falls back. */
export async function openHeadless(
  document: GraphDocument,
  start: Map<string, StartAgents> | undefined,
  player: Triple | undefined,
): Promise<Headless> {
  const worker = shared?.isAlive ? shared : (shared = startWorker<WorkerApi>(async (entry) => entry));
  const run = await worker.call((api) => api.openHeadless(document, start, player));
  return {
    renderer: await worker.call(() => run.renderer),
    step: (count) => worker.call(() => run.step(count)),
    agents: (index) => worker.call(() => run.agents(index)),
    poses: () => worker.call(() => run.poses()),
    rows: () => worker.call(() => run.rows()),
    events: () => worker.call(() => run.events()),
    findNonFinite: () => worker.call(() => run.findNonFinite()),
    dispose: () => worker.call(() => run.dispose()),
  };
}
