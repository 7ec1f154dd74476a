import { blendPoses, type Poses } from '../simulation/poses';
import type { Simulation } from '../simulation/simulation';

/** A simulation here, or one in a browser's worker. */
export interface Stepper {
  step(count: number): Promise<void> | void;
  /** For each species. */
  poses(): Promise<Poses[]> | Poses[];
  values(index: number): Promise<Float32Array[]> | Float32Array[];
}

export function posesOf(simulation: Simulation): Poses[] {
  return simulation.species.map((_, index) => simulation.poses(index));
}

/** Moves forward through a run, and shows any moment of it, between steps too. */
export class Playhead {
  steps: number;
  private before: Poses[] | undefined;
  private after: Poses[] | undefined;

  /** `stepper` takes the steps in the simulation's place. */
  constructor(
    private readonly simulation: Simulation,
    private readonly stepper: Stepper = {
      step: (count) => simulation.step(count),
      poses: () => posesOf(simulation),
      values: (index) => simulation.values(index),
    },
  ) {
    this.steps = simulation.steps;
  }

  /** The first step that is not before a time. */
  stepAt(seconds: number): number {
    return Math.ceil(this.inSteps(seconds));
  }

  /** Takes one step towards a time. Returns false once it is there. */
  async advance(seconds: number): Promise<boolean> {
    const left = this.stepAt(seconds) - this.steps;
    if (left <= 0) return false;
    this.before = left === 1 ? await this.present() : undefined;
    this.after = undefined;
    await this.stepper.step(1);
    this.steps++;
    return true;
  }

  async present(): Promise<Poses[]> {
    return (this.after ??= await this.stepper.poses());
  }

  /** Those of one species' `present` agents. A value is not blended. */
  async values(index: number): Promise<Float32Array[]> {
    return this.stepper.values(index);
  }

  /** Whether a time has gone by. One between two steps needs the earlier too, which is kept only on the way to it. */
  hasPassed(seconds: number): boolean {
    return this.inSteps(seconds) < this.steps && (this.stepAt(seconds) < this.steps || !this.before);
  }

  /** For a time that it has advanced to. */
  async posesAt(seconds: number): Promise<Poses[]> {
    const after = await this.present();
    const fraction = this.inSteps(seconds) - (this.steps - 1);
    if (fraction >= 1) return after;
    return after.map((poses, index) => blendPoses(this.before![index]!, poses, fraction, this.simulation.settings));
  }

  /** A time that is a step but for rounding is that very step. */
  private inSteps(seconds: number): number {
    const steps = seconds / this.simulation.settings.timeStep;
    return Math.abs(steps - Math.round(steps)) < 1e-6 ? Math.round(steps) : steps;
  }
}
