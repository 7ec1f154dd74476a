import { GraphError } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { CrushGuard, MOST_PAIRS } from '../simulation/crush';
import { Simulation } from '../simulation/simulation';

/** Lends out a run on the CPU. Throws a `GraphError` if the graph cannot run, or if one step would take many seconds. */
export function withRun<T>(document: GraphDocument, use: (simulation: Simulation) => T): T {
  const simulation = new Simulation(document);
  try {
    const crush = new CrushGuard().check(simulation, MOST_PAIRS.fast);
    if (crush) throw new GraphError([crush]);
    return use(simulation);
  } finally {
    simulation.dispose();
  }
}
