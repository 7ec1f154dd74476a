import { interpreterBackend } from '../backends/interpreter/interpreter';
import type { Compiled } from '../compiler/compile';
import type { Backend } from '../ir/executor';
import { argumentsOf, firstOf, generalised } from '../ir/families';
import type { Kernel } from '../ir/kernel';
import type { Program } from '../ir/plan';
import type { Census, JobResult } from '../sdk/resources';
import type { Mapper } from './mapper';
import { Mappers } from './mappers';

/** What a live job was last run with, besides its input. */
export interface LiveState {
  readonly census: Census;
  readonly before: JobResult;
}

export interface JobRecord {
  readonly input: unknown;
  readonly live: LiveState | undefined;
  readonly result: JobResult;
  readonly isDraft: boolean;
}

/** Each holds a WebAssembly memory, of which a browser gives out only so many. */
const MOST_MAPPERS = 24;
const MOST_INTERPRETERS = 128;
const FEW_FLOATS = 4096;

/** What outlives one set of values: loaded programs, and the results of jobs whose inputs may not have changed. */
export class ResourceCache {
  readonly results = new Map<string, JobRecord>();
  private readonly mappers: Mappers;
  private readonly interpreters = new Mappers(interpreterBackend, MOST_INTERPRETERS);
  private readonly fingerprints = new WeakMap<Program, string>();
  /** Whether the plan starts its agents with more programs than stay loaded. */
  private isCrowded = false;

  constructor(backend: Backend) {
    this.mappers = new Mappers(backend, MOST_MAPPERS);
  }

  /** For a run over so many floats. The bits are the same in the interpreter, where a module would not pay for itself. */
  mapper(program: Program, floats = Infinity): Mapper {
    return (this.isCrowded && floats <= FEW_FLOATS ? this.interpreters : this.mappers).for(program);
  }

  /** For a program that runs over one row. */
  interpreter(program: Program): Mapper {
    return this.interpreters.for(program);
  }

  /** Equal for two programs that do the same, so that rewiring the birds does not bake the ground again. */
  fingerprint(program: Program): string {
    if (!this.fingerprints.has(program)) {
      const indices = new Map<Kernel, number>();
      const passes = program.passes.map(({ buffer, kernel }) => {
        const first = firstOf(kernel);
        if (!indices.has(first)) indices.set(first, indices.size);
        const given = argumentsOf(kernel).map((each) =>
          'offset' in each ? each.offset : 'value' in each && each.value,
        );
        return [buffer, indices.get(first), given];
      });
      const code = [...indices.keys()].map((kernel) => generalised(kernel, 0)).map(({ setup, body }) => [setup, body]);
      this.fingerprints.set(program, JSON.stringify([code, passes]));
    }
    return this.fingerprints.get(program)!;
  }

  /** Lets go of what only earlier plans used. */
  keepOnly({ plan }: Compiled): void {
    const jobs = new Set(plan.jobs.map((job) => job.key));
    for (const key of this.results.keys()) if (!jobs.has(key)) this.results.delete(key);
    const starts = plan.species.flatMap(({ spawn, initialise }) => [spawn, initialise]);
    const kernels = new Set(starts.map(({ passes }) => firstOf(passes[0]!.kernel)));
    this.isCrowded = kernels.size > MOST_MAPPERS * 0.75;
    this.mappers.keepOnly(this.isCrowded ? [] : kernels);
    this.interpreters.keepOnly([]);
  }

  dispose(): void {
    this.mappers.keepOnly([]);
    this.interpreters.keepOnly([]);
  }
}
