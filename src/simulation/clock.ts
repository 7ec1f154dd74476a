/** Turns real time into fixed steps, so that the frame rate changes neither the result nor the pace. */
export class StepClock {
  private owed = 0;

  /** Adds real time, and returns the whole steps that are now due. */
  advance(seconds: number, timeStep: number): number {
    this.owed += seconds / timeStep;
    // Sixty sixtieths must make a whole, whichever way their sum was rounded.
    const due = Math.floor(this.owed + 1e-6);
    this.owed -= due;
    return due;
  }

  /** How far real time is into the next step, from 0 to 1, for drawing between steps. */
  get fraction(): number {
    return Math.max(0, this.owed);
  }
}
