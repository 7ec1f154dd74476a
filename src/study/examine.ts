import { library } from '../../nodes';
import { errorsIn, GraphError, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { adviceFor } from '../simulation/advice';
import { bindDocument, type BoundGraph } from '../simulation/bound-graph';
import { landWarnings } from '../simulation/land-warnings';
import { cpuBackend } from '../simulation/cpu';
import { ResourceCache } from '../simulation/resource-cache';
import { Simulation } from '../simulation/simulation';
import { finish } from '../simulation/work';

/** With more agents than this, nobody is spawned, so that a check stays quick. */
const MOST_AGENTS = 20_000;
/** Long enough for live jobs to hear from their agents, such as that a goal cannot be reached. */
const SECONDS = 0.5;
const MOST_STEPS = 100;

export interface Examination {
  /** With an error among them, there is nothing else. */
  readonly problems: readonly Problem[];
  readonly facts?: Readonly<Record<'species' | 'agents' | 'passes', number>>;
}

/** Compiles a graph and starts it, to hear all that is wrong with it. */
export function examine(document: GraphDocument): Examination {
  const cache = new ResourceCache(cpuBackend());
  try {
    const bound = bindDocument(document, cache, { nodes: library });
    const problems = [...bound.graph.problems, ...bound.compileProblems];
    if (errorsIn(problems).length > 0) return { problems };
    const agents = bound.species.reduce((sum, { count }) => sum + count, 0);
    return {
      problems: [...problems, ...adviceFor(bound), ...startingWarnings(bound, cache, agents)],
      facts: {
        species: bound.species.length,
        agents,
        passes: bound.compiled.plan.step.passes.length + bound.compiled.plan.fields.length,
      },
    };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return { problems: error.problems };
  } finally {
    cache.dispose();
  }
}

/** What a graph's jobs warn of as it starts. */
function startingWarnings(bound: BoundGraph, cache: ResourceCache, agents: number): Problem[] {
  if (agents > MOST_AGENTS) {
    finish(bound.resources.prepare());
    return [...bound.resources.warnings().values(), ...landWarnings(bound)];
  }
  const simulation = new Simulation(bound.document, {}, cache, bound);
  if (bound.species.some(({ plan }) => plan.liveJobs.length > 0))
    simulation.step(Math.min(Math.ceil(SECONDS / simulation.settings.timeStep), MOST_STEPS));
  const warnings = simulation.warnings();
  simulation.dispose();
  return warnings;
}
