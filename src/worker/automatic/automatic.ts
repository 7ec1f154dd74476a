import crc32 from 'crc-32';
import type { GpuAhead } from '../../backends/gpu/ahead';
import { GpuError } from '../../backends/gpu/device';
import type { Backend } from '../../ir/executor';
import type { Program } from '../../ir/plan';
import type { Simulation } from '../../simulation/simulation';
import { CpuMeter, GpuMeter } from './meters';
import { Preparation } from './preparation';
import { gpuWins, rematchCost, type TrialLog } from './trials';

// All in seconds. A cost is what one frame's steps take, and on the CPU its upload.
const FRAME = 1 / 60;
/** Above this cost on the CPU, the GPU is tried. */
const COSTLY = 0.01;
/** Below this it is let go again. Between the two, nothing moves. */
const CHEAP = 0.004;
/** A step that takes longer would make the camera and the next edit wait, so the flock waits for the GPU instead. */
const CRAWLING_STEP = 0.25;
const UNSEEN_STALL = 0.1;

/** All that is known of one program. */
interface Contest {
  readonly program: Program;
  readonly graph: number;
  /** Up to this cost on the CPU, the GPU is no faster. */
  hopelessUpTo: number;
  refusal?: string;
  /** Whether `rates` were measured with this program. */
  isMeasured?: boolean;
  preparation?: Preparation;
  /** The time that slow frames have lost since the preparation began. */
  lost: number;
  /** While the flock is on trial on the GPU. */
  trial?: { readonly meter: GpuMeter; readonly compile: number; readonly stall: number };
}

/** Keeps a flock on the CPU until that costs frames, and then on the GPU if that proves faster. `now` is in seconds. */
export class Automatic {
  private readonly gpu: Backend;
  private contest: Contest | undefined;
  private meter = new CpuMeter();
  /** The agents and cells that the meter is measuring. */
  private size = 0;
  /** The CPU's seconds for each agent or cell. An edit keeps them, as a guess, until they are measured again. */
  private rates: { readonly step: number; readonly upload: number } | undefined;
  private stepsAFrame = 1;
  /** Why the flock must stay on the CPU, if it must. */
  private pin: string | undefined;
  private isOnGpu = false;
  private frameAt = 0;

  constructor(
    private readonly cpu: Backend,
    private readonly ahead: GpuAhead,
    private readonly log: TrialLog,
    private readonly now: () => number,
  ) {
    const load: Backend['load'] = (program) => {
      const preparation = this.contest?.preparation;
      return (preparation?.program === program ? preparation.take() : undefined) ?? ahead.backend.load(program);
    };
    this.gpu = { ...ahead.backend, load };
  }

  get reason(): string {
    const { contest, pin } = this;
    if (this.isOnGpu) return contest?.trial ? 'on trial against the CPU' : 'faster than the CPU for this flock';
    const bar = pin ?? contest?.refusal;
    if (bar) return bar;
    if (!this.rates) return 'every flock starts here';
    if (contest?.preparation || this.wantsGpu) return 'until the GPU is ready';
    return this.cost > COSTLY ? 'the GPU was no faster' : 'fast enough for this flock';
  }

  /** Whether it has yet to decide where this flock runs. */
  get isUndecided(): boolean {
    const { contest } = this;
    if (!contest || this.pin || contest.refusal) return false;
    if (this.isOnGpu) return contest.trial !== undefined;
    return !this.meter.usual || contest.preparation !== undefined || this.wantsGpu;
  }

  /** Whether the flock should take no step until it is on the GPU. */
  get isWaiting(): boolean {
    return this.contest?.preparation !== undefined && this.rates!.step * this.size > CRAWLING_STEP;
  }

  private get cost(): number {
    const { rates } = this;
    return rates ? (rates.step * this.stepsAFrame + rates.upload) * this.size : 0;
  }

  private get wantsGpu(): boolean {
    return this.cost > Math.max(COSTLY, this.contest!.hopelessUpTo);
  }

  /** Where an edited graph goes on: never where it would wait for a shader. */
  backendFor(program: Program): Backend {
    const canStay = this.isOnGpu && (program === this.contest?.program || this.ahead.hasCompiled(program));
    return canStay ? this.gpu : this.cpu;
  }

  /** Before another document, or when the choice is no longer its own. */
  forget(): void {
    this.contest?.preparation?.dispose();
    this.contest = undefined;
    this.rates = undefined;
    this.isOnGpu = false;
  }

  /** Takes note of any edit. A `pin` is a reason to stay on the CPU. */
  follow(simulation: Simulation, pin: string | undefined): void {
    const size = sizeOf(simulation);
    const isNew = simulation.plan.step !== this.contest?.program;
    if (isNew || size !== this.size) this.meter = new CpuMeter();
    // Much of a small flock's cost is the same at any size.
    if (size > this.size * 4 && this.cost < CHEAP) this.rates = undefined;
    if (size < this.size && this.contest) this.contest.refusal = undefined;
    this.size = size;
    this.stepsAFrame = Math.max(1, FRAME / simulation.settings.timeStep);
    this.isOnGpu = simulation.backend === this.gpu;
    this.pin = pin;
    if (isNew) this.begin(simulation);
    if (pin || (this.rates && this.cost < CHEAP)) this.retreat(simulation);
  }

  /** Moves a stage on, if one is due. Call it before the steps of each frame, after `follow`. */
  advance(simulation: Simulation): void {
    const contest = this.contest!;
    const { cost } = this;
    const elapsed = this.now() - this.frameAt;
    this.frameAt += elapsed;
    if (this.isOnGpu) return this.judge(simulation, contest);
    if (this.pin || contest.refusal || !(contest.preparation || this.wantsGpu)) return;
    if (cost > FRAME || elapsed > FRAME * 1.5) contest.lost += Math.max(0, cost - COSTLY);
    try {
      this.prepare(simulation, contest);
    } catch (error) {
      if (!(error instanceof GpuError)) throw error;
      this.refuse(simulation, error.message);
    }
  }

  /** Takes one step, and times it where that is needed. */
  step(simulation: Simulation): void {
    const { now, contest } = this;
    if (this.isOnGpu && !contest?.trial) return simulation.step();
    // A route planner takes as long on either.
    simulation.getReady();
    const timed = (steps: number): number => {
      const start = now();
      simulation.step(steps);
      simulation.wait();
      return now() - start;
    };
    if (contest?.trial) {
      simulation.wait();
      const wait = timed(0);
      return contest.trial.meter.note(timed(1), wait);
    }
    this.meter.noteStep(timed(1), simulation.threads);
    const { usual } = this.meter;
    if (!usual || !contest) return;
    this.rates = { step: usual.step / this.size, upload: usual.upload / this.size };
    contest.isMeasured = true;
  }

  noteUpload(seconds: number): void {
    if (!this.isOnGpu) this.meter.noteUpload(seconds);
  }

  /** The GPU cannot run this program. The next one gets its own chance. */
  refuse(simulation: Simulation, reason: string): void {
    this.follow(simulation, this.pin);
    this.contest!.refusal = reason;
    this.retreat(simulation);
  }

  private begin(simulation: Simulation): void {
    const graph = crc32.str(simulation.graph.structure);
    const known = this.log.latestOf(graph);
    const trial = this.isOnGpu ? this.contest?.trial : undefined;
    this.contest?.preparation?.dispose();
    this.contest = { program: simulation.plan.step, graph, hopelessUpTo: this.log.hopelessUpTo(graph), lost: 0, trial };
    // The same structure may have other values now, so what is remembered never makes the flock wait.
    if (known && !this.rates)
      this.rates = {
        step: Math.min(known.cpu / known.size / this.stepsAFrame, CRAWLING_STEP / 2 / this.size),
        upload: 0,
      };
  }

  private prepare(simulation: Simulation, contest: Contest): void {
    const preparation = (contest.preparation ??= new Preparation(this.ahead, contest.program, this.now));
    const stage = preparation.poll();
    if (stage === 'compiled' && this.isWorthAStall(preparation, contest)) preparation.rehearse(simulation);
    if (stage !== 'ready') return;
    simulation.setBackend(this.gpu);
    this.isOnGpu = true;
    // The rehearsal's end is noticed a frame late.
    const stall = Math.max(0, preparation.stall! - (this.isWaiting ? 0 : this.cost));
    contest.trial = { meter: new GpuMeter(), compile: preparation.compile ?? 0, stall };
    this.dropPreparation(contest);
  }

  /** A stall that cannot be hidden is put off until slow frames have lost as much time, so a run of edits meets none. */
  private isWorthAStall({ isAtHand, compile }: Preparation, { lost }: Contest): boolean {
    return isAtHand || this.isWaiting || this.log.expectedStall(compile) < lost + UNSEEN_STALL;
  }

  private judge(simulation: Simulation, contest: Contest): void {
    if (!contest.trial?.meter.hasSome) return;
    const { meter, compile, stall } = contest.trial;
    const costs = { cpu: this.cost, gpu: meter.step * this.stepsAFrame };
    if (!gpuWins(costs) && !meter.hasAll) return;
    contest.trial = undefined;
    if (contest.isMeasured) this.log.add({ ...costs, graph: contest.graph, size: this.size, compile, stall });
    if (gpuWins(costs)) return;
    contest.hopelessUpTo = rematchCost(costs);
    this.retreat(simulation);
  }

  private retreat(simulation: Simulation): void {
    const contest = this.contest!;
    this.dropPreparation(contest);
    contest.trial = undefined;
    if (!this.isOnGpu) return;
    simulation.setBackend(this.cpu);
    this.isOnGpu = false;
    this.meter = new CpuMeter();
  }

  private dropPreparation(contest: Contest): void {
    contest.preparation?.dispose();
    contest.preparation = undefined;
    contest.lost = 0;
  }
}

function sizeOf({ species, fields }: Simulation): number {
  const cells = fields.reduce((sum, { start }) => sum + start.cells.columns * start.cells.rows, 0);
  const agents = species.reduce((sum, { count }) => sum + count, 0);
  return Math.max(1, agents + cells);
}
