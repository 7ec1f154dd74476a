import type { Compiled } from '../compiler/compile';
import { fail, type Problem } from '../document/problems';
import type { Json, Triple } from '../document/types';
import { interpreterBackend } from '../backends/interpreter/interpreter';
import type { Backend } from '../ir/executor';
import type { JobPlan, Program, Template } from '../ir/plan';
import { DRAFT_RESOLUTION, type Field, type Solid } from '../ir/scene';
import { HOST_SOLIDS, type JobResult, type Work } from '../sdk/resources';
import type { LiveState } from './census';
import { bakeField, LARGEST_UNDRAFTED, resolutionOf, sampleRows } from './field';
import { Mapper } from './mapper';
import type { BuiltinValues, ProgramSources } from './uniforms';
import { finish } from './work';

interface JobRecord {
  readonly input: unknown;
  readonly live: LiveState | undefined;
  readonly result: JobResult;
  readonly isDraft: boolean;
}

export interface JobOptions {
  /** Bakes changed ground coarsely, to show a drag at once. */
  readonly draft?: boolean;
  readonly live?: ReadonlyMap<string, LiveState>;
  readonly hostSolids?: readonly Solid[];
}

/** Each holds a WebAssembly memory, of which a browser gives out only so many, and each species needs two. */
const MOST_MAPPERS = 24;
const FEW_FLOATS = 4096;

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

/** A plan bound to one set of values. Jobs run when first asked for, and only if their input has changed. */
export class Resources implements ProgramSources {
  /** Whether some ground is coarser than the graph asks. */
  isDraft = false;
  private readonly constants: Float32Array;
  private readonly jobs: ReadonlyMap<string, JobPlan>;
  private readonly current = new Map<string, JobRecord>();
  /** From the resources that these follow, since an edit in progress may have replaced them in the cache. */
  private inherited = new Map<string, JobRecord>();

  constructor(
    private readonly compiled: Compiled,
    private readonly literals: ReadonlyMap<string, Json>,
    readonly builtins: BuiltinValues,
    private readonly cache: ResourceCache,
    readonly options: JobOptions = {},
  ) {
    this.jobs = new Map(compiled.plan.jobs.map((job) => [job.key, job]));
    const mapper = cache.mapper(compiled.plan.constants, interpreterBackend);
    this.constants = mapper.run(new Float32Array(mapper.width), this);
  }

  /** The same values, with other states of the live jobs. */
  withLive(live: ReadonlyMap<string, LiveState>): Resources {
    const next = new Resources(this.compiled, this.literals, this.builtins, this.cache, { ...this.options, live });
    next.inherited = this.current;
    return next;
  }

  /** Runs every job that stepping, spawning or the scene will ask for. */
  *prepare(): Work<void> {
    const { step, species, scenery, terrain } = this.compiled.plan;
    yield* this.ensure([
      ...(terrain === undefined ? [] : [terrain]),
      ...tablesOf(step),
      ...species.flatMap((each) => [
        ...tablesOf(each.spawn),
        ...tablesOf(each.initialise),
        ...jobsIn(each.settings),
        ...each.liveJobs,
      ]),
      ...scenery.flatMap(({ item }) => jobsIn(item)),
    ]);
  }

  /** Those of the jobs that have run. */
  warnings(): Problem[] {
    return [...this.current].flatMap(([key, { result }]): Problem[] => {
      const { path } = this.compiled.plan.origins[this.jobs.get(key)!.origin]!;
      return result.warning === undefined ? [] : [{ severity: 'warning', code: 'job', message: result.warning, path }];
    });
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
        return template.key === HOST_SOLIDS.key ? (this.options.hostSolids ?? []) : this.literal(template.key);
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
    // The bits are the same. With more programs than stay loaded, a module for a few rows would not pay for itself.
    const isBrief = this.compiled.plan.species.length * 2 > MOST_MAPPERS && rows.length <= FEW_FLOATS;
    return this.cache.mapper(program, isBrief ? interpreterBackend : undefined).run(rows, this);
  }

  ground(): Field | undefined {
    const { terrain } = this.compiled.plan;
    return terrain === undefined ? undefined : (this.result(terrain) as Field);
  }

  /** Works the ground out afresh at some rows of a grid that runs edge to edge. */
  sampleGround(resolution: number, firstRow: number, rowCount: number): Float32Array {
    const job = this.jobs.get(this.compiled.plan.terrain ?? '');
    if (job?.kind !== 'field') fail('format', 'The graph has no Terrain node.');
    const grid = { resolution, size: this.builtins.worldSize as Triple };
    return sampleRows((rows) => this.map(job.program, rows), grid, firstRow, rowCount);
  }

  result(key: string): JobResult {
    if (!this.current.has(key)) finish(this.ensure([key]));
    return this.current.get(key)!.result;
  }

  private *ensure(keys: readonly string[]): Work<void> {
    for (const key of keys) {
      if (this.current.has(key)) continue;
      const job = this.jobs.get(key)!;
      yield* this.ensure([...jobsIn(job.input), ...(job.kind === 'field' ? tablesOf(job.program) : [])]);
      const record = yield* this.refresh(job);
      this.current.set(key, record);
      this.isDraft ||= record.isDraft;
    }
  }

  private *refresh(job: JobPlan): Work<JobRecord> {
    const { draft = false } = this.options;
    const live = this.options.live?.get(job.key);
    const given = this.resolve(job.input);
    const input = job.kind === 'field' ? [given, ...this.readByProgram(job.program)] : given;
    for (const before of [this.inherited.get(job.key), this.cache.results.get(job.key)])
      if (before && before.live === live && (draft || !before.isDraft) && isSame(before.input, input)) return before;
    let result: JobResult;
    let isDraft = false;
    if (job.kind === 'field') {
      const wanted = resolutionOf((given as Field).resolution);
      isDraft = draft && wanted > LARGEST_UNDRAFTED;
      const grid = { resolution: isDraft ? DRAFT_RESOLUTION : wanted, size: (given as Field).size };
      result = yield* bakeField((rows) => this.map(job.program, rows), grid);
    } else {
      const made = this.compiled.scripts.get(job.key)!.run(given as never, live?.census, live?.before);
      result = 'next' in made && Symbol.iterator in made ? yield* made : made;
    }
    const record = { input, live, result, isDraft };
    RESULTS.add(result);
    this.cache.results.set(job.key, record);
    yield;
    return record;
  }

  private readByProgram(program: Program): unknown[] {
    const { inputs } = this.cache.mapper(program);
    inputs.bind(this);
    return [this.cache.fingerprint(program), [...inputs.words], tablesOf(program).map((key) => this.table(key))];
  }
}

function tablesOf({ uniforms }: Program): string[] {
  return uniforms.flatMap(({ source }) => (source.kind.startsWith('table') ? [source.key] : []));
}

function jobsIn(template: Template): string[] {
  if (template.kind === 'list') return template.items.flatMap(jobsIn);
  if (template.kind === 'record') return Object.values(template.fields).flatMap(jobsIn);
  return template.kind === 'job' ? [template.key] : [];
}

const RESULTS = new WeakSet<object>();
const NO_ROWS = new Float32Array(0);

function finite(value: number): number {
  return Number.isFinite(value) ? value : 0;
}

/** Compares plain data by content, and tables and jobs' results by identity, since an unchanged job returns the same one. */
function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || ArrayBuffer.isView(a) || RESULTS.has(a))
    return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  return isSame(Object.entries(a), Object.entries(b));
}
