/** How the run has gone over about a second. */
export interface Reading {
  readonly framesPerSecond: number;
  /** Simulated seconds a real second. */
  readonly pace: number;
  /** Whether the flock may yet move to a faster back end. */
  readonly isUndecided: boolean;
}

/** The full rate is the best that a run has shown, within these: a phone that saves power stops at 30. */
const FULL_RATE = { least: 30, most: 60 };
/** The shares of the full rate, and of real time, at which a count is held. */
const HELD = { rate: 0.9, pace: 0.95 };
/** The search ends when the most that was held and the least that was not are this close. */
const CLOSE = 1.2;
/** It settles a little below what was held, so that it does not stand on the edge. */
const MARGIN = 0.9;
/** So many slow readings in a row count: while searching, once settled, and while a faster back end may come. */
const PATIENCE = { searching: 2, settled: 3, undecided: 30 };

/**
 * Finds the most agents that run at full frame rate, by doubling and then halving the gap. Once settled, the count only
 * ever falls, so it cannot hunt.
 */
export class CountSearch {
  count: number;
  isSettled = false;
  /** Whether the machine does not hold even the least. */
  isShort = false;
  private held: number | undefined;
  private failed: number | undefined;
  private slowReadings = 0;
  private bestRate = FULL_RATE.least;

  constructor(
    private least: number,
    private most: number,
  ) {
    this.count = least;
  }

  /** An edit may change the graph's own count, and the room that its other species leave. */
  setBounds(least: number, most: number): void {
    this.least = least;
    this.most = most;
    this.moveTo(this.count);
  }

  /** Searches again, from where it is. */
  reopen(): void {
    this.isSettled = false;
    this.held = undefined;
    this.failed = undefined;
    this.slowReadings = 0;
  }

  /** After running out of memory, or the like, which is not to be tried again. */
  retreat(): void {
    this.isSettled = true;
    this.moveTo(this.count / 2);
  }

  /** Takes a reading of the present count. */
  read({ framesPerSecond, pace, isUndecided }: Reading): void {
    this.bestRate = Math.min(FULL_RATE.most, Math.max(this.bestRate, framesPerSecond));
    const rate = framesPerSecond / this.bestRate;
    const isHeld = rate >= HELD.rate && pace >= HELD.pace;
    this.slowReadings = isHeld ? 0 : this.slowReadings + 1;
    const patience = isUndecided ? PATIENCE.undecided : this.isSettled ? PATIENCE.settled : PATIENCE.searching;
    if (!isHeld && this.slowReadings < patience) return;
    this.slowReadings = 0;
    const fewer = this.count * Math.max(0.25, Math.min(rate, pace) * MARGIN);
    this.isShort = !isHeld && this.count <= this.least;
    if (this.isSettled) return this.moveTo(isHeld ? this.count : fewer);
    // A slow start is no verdict on the machine.
    if (this.isShort) return this.reopen();
    if (isHeld) this.held = this.count;
    else this.failed = this.count;
    this.search(fewer);
  }

  private search(fewer: number): void {
    const { held, failed, count } = this;
    if (failed === undefined) {
      this.isSettled = count >= this.most;
      this.moveTo(count * 2);
    } else if (held === undefined) {
      this.moveTo(fewer);
    } else {
      this.isSettled = failed <= Math.max(held * CLOSE, held + 1);
      this.moveTo(this.isSettled ? held * MARGIN : Math.sqrt(held * failed));
    }
  }

  private moveTo(count: number): void {
    if (count === this.count && count >= this.least && count <= this.most) return;
    // More digits would claim too much.
    this.count = Math.max(this.least, Math.min(Math.round(Number(count.toPrecision(3))), this.most));
  }
}
