// Work is counted and never timed, so that a run whose planning is spread over its steps still repeats exactly. A unit is
// one or two nanoseconds on a desktop computer, and counts are whole numbers.

type Work<Result> = Generator<void, Result, void>;

/** What the planners of a run may spend on each step, all together. */
export const EFFORT_A_STEP = 700_000;
/** For a slice that counts nothing itself. */
const UNCOUNTED_SLICE = 20_000;

let spent = 0;

export function spend(units: number): void {
  spent += units;
}

/** By the task that is running, since it began. */
export function spentSoFar(): number {
  return spent;
}

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** For work that a cache may spare, which must not change when a task ends. */
export function uncounted<Result>(work: Work<Result>): Result {
  const before = spent;
  const result = finish(work);
  spent = before;
  return result;
}

/**
 * Work that gets so much effort at a time. Whether it is done depends only on how much it has been allowed in all, so a
 * snapshot need hold only that number and what the work began from.
 */
export class Task<Result> {
  private spent = 0;
  private end: { readonly result: Result; readonly lastSliceAt: number } | undefined;

  constructor(private readonly work: Work<Result>) {}

  /** Its result, if that much effort in all is enough. It may be asked again with less. */
  after(allowed: number): Result | undefined {
    const outer = spent;
    while (!this.end && this.spent < allowed) {
      spent = this.spent;
      const { done, value } = this.work.next();
      if (done) this.end = { result: value, lastSliceAt: this.spent };
      this.spent = spent > this.spent ? spent : spent + UNCOUNTED_SLICE;
    }
    spent = outer;
    return this.end && this.end.lastSliceAt < allowed ? this.end.result : undefined;
  }
}
