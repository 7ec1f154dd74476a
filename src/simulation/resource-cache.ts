import type { Compiled } from '../compiler/compile';
import type { Backend } from '../ir/executor';
import type { Program } from '../ir/plan';
import type { Census, JobResult } from '../sdk/resources';
import { Mapper } from './mapper';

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

/** Each holds a WebAssembly memory, of which a browser gives out only so many, and each species needs two. */
export const MOST_MAPPERS = 24;

/** What outlives one set of values: loaded programs, and the results of jobs whose inputs may not have changed. */
export class ResourceCache {
  readonly results = new Map<string, JobRecord>();
  private mappers = new Map<Program, Mapper>();
  private readonly fingerprints = new WeakMap<Program, string>();

  constructor(private readonly backend: Backend) {}

  mapper(program: Program, backend = this.backend): Mapper {
    const mapper = this.mappers.get(program) ?? new Mapper(program, backend);
    this.mappers.delete(program);
    this.mappers.set(program, mapper);
    if (this.mappers.size > MOST_MAPPERS) {
      const [oldest, unused] = this.mappers.entries().next().value!;
      unused.dispose();
      this.mappers.delete(oldest);
    }
    return mapper;
  }

  /** Equal for two programs that do the same, so that rewiring the birds does not bake the ground again. */
  fingerprint(program: Program): string {
    if (!this.fingerprints.has(program)) {
      const { setup, body } = program.passes[0]!.kernel;
      this.fingerprints.set(program, JSON.stringify([setup, body]));
    }
    return this.fingerprints.get(program)!;
  }

  /** Lets go of what only earlier plans used. */
  keepOnly({ plan }: Compiled): void {
    const jobs = new Set(plan.jobs.map((job) => job.key));
    for (const key of this.results.keys()) if (!jobs.has(key)) this.results.delete(key);
    this.dispose();
  }

  dispose(): void {
    for (const mapper of this.mappers.values()) mapper.dispose();
    this.mappers = new Map();
  }
}
