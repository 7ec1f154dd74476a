import { StepClock } from '../simulation/clock';

/** A longer gap between frames is a hidden tab or a stall, and is not made up for. */
const LONGEST_FRAME = 0.5;
/** The seconds of stepping that a frame may hold at the least, and at the most. */
const SHORTEST_BUDGET = 0.012;
const LONGEST_BUDGET = 0.06;
const MOST_QUEUED_STEPS = 64;
const MEASURE_SECONDS = 1;

/** Decides how many steps each frame takes. Those that do not fit are dropped, so the simulation slows. */
export class Pacer {
  framesPerSecond = 0;
  pace = 1;
  private readonly clock = new StepClock();
  private last: number | undefined;
  private isBehind = false;
  private queueAllowance = 2;
  /** How long a frame takes with the fewest steps. Where drawing is what is slow, dropping steps would gain nothing. */
  private lightFrame = 0;
  private tally = { seconds: 0, frames: 0, simulated: 0 };

  /** `slowFrame` is the seconds past which a frame holds too many steps, where a step only queues its work. */
  constructor(
    private readonly slowFrame: number,
    private readonly now: () => number = () => performance.now() / 1000,
  ) {}

  /** The part of the last step that real time has not reached yet. */
  get remaining(): number {
    return this.isBehind || this.last === undefined ? 0 : 1 - this.clock.fraction;
  }

  rest(): void {
    this.last = undefined;
    this.tally = { seconds: 0, frames: 0, simulated: 0 };
    this.framesPerSecond = 0;
    this.pace = 1;
  }

  /** Takes the steps of one frame, and returns how many. `step` returns false if it has to wait. */
  frame(timeStep: number, isQueued: boolean, step: () => boolean | void): number {
    const start = this.now();
    const elapsed = start - (this.last ?? start);
    this.last = start;
    if (this.queueAllowance < 2) this.lightFrame += (Math.min(elapsed, LONGEST_FRAME) - this.lightFrame) * 0.3;
    if (elapsed > Math.max(this.slowFrame, this.lightFrame * 1.4))
      this.queueAllowance = Math.max(1, this.queueAllowance * 0.7);
    else if (this.isBehind) this.queueAllowance = Math.min(this.queueAllowance + 0.5, MOST_QUEUED_STEPS);

    const due = this.clock.advance(Math.min(elapsed, LONGEST_FRAME), timeStep);
    const allowed = isQueued ? Math.min(due, Math.floor(this.queueAllowance)) : due;
    const budget = Math.min(Math.max(elapsed * 0.7, SHORTEST_BUDGET), LONGEST_BUDGET);
    let taken = 0;
    while (taken < allowed && this.now() - start < budget && step() !== false) taken++;
    this.isBehind = taken < due;
    this.measure(elapsed, elapsed > LONGEST_FRAME || this.isBehind ? taken * timeStep : elapsed);
    return taken;
  }

  private measure(seconds: number, simulated: number): void {
    const { tally } = this;
    tally.seconds += seconds;
    tally.simulated += simulated;
    tally.frames += +(seconds > 0);
    if (tally.seconds < MEASURE_SECONDS) return;
    this.framesPerSecond = tally.frames / tally.seconds;
    this.pace = Math.min(1, tally.simulated / tally.seconds);
    this.tally = { seconds: 0, frames: 0, simulated: 0 };
  }
}
