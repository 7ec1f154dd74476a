/** A step's code is optimised, and its threads start, during the first of them. */
const WARMING = { steps: 8, seconds: 0.1, mostSteps: 60, mostSeconds: 1 };
const WINDOW = { steps: 15, mostSeconds: 0.75 };

function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[(values.length - 1) >> 1] ?? 0;
}

/** What one flock's step and upload usually take on the CPU, in seconds. One slow frame moves neither. */
export class CpuMeter {
  private warming = { steps: 0, seconds: 0 };
  private steps: number[] = [];
  private uploads: number[] = [];
  private threads = 1;
  /** Of the latest whole window. */
  usual: { readonly step: number; readonly upload: number } | undefined;

  noteStep(seconds: number, threads: number): void {
    const { warming } = this;
    if (threads !== this.threads) {
      this.threads = threads;
      this.steps = [];
    }
    const isWarm = warming.steps >= WARMING.steps && warming.seconds > WARMING.seconds;
    if (!isWarm && warming.steps < WARMING.mostSteps && warming.seconds < WARMING.mostSeconds) {
      warming.steps++;
      warming.seconds += seconds;
      return;
    }
    const { steps } = this;
    steps.push(seconds);
    // One long step after quick ones may be a laptop's sleep.
    const isLong = steps.reduce((sum, each) => sum + each) > WINDOW.mostSeconds && (steps.length > 1 || !this.usual);
    if (steps.length < WINDOW.steps && !isLong) return;
    this.usual = { step: median(steps), upload: median(this.uploads) };
    this.steps = [];
  }

  noteUpload(seconds: number): void {
    this.warming.seconds += seconds;
    this.uploads = [...this.uploads.slice(1 - WINDOW.steps), seconds];
  }
}

const TIMED = { leastSteps: 3, mostSteps: 12, mostSeconds: 0.5 };

/** What a step takes on the GPU, from a few that are waited for. It takes the least, as a card is slow while it wakes. */
export class GpuMeter {
  private count = 0;
  private total = 0;
  private leastStep = Infinity;
  private leastWait = Infinity;

  get step(): number {
    return Math.max(0, this.leastStep - this.leastWait);
  }

  /** Whether it has enough to show that the GPU is fast. */
  get hasSome(): boolean {
    return this.count >= TIMED.leastSteps || this.hasAll;
  }

  /** Whether it has enough to show that the GPU is slow. */
  get hasAll(): boolean {
    return this.count >= TIMED.mostSteps || (this.count > 1 && this.total > TIMED.mostSeconds);
  }

  /** `wait` is what waiting for an idle GPU takes, which `step` includes. */
  note(step: number, wait: number): void {
    this.count++;
    this.total += step;
    this.leastStep = Math.min(this.leastStep, step);
    this.leastWait = Math.min(this.leastWait, wait);
  }
}
