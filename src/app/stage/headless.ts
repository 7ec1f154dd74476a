import type { Problem } from '../../document/problems';
import type { GraphDocument, Triple } from '../../document/types';
import type { Agents, StartAgents } from '../../simulation/agents';
import type { Poses } from '../../simulation/poses';
import type { Simulation } from '../../simulation/simulation';
import { SimulationLink } from './simulation-link';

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

let shared: SimulationLink | undefined;

/** Runs a document on the GPU in the editor's own worker, and draws nothing. It rejects rather than falls back. */
export async function openHeadless(
  document: GraphDocument,
  start: Map<string, StartAgents> | undefined,
  player: Triple | undefined,
): Promise<Headless> {
  const link = shared?.isAlive ? shared : (shared = new SimulationLink());
  const run = await link.call((api) => api.openHeadless(document, start, player));
  return {
    renderer: await link.call(() => run.renderer),
    step: (count) => link.call(() => run.step(count)),
    agents: (index) => link.call(() => run.agents(index)),
    poses: () => link.call(() => run.poses()),
    rows: () => link.call(() => run.rows()),
    events: () => link.call(() => run.events()),
    findNonFinite: () => link.call(() => run.findNonFinite()),
    dispose: () => link.call(() => run.dispose()),
  };
}
