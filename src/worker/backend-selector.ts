import { gpuAhead, type GpuAhead } from '../backends/gpu/ahead';
import { GpuError } from '../backends/gpu/device';
import { gpuBackend } from '../backends/gpu/gpu';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import { GraphError, messageOf, NOT_DOWNLOADED, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Backend } from '../ir/executor';
import type { Program } from '../ir/plan';
import type { Work } from '../sdk/resources';
import { cpuBackend } from '../simulation/cpu';
import { Simulation } from '../simulation/simulation';
import type { BackendChoice } from '../simulation/status';
import { threadsFor, threadsUpTo } from '../threads/cores';
import type { DrawnSpecies } from '../viewport/types';
import { Automatic } from './automatic/automatic';
import { TrialLog, type Trial } from './automatic/trials';
import type { Graphics } from './graphics';
import type { UpdateReply } from './protocol';
import { drawnWalker } from './walker-view';

/** What a selector is given in place of its defaults. */
export interface Surroundings {
  readonly cpu?: Backend;
  readonly gpu?: GpuAhead;
  /** In seconds. */
  readonly now?: () => number;
  /** What this machine has measured before, and where to send what it measures now. */
  readonly trials?: readonly Trial[];
  readonly remember?: (trial: Trial) => void;
  /** Whether another run is being compared with this one. */
  readonly isCompared?: () => boolean;
}

/** Keeps a simulation on the best back end that will run it. */
export class BackendSelector {
  simulation: Simulation | undefined;
  private readonly cpu: Backend;
  private readonly now: () => number;
  private readonly log: TrialLog;
  private gpu: GpuAhead | undefined;
  /** Where a document starts, and unless `automatic` moves it, stays. */
  private home!: { readonly backend: Backend; readonly reason: string };
  private automatic: Automatic | undefined;
  private wasRefused = false;
  private isHeld = false;

  constructor(
    private readonly graphics: Graphics | undefined,
    public choice: BackendChoice,
    private readonly contextsLost: number,
    private readonly surroundings: Surroundings = {},
  ) {
    const { cpu, gpu, now, trials = [], remember = (): void => {} } = surroundings;
    this.cpu = cpu ?? cpuBackend(threadsUpTo(threadsFor(globalThis.navigator?.hardwareConcurrency ?? 1)));
    this.gpu = gpu;
    this.now = now ?? ((): number => performance.now() / 1000);
    this.log = new TrialLog(graphics?.renderer ?? '', trials, remember);
    // A driver that is reset a few times takes WebGL from the page, or the whole machine down, so there is no second try.
    const wantsGpu = choice !== 'cpu' && choice !== 'interpreter';
    if (contextsLost > 0 && wantsGpu) this.useCpu('the graphics context was lost');
    else this.choose(choice);
  }

  get backend(): Backend {
    return this.simulation?.backend ?? this.home.backend;
  }

  get reason(): string {
    return (this.automatic ?? this.home).reason;
  }

  /** Whether the flock is too large to step until the GPU is ready. */
  get isWaiting(): boolean {
    return this.automatic?.isWaiting ?? false;
  }

  /** Whether the flock may yet move by itself. */
  get isUndecided(): boolean {
    return this.automatic?.isUndecided ?? false;
  }

  /** Moves the flock to another back end, or to the CPU with the reason why not. */
  choose(choice: BackendChoice): void {
    const { graphics } = this;
    if (choice === 'auto' && this.automatic) return;
    this.choice = choice;
    this.wasRefused = false;
    this.automatic?.forget();
    this.automatic = undefined;
    if (choice === 'interpreter') this.use(interpreterBackend, 'chosen by hand');
    else if (choice === 'cpu') this.useCpu('chosen by hand');
    else if (this.isHeld) this.useCpu('a lesson runs where it is checked');
    else if (!graphics) this.useCpu('this browser has no WebGL2 in workers');
    else {
      try {
        const gpu = (this.gpu ??= gpuAhead(gpuBackend(graphics.gl, graphics.isSoftware)));
        if (choice === 'gpu') this.use(gpu.backend, 'chosen by hand');
        else if (graphics.isSoftware) this.useCpu('WebGL runs in software here, so the CPU is faster');
        else {
          this.useCpu('');
          this.automatic = new Automatic(this.cpu, gpu, this.log, this.now);
          this.follow();
        }
      } catch (error) {
        this.fallBack(error);
      }
    }
  }

  /** Keeps the flock off the GPU for a while, even if that was chosen by hand. */
  holdToCpu(isHeld: boolean): void {
    if (isHeld === this.isHeld) return;
    this.isHeld = isHeld;
    this.automatic?.forget();
    this.automatic = undefined;
    // A GPU that was given up on is not tried again unasked.
    if (this.contextsLost === 0 || this.backend.queuesSteps) this.choose(this.choice);
  }

  /** A document that is refused leaves the last good one running. */
  *take(document: GraphDocument, mode: 'fresh' | 'draft' | 'exact'): Work<UpdateReply> {
    try {
      try {
        return yield* this.adopt(document, mode);
      } catch (error) {
        this.fallBack(error);
        return yield* this.adopt(document, mode);
      }
    } catch (error) {
      return { accepted: false, problems: error instanceof GraphError ? error.problems : [problemOf(error)] };
    }
  }

  /** Call it before the steps of each frame. The flock may move to another back end. */
  beginFrame(): void {
    this.follow();
    if (this.simulation) this.automatic?.advance(this.simulation);
  }

  step(): void {
    const { simulation } = this;
    if (!simulation) return;
    this.follow();
    this.guarded(() => (this.automatic ? this.automatic.step(simulation) : simulation.step()));
  }

  /** Does the work of handing the agents to the renderer, which counts towards the back end's cost. */
  upload(work: () => void): void {
    const start = this.now();
    this.guarded(work);
    this.automatic?.noteUpload(this.now() - start);
  }

  /** Does some work, and does it again on the CPU if the GPU cannot. */
  guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.fallBack(error);
      return work();
    }
  }

  /** With the player, if it is on foot. */
  drawnSpecies(walker = this.simulation?.controls.walker): DrawnSpecies[] {
    const { simulation } = this;
    const species = simulation?.species.map(({ look }, index) => ({ look, instances: simulation.instances(index) }));
    return [...(species ?? []), ...(walker ? [drawnWalker(walker)] : [])];
  }

  private *adopt(document: GraphDocument, mode: 'fresh' | 'draft' | 'exact'): Work<UpdateReply> {
    if (this.simulation && mode !== 'fresh') {
      const backendFor = (program: Program): Backend => this.automatic?.backendFor(program) ?? this.backend;
      const result = yield* this.simulation.updating(document, { draft: mode === 'draft', backendFor });
      this.follow();
      return result;
    }
    const next = yield* Simulation.opening(document, { backend: this.home.backend });
    this.automatic?.forget();
    this.simulation?.dispose();
    this.simulation = next;
    this.follow();
    // The GPU may well run this graph, though it refused the last.
    if (this.wasRefused) this.choose(this.choice);
    return { accepted: true, problems: next.problems };
  }

  private follow(): void {
    const { simulation, automatic } = this;
    if (!simulation || !automatic) return;
    // The GPU rounds in its own way, and in a flock a small difference soon grows large.
    if (simulation.document.lesson !== undefined) automatic.follow(simulation, 'a lesson runs where it is checked');
    else if (this.surroundings.isCompared?.()) automatic.follow(simulation, 'so that the two runs compare exactly');
    else automatic.follow(simulation, undefined);
  }

  private fallBack(error: unknown): void {
    if (!(error instanceof GpuError)) throw error;
    if (this.automatic && this.simulation) return this.automatic.refuse(this.simulation, error.message);
    this.useCpu(error.message);
    this.wasRefused = true;
  }

  private useCpu(reason: string): void {
    this.use(this.cpu, reason);
  }

  private use(backend: Backend, reason: string): void {
    if (backend !== this.simulation?.backend) this.simulation?.setBackend(backend);
    this.home = { backend, reason };
  }
}

export function problemOf(error: unknown): Problem {
  if (messageOf(error) === NOT_DOWNLOADED) return { severity: 'error', code: 'format', message: NOT_DOWNLOADED };
  return { severity: 'error', code: 'limit', message: `This machine cannot run the graph: ${messageOf(error)}` };
}
