import { GraphError } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { PairBudget } from '../simulation/pair-budget';
import type { Poses } from '../simulation/poses';
import { Simulation, type Snapshot } from '../simulation/simulation';
import { Playhead } from './playhead';

const FIRST_SPACING = 16;
const MOST_CHECKPOINTS = 256;
const MOST_BYTES = 128 * 2 ** 20;

/** A frame as a bake has it, and the step from which the run goes on. */
export interface Moment {
  readonly poses: readonly Poses[];
  readonly snapshot: Snapshot;
}

/** Finds any moment of a graph's run on the CPU, backwards too, by stepping on from the nearest checkpoint. */
export class Scrubber {
  private simulation: Simulation | undefined;
  private playhead!: Playhead;
  /** One for every `spacing` steps from step 0. */
  private checkpoints: Snapshot[] = [];
  private spacing = FIRST_SPACING;

  /** Throws a `GraphError` if the document cannot run. */
  open(document: GraphDocument): void {
    // An update keeps the ground and the other jobs that the edit has not touched.
    const update = this.simulation?.update(document);
    if (update && !update.accepted) throw new GraphError(update.problems);
    this.simulation?.restart();
    this.simulation ??= new Simulation(document);
    const overBudget = new PairBudget().check(this.simulation);
    if (overBudget) throw new GraphError([overBudget]);
    this.playhead = new Playhead(this.simulation);
    this.checkpoints = [this.simulation.snapshot()];
    this.spacing = FIRST_SPACING;
  }

  /** Works for about so long. Until it arrives, it returns the share of the steps that lie behind it. */
  async seek(seconds: number, milliseconds: number): Promise<Moment | number> {
    const simulation = this.simulation!;
    const deadline = performance.now() + milliseconds;
    const step = this.playhead.stepAt(seconds);
    // A moment between two steps needs the earlier one too.
    const nearest = this.checkpoints[Math.floor(Math.max(step - 1, 0) / this.spacing)] ?? this.checkpoints.at(-1)!;
    if (this.playhead.hasPassed(seconds) || simulation.steps < nearest.steps) {
      simulation.restore(nearest);
      this.playhead = new Playhead(simulation);
    }
    while (await this.playhead.advance(seconds)) {
      if (simulation.steps === this.checkpoints.length * this.spacing) this.keep(simulation.snapshot());
      if (performance.now() > deadline && simulation.steps < step) return simulation.steps / step;
    }
    return { poses: await this.playhead.posesAt(seconds), snapshot: simulation.snapshot() };
  }

  private keep(snapshot: Snapshot): void {
    const count = this.checkpoints.push(snapshot);
    const bytes = this.simulation!.tableBytes();
    if (count <= MOST_CHECKPOINTS && count * bytes <= MOST_BYTES) return;
    this.checkpoints = this.checkpoints.filter((_, index) => index % 2 === 0);
    this.spacing *= 2;
  }
}
