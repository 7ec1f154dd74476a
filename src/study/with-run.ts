import { interpreterBackend } from '../backends/interpreter/interpreter';
import { GraphError } from '../document/problems';
import type { GraphDocument, Triple } from '../document/types';
import type { StartAgents } from '../simulation/agents';
import { CrushGuard, MOST_PAIRS } from '../simulation/crush';
import { Simulation } from '../simulation/simulation';

/** What a run may be given besides its graph. */
export interface Conditions {
  readonly isInterpreted?: boolean;
  readonly start?: ReadonlyMap<string, StartAgents>;
  readonly player?: Triple;
}

/** Lends out a run on the CPU. Throws a `GraphError` if the graph cannot run, or if one step would take many seconds. */
export function withRun<T>(
  document: GraphDocument,
  use: (simulation: Simulation) => T,
  { isInterpreted, start, player }: Conditions = {},
): T {
  const simulation = new Simulation(document, { backend: isInterpreted ? interpreterBackend : undefined, start });
  try {
    simulation.setPlayer(player);
    const crush = new CrushGuard().check(simulation, isInterpreted ? MOST_PAIRS.slow : MOST_PAIRS.fast);
    if (crush) throw new GraphError([crush]);
    return use(simulation);
  } finally {
    simulation.dispose();
  }
}
