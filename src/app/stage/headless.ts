import type { Problem } from '../../document/problems';
import type { GraphDocument, Triple } from '../../document/types';
import type { Agents, StartAgents } from '../../simulation/agents';
import type { Poses } from '../../simulation/poses';
import type { Simulation } from '../../simulation/simulation';
import { WorkerLink } from './worker-link';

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

let shared: WorkerLink | undefined;

/** Runs a document on the GPU in the editor's own worker, and draws nothing. It rejects rather than falls back. */
export async function openHeadless(
  document: GraphDocument,
  start: Map<string, StartAgents> | undefined,
  player: Triple | undefined,
): Promise<Headless> {
  const link = shared?.isAlive ? shared : (shared = new WorkerLink());
  const run = await link.settle(link.api.openHeadless(document, start, player));
  return {
    renderer: await link.settle(run.renderer),
    step: (count) => link.settle(run.step(count)),
    agents: (index) => link.settle(run.agents(index)),
    poses: () => link.settle(run.poses()),
    rows: () => link.settle(run.rows()),
    events: () => link.settle(run.events()),
    findNonFinite: () => link.settle(run.findNonFinite()),
    dispose: () => link.settle(run.dispose()),
  };
}
