import { interpreterBackend } from '../backends/interpreter/interpreter';
import { GraphError } from '../document/problems';
import type { GraphDocument, Triple } from '../document/types';
import type { StartAgents } from '../simulation/agents';
import { cpuBackend } from '../simulation/cpu';
import { PairBudget } from '../simulation/pair-budget';
import { ResourceCache, type JobRecord } from '../simulation/resource-cache';
import { Simulation } from '../simulation/simulation';

/** What a run may be given besides its graph. */
export interface Conditions {
  readonly isInterpreted?: boolean;
  readonly start?: ReadonlyMap<string, StartAgents>;
  readonly player?: Triple;
  /** What earlier runs baked, such as their land. This run takes what still fits, and leaves its own. */
  readonly baked?: Map<string, JobRecord>;
}

/** Lends out a run on the CPU. Throws a `GraphError` if the graph cannot run, or if one step would take many seconds. */
export function withRun<T>(document: GraphDocument, conditions: Conditions, use: (simulation: Simulation) => T): T {
  const { isInterpreted, start, player, baked } = conditions;
  const cache = new ResourceCache(cpuBackend());
  for (const [key, record] of baked ?? []) cache.results.set(key, record);
  const simulation = new Simulation(
    document,
    { backend: isInterpreted ? interpreterBackend : undefined, start },
    cache,
  );
  try {
    baked?.clear();
    for (const [key, record] of cache.results) if (!record.live) baked?.set(key, record);
    simulation.setPlayer(player);
    const overBudget = new PairBudget().check(simulation);
    if (overBudget) throw new GraphError([overBudget]);
    return use(simulation);
  } finally {
    simulation.dispose();
  }
}
