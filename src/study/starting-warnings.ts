import { library } from '../../nodes';
import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { bindDocument } from '../simulation/bound-graph';
import { cpuBackend } from '../simulation/cpu';
import { ResourceCache } from '../simulation/resource-cache';
import { Simulation } from '../simulation/simulation';
import { finish } from '../simulation/work';

/** With more agents than this, nobody is spawned, so that a check stays quick. */
const MOST_AGENTS = 20_000;
/** Long enough for live jobs to hear from their agents, such as that a goal cannot be reached. */
const SECONDS = 0.5;
const MOST_STEPS = 100;

/** What a graph's jobs warn of as it starts. */
export function startingWarnings(document: GraphDocument): Problem[] {
  const cache = new ResourceCache(cpuBackend());
  const bound = bindDocument(document, cache, { nodes: library });
  try {
    if (bound.species.reduce((sum, { count }) => sum + count, 0) > MOST_AGENTS) {
      finish(bound.resources.prepare());
      return [...bound.resources.warnings().values()];
    }
    const simulation = new Simulation(document, {}, cache, bound);
    if (bound.species.some(({ plan }) => plan.liveJobs.length > 0))
      simulation.step(Math.min(Math.ceil(SECONDS / simulation.settings.timeStep), MOST_STEPS));
    const warnings = simulation.warnings();
    simulation.dispose();
    return warnings;
  } finally {
    cache.dispose();
  }
}
