import type { GpuAhead, Pending } from '../../backends/gpu/ahead';
import type { Executor } from '../../ir/executor';
import { chooseGrid } from '../../ir/grid';
import type { Program } from '../../ir/plan';
import type { Simulation } from '../../simulation/simulation';
import { ProgramInputs } from '../../simulation/uniforms';

/** Enough for every pass of a large flock's step to be drawn. */
const REHEARSED_AGENTS = 512;
/** In seconds. Longer gaps between polls are a pause or a hidden tab, and no work of the driver's. */
const LONGEST_GAP = { compiling: 0.5, rehearsing: 15 };

/** One program on its way to the GPU: compiled in the background, and then rehearsed with a few agents. */
export class Preparation {
  /** The seconds that the driver compiled in the background, once it is done. */
  compile: number | undefined;
  /** The seconds that the rehearsal took, once it is done. */
  stall: number | undefined;
  /** Whether there is nothing to compile, and so nothing that could stall. */
  readonly isAtHand: boolean;
  private readonly compilation: Pending | undefined;
  private rehearsal: Pending | undefined;
  private executor: Executor | undefined;
  private compiling = 0;
  private since: number;

  constructor(
    private readonly gpu: GpuAhead,
    readonly program: Program,
    private readonly now: () => number,
  ) {
    this.since = now();
    this.isAtHand = gpu.hasCompiled(program);
    this.compilation = this.isAtHand ? undefined : gpu.compile(program);
  }

  /** It never waits. */
  poll(): 'compiling' | 'compiled' | 'rehearsing' | 'ready' {
    const { compilation, rehearsal } = this;
    if (rehearsal) {
      if (!rehearsal.isDone()) return 'rehearsing';
      this.stall ??= Math.min(this.now() - this.since, LONGEST_GAP.rehearsing);
      return 'ready';
    }
    if (!compilation) return 'compiled';
    const now = this.now();
    this.compiling += Math.min(now - this.since, LONGEST_GAP.compiling);
    this.since = now;
    if (!compilation.isDone()) return 'compiling';
    this.compile ??= this.compiling;
    return 'compiled';
  }

  /** Draws with each shader as a step will, since a driver may finish compiling only then. The flock is left alone. */
  rehearse(simulation: Simulation): void {
    const { gpu, program } = this;
    const { size, edges } = simulation.settings.world;
    const { wraps, flat } = program;
    const { cellsPerRadius } = gpu.backend;
    this.since = this.now();
    const executor = (this.executor = gpu.backend.load(program));
    const grids = simulation.species.map((_, index) => {
      const { floats, schema, count: all } = simulation.table(index);
      const count = Math.min(all, REHEARSED_AGENTS);
      executor.write(index, floats.slice(0, count * schema.width));
      if (!program.populations[index]!.searched) return undefined;
      return chooseGrid({ count, radius: undefined, size, wraps, flat, open: edges === 'open', cellsPerRadius });
    });
    const inputs = new ProgramInputs(program);
    inputs.bind(simulation.sources());
    executor.writeFields(simulation.allCells());
    executor.setTables(inputs.tables);
    const repeats = program.fields.map(() => 1);
    executor.step(inputs.words, grids, repeats);
    const schemas = simulation.species.map(({ plan }) => plan.schema);
    schemas.forEach((schema, index) => gpu.capture(executor.instances(index, schema)));
    executor.pollNonFinite(schemas);
    this.rehearsal = gpu.fence();
  }

  /** The executor that was rehearsed, which is then the caller's. */
  take(): Executor | undefined {
    const { executor } = this;
    this.executor = undefined;
    return executor;
  }

  dispose(): void {
    this.take()?.dispose();
    this.compilation?.dispose();
    this.rehearsal?.dispose();
  }
}
