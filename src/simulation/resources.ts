import type { Compiled } from '../compiler/compile';
import { fail } from '../document/problems';
import type { Json, Triple } from '../document/types';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import type { Backend } from '../ir/executor';
import type { JobPlan, Program, Template } from '../ir/plan';
import type { Field } from '../ir/scene';
import type { JobResult } from '../sdk/resources';
import { Mapper } from './mapper';
import type { BuiltinValues, ProgramSources } from './uniforms';

interface JobRecord {
  readonly input: unknown;
  readonly result: JobResult;
}

/** What outlives one set of values: loaded programs, and the results of jobs whose inputs may not have changed. */
export class ResourceCache {
  readonly results = new Map<string, JobRecord>();
  private mappers = new Map<Program, Mapper>();
  private readonly fingerprints = new WeakMap<Program, string>();

  constructor(private readonly backend: Backend) {}

  mapper(program: Program, backend = this.backend): Mapper {
    if (!this.mappers.has(program)) this.mappers.set(program, new Mapper(program, backend));
    return this.mappers.get(program)!;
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

/** A plan bound to one set of values. Jobs run when first asked for, and only if their input has changed. */
export class Resources implements ProgramSources {
  private readonly constants: Float32Array;
  private readonly jobs: ReadonlyMap<string, JobPlan>;
  private readonly current = new Map<string, JobResult>();

  constructor(
    private readonly compiled: Compiled,
    private readonly literals: ReadonlyMap<string, Json>,
    readonly builtins: BuiltinValues,
    private readonly cache: ResourceCache,
  ) {
    this.jobs = new Map(compiled.plan.jobs.map((job) => [job.key, job]));
    const mapper = cache.mapper(compiled.plan.constants, interpreterBackend);
    this.constants = mapper.run(new Float32Array(mapper.width), this);
  }

  literal(key: string): Json {
    return this.literals.get(key)!;
  }

  table(jobKey: string): Float32Array {
    return this.result(jobKey).table ?? NO_ROWS;
  }

  resolve(template: Template): unknown {
    switch (template.kind) {
      case 'plain':
        return template.value;
      case 'literal':
        return this.literal(template.key);
      case 'job':
        return this.result(template.key);
      case 'list':
        return template.items.map((item) => this.resolve(item));
      case 'record':
        return Object.fromEntries(Object.entries(template.fields).map(([name, field]) => [name, this.resolve(field)]));
      case 'constant': {
        const at = (lane: number): number => finite(this.constants[template.column + lane]!);
        return template.type === 'vec3' ? [at(0), at(1), at(2)] : template.type === 'bool' ? at(0) !== 0 : at(0);
      }
    }
  }

  map(program: Program, rows: Float32Array): Float32Array {
    return this.cache.mapper(program).run(rows, this);
  }

  ground(): Field | undefined {
    const { terrain } = this.compiled.plan;
    return terrain === undefined ? undefined : (this.result(terrain) as Field);
  }

  /** Works the ground out afresh at some rows of a grid that runs edge to edge. */
  sampleGround(resolution: number, firstRow: number, rowCount: number): Float32Array {
    const job = this.jobs.get(this.compiled.plan.terrain ?? '');
    if (job?.kind !== 'field') fail('format', 'The graph has no Terrain node.');
    return this.sample(job.program, resolution, firstRow, rowCount);
  }

  private sample(program: Program, resolution: number, firstRow: number, rowCount: number): Float32Array {
    const size = this.builtins.worldSize as Triple;
    const rows = new Float32Array(resolution * rowCount * 4);
    const along = (index: number, axis: 0 | 2): number => (index / (resolution - 1) - 0.5) * size[axis];
    for (let index = 0; index < resolution * rowCount; index++) {
      rows[index * 4] = along(index % resolution, 0);
      rows[index * 4 + 2] = along(firstRow + Math.floor(index / resolution), 2);
    }
    this.map(program, rows);
    for (let index = 0; index < rows.length; index++) rows[index] = finite(rows[index]!);
    return rows;
  }

  private result(key: string): JobResult {
    let result = this.current.get(key);
    if (!result) this.current.set(key, (result = this.refresh(this.jobs.get(key)!)));
    return result;
  }

  private refresh(job: JobPlan): JobResult {
    const given = this.resolve(job.input);
    const input = job.kind === 'field' ? [given, ...this.readByProgram(job.program)] : given;
    const before = this.cache.results.get(job.key);
    if (before && isSame(before.input, input)) return before.result;
    const result =
      job.kind === 'field'
        ? this.bake(job.program, given as Field)
        : this.compiled.scripts.get(job.name)!.run(given as never);
    this.cache.results.set(job.key, { input, result });
    return result;
  }

  private readByProgram(program: Program): unknown[] {
    const { inputs } = this.cache.mapper(program);
    inputs.bind(this);
    return [this.cache.fingerprint(program), [...inputs.words], [...inputs.tables]];
  }

  private bake(program: Program, wanted: Omit<Field, 'table'>): Field {
    const resolution = Math.min(Math.max(Math.round(wanted.resolution), 2), 2049);
    return { resolution, size: wanted.size, table: this.sample(program, resolution, 0, resolution) };
  }
}

const NO_ROWS = new Float32Array(0);

function finite(value: number): number {
  return Number.isFinite(value) ? value : 0;
}

/** Compares plain data by content, and tables by identity, since an unchanged job returns the same one. */
function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || ArrayBuffer.isView(a)) return false;
  const [first, second] = [Object.values(a), Object.values(b)];
  return first.length === second.length && first.every((item, index) => isSame(item, second[index]));
}
