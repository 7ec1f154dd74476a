import { GpuError } from '../backends/gpu/device';
import { fieldListings, passShaders } from '../backends/gpu/glsl';
import { gpuBackend } from '../backends/gpu/gpu';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import { GraphError, messageOf, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Backend } from '../ir/executor';
import type { Work } from '../sdk/resources';
import { cpuBackend } from '../simulation/cpu';
import { Simulation } from '../simulation/simulation';
import type { BackendChoice } from '../simulation/status';
import { threadsFor, threadsUpTo } from '../threads/cores';
import type { DrawnSpecies } from '../viewport/types';
import type { Graphics } from './graphics';
import type { UpdateReply } from './protocol';
import { drawnWalker } from './walker-view';

/** After this many lost contexts, the simulation itself is the likely cause. */
const MOST_CONTEXTS_LOST = 2;
/** A driver can take many seconds over longer shaders, at each rewiring, and nothing is drawn meanwhile. */
const MOST_LINES_UNASKED = 2000;

/** Keeps a simulation on the best back end that will run it. */
export class BackendSelector {
  simulation: Simulation | undefined;
  backend!: Backend;
  reason = '';
  private readonly cpu = cpuBackend(threadsUpTo(threadsFor(navigator.hardwareConcurrency)));
  private gpu: Backend | undefined;
  private cautiousGpu: Backend | undefined;
  private wasRefused = false;

  constructor(
    private readonly graphics: Graphics | undefined,
    public choice: BackendChoice,
    contextsLost: number,
  ) {
    if (graphics && contextsLost > MOST_CONTEXTS_LOST) this.useCpu('the graphics context keeps being lost');
    else this.choose(choice);
  }

  /** Moves the flock to another back end, or to the CPU with the reason why not. */
  choose(choice: BackendChoice): void {
    const { graphics } = this;
    this.choice = choice;
    this.wasRefused = false;
    if (choice === 'interpreter') this.use(interpreterBackend, 'chosen by hand');
    else if (choice === 'cpu') this.useCpu('chosen by hand');
    else if (!graphics) this.useCpu('this browser has no WebGL2 in workers');
    else {
      try {
        this.gpu ??= gpuBackend(graphics.gl, graphics.isSoftware);
        if (choice === 'gpu') this.use(this.gpu, 'chosen by hand');
        else if (graphics.isSoftware) this.useCpu('WebGL runs in software here, so the CPU is faster');
        else this.use((this.cautiousGpu ??= refusingLongShaders(this.gpu)), 'WebGL2 runs on a graphics card');
      } catch (error) {
        this.fallBack(error);
      }
    }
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
    if (this.simulation && mode !== 'fresh')
      return yield* this.simulation.updating(document, { draft: mode === 'draft' });
    const next = yield* Simulation.opening(document, { backend: this.backend });
    this.simulation?.dispose();
    this.simulation = next;
    // The GPU may well run this graph, though it refused the last.
    if (this.wasRefused) this.choose(this.choice);
    return { accepted: true, problems: next.problems };
  }

  private fallBack(error: unknown): void {
    if (!(error instanceof GpuError)) throw error;
    this.useCpu(error.message);
    this.wasRefused = true;
  }

  private useCpu(reason: string): void {
    this.use(this.cpu, reason);
  }

  private use(backend: Backend, reason: string): void {
    if (backend !== this.backend) this.simulation?.setBackend(backend);
    this.backend = backend;
    this.reason = reason;
  }
}

function refusingLongShaders(gpu: Backend): Backend {
  return {
    ...gpu,
    load(program) {
      const shaders = [...program.passes.flatMap((pass) => passShaders(program, pass)), ...fieldListings(program)];
      if (shaders.reduce((lines, { source }) => lines + source.split('\n').length, 0) > MOST_LINES_UNASKED)
        throw new GpuError("this graph's shaders would be slow to compile");
      return gpu.load(program);
    },
  };
}

export function problemOf(error: unknown): Problem {
  return { severity: 'error', code: 'limit', message: `This machine cannot run the graph: ${messageOf(error)}` };
}
