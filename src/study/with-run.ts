import { interpreterBackend } from '../backends/interpreter/interpreter';
import { GraphError } from '../document/problems';
import type { GraphDocument, Triple } from '../document/types';
import type { StartAgents } from '../simulation/agents';
import { PairBudget } from '../simulation/pair-budget';
import { Simulation } from '../simulation/simulation';

/** What a run may be given besides its graph. */
export interface Conditions {
  readonly isInterpreted?: boolean;
  readonly start?: ReadonlyMap<string, StartAgents>;
  readonly player?: Triple;
}

/** Lends out a run on the CPU. Throws a `GraphError` if the graph cannot run, or if one step would take many seconds. */
export function withRun<T>(document: GraphDocument, conditions: Conditions, use: (simulation: Simulation) => T): T {
  const { isInterpreted, start, player } = conditions;
  const simulation = new Simulation(document, { backend: isInterpreted ? interpreterBackend : undefined, start });
  try {
    simulation.setPlayer(player);
    const overBudget = new PairBudget().check(simulation);
    if (overBudget) throw new GraphError([overBudget]);
    return use(simulation);
  } finally {
    simulation.dispose();
  }
}
