import { library } from '../../nodes';
import type { Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Work } from '../sdk/resources';
import { BareSimulation, type SimulationOptions } from './bare-simulation';
import { bindDocument, type BoundGraph } from './bound-graph';
import { landWarnings } from './land-warnings';
import { cpuBackend } from './cpu';
import { ResourceCache } from './resource-cache';
import { reversalWarnings, STEPS_BEFORE_LOOKING } from './reversals';
import { settleWalker, stepWalker, walkerNear } from './walker';

export type { Scene, SimulationOptions, Snapshot, UpdateOptions, UpdateResult } from './bare-simulation';

/** A running graph that may use every built-in node, unless it is given other `nodes`. */
export class Simulation extends BareSimulation {
  constructor(
    document: GraphDocument,
    options: Partial<SimulationOptions> = {},
    cache?: ResourceCache,
    bound?: BoundGraph,
  ) {
    super(document, { nodes: library, ...options }, cache, bound);
    this.controls.legs = { walkerNear, settleWalker, stepWalker };
  }

  override warnings(): Problem[] {
    return [...super.warnings(), ...landWarnings(this.bound)];
  }

  override warningsOfRun(): Problem[] {
    const reversals = this.steps < STEPS_BEFORE_LOOKING ? [] : reversalWarnings(this, this.currentInputs(), this.grids);
    return [...super.warningsOfRun(), ...landWarnings(this.bound), ...reversals];
  }

  /** The constructor, in slices. */
  static *opening(document: GraphDocument, options: Partial<SimulationOptions> = {}): Work<Simulation> {
    const cache = new ResourceCache(cpuBackend());
    const bound = bindDocument(document, cache, { nodes: library, ...options });
    yield* bound.resources.prepare();
    return new Simulation(document, options, cache, bound);
  }
}
