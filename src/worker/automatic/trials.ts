import * as v from 'valibot';

const seconds = v.pipe(v.number(), v.finite(), v.minValue(0));

const TRIAL = v.object({
  renderer: v.string(),
  /** A checksum of the graph's structure. */
  graph: v.number(),
  /** Its agents and cells. */
  size: v.pipe(v.number(), v.finite(), v.minValue(1)),
  /** What a frame's steps took on each, and on the CPU its upload. */
  cpu: seconds,
  gpu: seconds,
  /** How long the driver compiled in the background, and then how long it held the picture up. */
  compile: seconds,
  stall: seconds,
});

/** What was measured when one flock was handed to the GPU. */
export type Trial = Readonly<v.InferOutput<typeof TRIAL>>;

const STORED = v.object({ ...TRIAL.entries, at: v.pipe(v.number(), v.finite()) });

export type StoredTrial = Readonly<v.InferOutput<typeof STORED>>;

const MOST_STORED = 40;
/** A machine may have been busy, or had another driver. */
const FORGET_MILLISECONDS = 7 * 24 * 3600 * 1000;
/** The GPU must take less than this share of the CPU's time, as it also has the drawing to do. */
const WINNING_SHARE = 0.8;
/** After this many losses in a row, it is not expected to win with a new graph either. */
const TELLING_LOSSES = 3;
/** The seconds that a driver is taken to stall, until it has been seen, where it cannot compile in the background. */
const USUAL_STALL = 0.5;
/** A shorter compile came from the browser's cache, and says nothing of the driver. */
const TELLING_COMPILE = 0.2;

/** The trials that are whole and recent, of whatever was stored. */
export function recentTrials(stored: unknown, now: number): StoredTrial[] {
  const whole = Array.isArray(stored) ? stored.filter((each) => v.is(STORED, each)) : [];
  return whole.filter(({ at }) => Math.abs(now - at) < FORGET_MILLISECONDS).slice(-MOST_STORED);
}

export function gpuWins({ cpu, gpu }: Pick<Trial, 'cpu' | 'gpu'>): boolean {
  return gpu < cpu * WINNING_SHARE;
}

/** The CPU's cost from which a GPU that lost is worth another try. It at least doubles, so there are few tries. */
export function rematchCost({ cpu, gpu }: Pick<Trial, 'cpu' | 'gpu'>): number {
  return Math.max(cpu * 2, gpu / WINNING_SHARE);
}

/** What one renderer has shown of itself, oldest first. */
export class TrialLog {
  private readonly trials: Trial[];

  constructor(
    private readonly renderer: string,
    known: readonly Trial[],
    private readonly remember: (trial: Trial) => void,
  ) {
    this.trials = known.filter((trial) => trial.renderer === renderer);
  }

  add(measured: Omit<Trial, 'renderer'>): void {
    const trial = { ...measured, renderer: this.renderer };
    this.trials.push(trial);
    this.remember(trial);
  }

  latestOf(graph: number): Trial | undefined {
    return this.trials.findLast((trial) => trial.graph === graph);
  }

  /** The CPU's cost up to which the GPU is known to be no faster. */
  hopelessUpTo(graph: number): number {
    const own = this.latestOf(graph);
    if (own) return gpuWins(own) ? 0 : rematchCost(own);
    const latest = this.trials.slice(-TELLING_LOSSES);
    if (latest.length < TELLING_LOSSES || latest.some((trial) => gpuWins(trial))) return 0;
    return Math.max(...latest.map((trial) => rematchCost(trial)));
  }

  /**
   * How long the first draws will hold the picture up. ANGLE on Direct3D compiles a shader again then, which takes about
   * as long as it did in the background.
   */
  expectedStall(compile: number | undefined): number {
    if (compile === undefined) return this.trials.at(-1)?.stall ?? USUAL_STALL;
    const telling = this.trials.findLast((trial) => trial.compile > TELLING_COMPILE);
    return telling ? compile * Math.min(telling.stall / telling.compile, 2) : compile;
  }
}
