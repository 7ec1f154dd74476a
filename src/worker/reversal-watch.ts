import type { Problem } from '../document/problems';
import { STEPS_BEFORE_LOOKING } from '../simulation/reversals';
import type { Simulation } from '../simulation/simulation';

/** Looks for agents that turn round on every step. That takes a read-back, so it is done once after an edit or a restart. */
export class ReversalWatch {
  found: readonly Problem[] = [];
  private since: number | undefined;
  private hasLooked = false;

  forget(): void {
    this.found = [];
    this.since = undefined;
    this.hasLooked = false;
  }

  look(simulation: Simulation): void {
    this.since = Math.min(this.since ?? Infinity, simulation.steps);
    if (this.hasLooked || simulation.steps < this.since + STEPS_BEFORE_LOOKING) return;
    this.hasLooked = true;
    this.found = simulation.warningsOfRun().filter(({ code }) => code === 'unstable');
  }
}
