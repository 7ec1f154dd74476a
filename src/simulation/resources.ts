import type { Compiled } from '../compiler/compile';
import { fail, GraphError, warning, type Problem } from '../document/problems';
import type { Json, Triple } from '../document/types';
import type { JobPlan, Plan, Program, Template } from '../ir/plan';
import { DRAFT_RESOLUTION, type Field } from '../ir/scene';
import { postOrder } from '../ir/walk';
import type { Census, Demand, JobResult, LiveJobDefinition, Work } from '../sdk/resources';
import { Budget } from './budget';
import { bakeField, fieldDemand, LARGEST_UNDRAFTED, resolutionOf, sampleRows } from './field';
import { partsOf, readBy, readersOf, type Affected, type ConstantsPart } from './readers';
import type { JobRecord, LiveState, ResourceCache } from './resource-cache';
import type { Table } from './table-layout';
import type { BuiltinValues, ProgramSources } from './uniforms';
import { finish } from './work';

/** By `literalKey`, or by the key of a `HostValue`. */
export type SlotValues = ReadonlyMap<string, Json>;

export interface JobOptions {
  /** Bakes changed ground coarsely, to show a drag at once. */
  readonly draft?: boolean;
  readonly live?: ReadonlyMap<string, LiveState>;
  /** These stand in for the document's own. */
  readonly values?: SlotValues;
  /** Whether jobs keep up with changes as their definitions say, instead of running again. */
  readonly isPaced?: boolean;
}

/** Results for jobs to `repair`, by their keys, in place of their last. */
export type GivenResults = ReadonlyMap<string, JobResult>;

const NO_RESULTS: GivenResults = new Map();

/** A plan bound to one set of values. Jobs run when first asked for, and only if their input has changed. */
export class Resources implements ProgramSources {
  /** Whether some ground is coarser than the graph asks. */
  isDraft = false;
  /** Tables that stand in for some jobs' own while agents are spawned, such as a field as it is by now. */
  presentTable: ((jobKey: string) => Float32Array | undefined) | undefined;
  /** For the jobs that have yet to run. */
  given = NO_RESULTS;
  /** Of all species together, for the demands of jobs. */
  agents = 0;
  private readonly index: JobIndex;
  /** Parts of the constants that are worked out when next read, since often only the scene would read them. */
  private stale: readonly ConstantsPart[] = [];
  private current = new Map<string, JobRecord>();
  /** From the resources that these follow, since an edit in progress may have replaced them in the cache. */
  private inherited: ReadonlyMap<string, JobRecord> | undefined;
  /** The lists in the jobs' inputs, such as of obstacles. A change works out only the items that it affects. */
  private lists = new Map<Template, readonly unknown[]>();
  /** Only a document is held to the limits. A run that is under way is never stopped by them. */
  private budget: Budget | undefined;
  private before: { readonly lists: Resources['lists']; readonly changes: readonly Affected[] } | undefined;

  constructor(
    private readonly compiled: Compiled,
    private readonly literals: ReadonlyMap<string, Json>,
    readonly builtins: BuiltinValues,
    private readonly cache: ResourceCache,
    readonly options: JobOptions = {},
    private constants?: Float32Array,
  ) {
    this.index = indexOf(compiled.plan);
    if (!constants && !options.isPaced) this.budget = new Budget(compiled.plan.origins);
    this.constants ??= this.constantsBy(compiled.plan.constants);
  }

  /** With some more values in their slots. The jobs that read none of those keep their results. */
  withValues(values: SlotValues): Resources {
    const readers = readersOf(this.compiled.plan);
    const all = new Map(this.options.values);
    for (const [key, value] of values) all.set(key, value);
    const keys = [...values.keys()];
    const next = this.after({ values: all }, keys);
    const parts = keys.flatMap((key) => readers.constantsOf(key) ?? []);
    if (parts.some((part) => !this.stale.includes(part))) next.stale = [...new Set([...this.stale, ...parts])];
    return next;
  }

  /** With other states of the live jobs. */
  withLive(live: ReadonlyMap<string, LiveState>, given = NO_RESULTS): Resources {
    const changed = this.index.live.filter((key) => this.options.live?.get(key) !== live.get(key));
    const next = this.after({ live }, changed, changed);
    next.given = given;
    return next;
  }

  /** Jobs go on from the given results, or with none from no result that was repaired. */
  withPacing(given: GivenResults | undefined): Resources {
    const next = this.after({ isPaced: given !== undefined }, [], [...this.current.keys()]);
    next.lists = new Map();
    next.inherited = new Map([...this.current].filter(([key]) => !this.definitionOf(key)?.repair));
    next.given = given ?? NO_RESULTS;
    return next;
  }

  /** The same, and from now on jobs keep up. */
  paced(): Resources {
    return this.after({ isPaced: true }, []);
  }

  /** Those of the jobs that `repair` theirs. */
  repairable(): GivenResults {
    return new Map(
      [...this.current].flatMap(([key, { result }]) => (this.definitionOf(key)?.repair ? [[key, result]] : [])),
    );
  }

  isResult(key: string, result: JobResult): boolean {
    return this.current.get(key)?.result === result;
  }

  /** The inputs that a live job takes up only at a census, or nothing if its work cannot be spread over steps. */
  laggingInputs(key: string): object | undefined {
    const definition = this.definitionOf(key);
    if (!definition?.round) return undefined;
    const input = this.inputOf(this.index.jobs.get(key)!) as Record<string, unknown>;
    return Object.fromEntries(definition.lags?.map((name) => [name, input[name]]) ?? []);
  }

  roundOf(key: string, lagging: object, census: Census, before: JobResult): Work<JobResult> {
    const input = { ...(this.inputOf(this.index.jobs.get(key)!) as object), ...lagging };
    return this.definitionOf(key)!.round!(input as never, census, before);
  }

  /** Runs every job that stepping, spawning or the scene will ask for. */
  *prepare(): Work<void> {
    // A whole wave is charged before any of it runs, so that a refusal comes early.
    for (const wave of this.budget ? this.index.waves : []) {
      for (const key of wave) this.charge(this.index.jobs.get(key)!);
      yield* this.ensure(wave);
    }
    this.budget = undefined;
    yield* this.ensure(this.index.needed);
    // They would keep all the results before these alive.
    this.before = undefined;
  }

  /** Those of the jobs that have run, by their keys. */
  warnings(): Map<string, Problem> {
    const warnings = new Map<string, Problem>();
    for (const { key, origin } of this.compiled.plan.jobs) {
      const message = this.current.get(key)?.result.warning;
      const { path } = this.compiled.plan.origins[origin]!;
      if (message !== undefined) warnings.set(key, warning('job', message, { path }));
    }
    return warnings;
  }

  literal(key: string): Json {
    return this.options.values?.get(key) ?? this.literals.get(key)!;
  }

  table(jobKey: string): Table {
    const { pages, table } = this.result(jobKey);
    return pages ?? table ?? NO_ROWS;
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
        const at = (lane: number): number => finite(this.freshConstants()[template.column + lane]!);
        return template.type === 'vec3' ? [at(0), at(1), at(2)] : template.type === 'bool' ? at(0) !== 0 : at(0);
      }
    }
  }

  map(program: Program, rows: Float32Array, step = 0, isForAgents = true): Float32Array {
    const sources: ProgramSources = {
      builtins: { ...this.builtins, step },
      literal: (key) => this.literal(key),
      table: (key) => (isForAgents ? this.presentTable?.(key) : undefined) ?? this.table(key),
    };
    return this.cache.mapper(program, rows.length).run(rows, sources, program);
  }

  ground(): Field | undefined {
    const { terrain } = this.compiled.plan;
    return terrain === undefined ? undefined : (this.result(terrain) as Field);
  }

  /** Works the ground out afresh, without its bridges, at some rows of a grid that runs edge to edge. */
  sampleGround(resolution: number, firstRow: number, rowCount: number): Float32Array {
    const job = this.index.jobs.get(this.compiled.plan.land ?? '');
    if (job?.kind !== 'field') fail('format', 'The graph has no Terrain node.');
    const grid = { resolution, size: this.builtins.worldSize as Triple };
    return sampleRows((rows) => this.map(job.program, rows), grid, firstRow, rowCount);
  }

  result(key: string): JobResult {
    if (!this.current.has(key)) finish(this.ensure([key]));
    return this.current.get(key)!.result;
  }

  /** `changed` has the keys of slots and jobs. Their readers are run again, as the `dropped` jobs are. */
  private after(options: JobOptions, changed: readonly string[], dropped: readonly string[] = []): Resources {
    const { compiled, literals, builtins, cache, constants } = this;
    const next = new Resources(compiled, literals, builtins, cache, { ...this.options, ...options }, constants);
    const changes = changed.map((key) => readersOf(compiled.plan).of(key));
    next.presentTable = this.presentTable;
    next.isDraft = this.isDraft;
    next.stale = this.stale;
    next.current = this.current;
    next.lists = this.lists;
    if (dropped.length === 0 && changes.every(({ jobs }) => jobs.size === 0)) return next;
    next.inherited = this.current;
    next.current = new Map(this.current);
    for (const keys of [dropped, ...changes.map(({ jobs }) => jobs)]) for (const key of keys) next.current.delete(key);
    next.lists = new Map([...this.lists].filter(([list]) => !changes.some(({ templates }) => templates.has(list))));
    next.before = { lists: this.lists, changes };
    return next;
  }

  private freshConstants(): Float32Array {
    if (this.stale.length === 0) return this.constants!;
    const constants = this.constants!.slice();
    for (const { program, columns } of this.stale) {
      const row = this.constantsBy(program);
      for (const column of columns) constants[column] = row[column]!;
    }
    this.stale = [];
    return (this.constants = constants);
  }

  private constantsBy(program: Program): Float32Array {
    const mapper = this.cache.interpreter(program);
    return mapper.run(new Float32Array(mapper.width), this, program);
  }

  private definitionOf(key: string): LiveJobDefinition | undefined {
    return this.compiled.scripts.get(key);
  }

  private inputOf({ input }: JobPlan): unknown {
    if (input.kind !== 'record') return this.resolve(input);
    const valueOf = (field: Template): unknown => (field.kind === 'list' ? this.listOf(field) : this.resolve(field));
    return Object.fromEntries(Object.entries(input.fields).map(([name, field]) => [name, valueOf(field)]));
  }

  private listOf(list: Extract<Template, { kind: 'list' }>): readonly unknown[] {
    if (this.lists.has(list)) return this.lists.get(list)!;
    const items = this.before?.lists.get(list)?.slice();
    const changed = items && this.before!.changes.flatMap(({ itemsOf }) => itemsOf(list));
    for (const at of changed ?? []) items![at] = this.resolve(list.items[at]!);
    this.lists.set(list, items ?? list.items.map((item) => this.resolve(item)));
    return this.lists.get(list)!;
  }

  private *ensure(keys: readonly string[]): Work<void> {
    for (const key of keys) {
      if (this.current.has(key)) continue;
      yield* this.ensure(this.index.reads.get(key)!);
      const job = this.index.jobs.get(key)!;
      this.charge(job);
      const record = yield* this.refresh(job);
      this.budget?.charge(job, { bytes: record.result.table?.byteLength });
      this.keep(key, record);
    }
  }

  private charge(job: JobPlan): void {
    if (this.budget && !this.budget.has(job)) this.budget.charge(job, this.demandOf(job) ?? {});
  }

  private demandOf(job: JobPlan): Demand | undefined {
    if (job.kind === 'field') return fieldDemand(job.program, (this.inputOf(job) as Field).resolution);
    const scene = { agents: this.agents, worldSize: this.builtins.worldSize as Triple };
    return this.definitionOf(job.key)!.demand?.(this.inputOf(job) as never, scene);
  }

  private keep(key: string, record: JobRecord): void {
    this.current.set(key, record);
    this.isDraft ||= record.isDraft;
  }

  private *refresh(job: JobPlan): Work<JobRecord> {
    const { draft = false, isPaced } = this.options;
    const live = this.options.live?.get(job.key);
    const given = this.inputOf(job);
    const { program } = job;
    const input = program ? [given, ...this.readByProgram(program)] : given;
    const definition = isPaced ? this.definitionOf(job.key) : undefined;
    const last = this.inherited?.get(job.key);
    const damaged = definition?.repair && (this.given.get(job.key) ?? last?.result);
    const repaired = damaged && definition.repair!(given as never, damaged);
    if (repaired) {
      RESULTS.add(repaired);
      return { input, live, result: repaired, isDraft: false };
    }
    const lagging = definition?.repair ? undefined : definition?.lags?.map((name) => [name, undefined]);
    const compared = (each: unknown): unknown =>
      lagging ? { ...(each as object), ...Object.fromEntries(lagging) } : each;
    for (const before of [damaged ? undefined : last, this.cache.results.get(job.key)])
      if (
        before &&
        before.live === live &&
        (draft || !before.isDraft) &&
        isSame(compared(before.input), compared(input))
      )
        return before;
    let result: JobResult;
    let isDraft = false;
    if (job.kind === 'field') {
      const wanted = resolutionOf((given as Field).resolution);
      isDraft = draft && wanted > LARGEST_UNDRAFTED;
      const grid = { resolution: isDraft ? DRAFT_RESOLUTION : wanted, size: (given as Field).size };
      result = yield* bakeField((rows) => this.map(job.program, rows), grid);
    } else {
      const handed = program
        ? { ...(given as object), map: (rows: Float32Array) => this.map(program, rows, 0, false) }
        : given;
      try {
        const made = this.compiled.scripts.get(job.key)!.run(handed as never, live?.census, live?.before);
        result = 'next' in made && Symbol.iterator in made ? yield* made : made;
      } catch (error) {
        if (!(error instanceof GraphError)) throw error;
        // A job does not know its node.
        const { path } = this.compiled.plan.origins[job.origin]!;
        throw new GraphError(error.problems.map((problem) => ({ ...problem, path: problem.path ?? path })));
      }
    }
    const record = { input, live, result, isDraft };
    if (!('isPlain' in (this.definitionOf(job.key) ?? {}))) RESULTS.add(result);
    // What a live job makes of a result that lags is not what it would make afresh.
    if (!definition?.round) this.cache.results.set(job.key, record);
    yield;
    return record;
  }

  private readByProgram(program: Program): unknown[] {
    const inputs = this.cache.mapper(program).inputsFor(program);
    inputs.bind(this);
    return [this.cache.fingerprint(program), [...inputs.words], tablesOf(program).map((key) => this.table(key))];
  }
}

function tablesOf({ uniforms }: Program): string[] {
  return uniforms.flatMap(({ source }) => (source.kind.startsWith('table') ? [source.key] : []));
}

interface JobIndex {
  readonly jobs: ReadonlyMap<string, JobPlan>;
  /** The keys of the jobs that each reads. */
  readonly reads: ReadonlyMap<string, readonly string[]>;
  /** By stepping, spawning or the scene. */
  readonly needed: readonly string[];
  /** Those and all that they read, in groups that read only the groups before. */
  readonly waves: readonly (readonly string[])[];
  readonly live: readonly string[];
}

const indices = new WeakMap<Plan, JobIndex>();

function indexOf(plan: Plan): JobIndex {
  if (indices.has(plan)) return indices.get(plan)!;
  const { step, species, fields, scenery, terrain, jobs } = plan;
  const needed = new Set([
    ...(terrain === undefined ? [] : [terrain]),
    ...tablesOf(step),
    ...species.flatMap((each) => [
      ...tablesOf(each.spawn),
      ...tablesOf(each.initialise),
      ...jobsIn(each.settings),
      ...each.liveJobs,
    ]),
    ...fields.flatMap(({ start, settings }) => [start, ...jobsIn(settings)]),
    ...scenery.flatMap(({ item }) => jobsIn(item)),
  ]);
  const reads = new Map(jobs.map((job) => [job.key, [...new Set(readBy(job).flatMap(jobsIn))]]));
  const index = {
    jobs: new Map(jobs.map((job) => [job.key, job])),
    reads,
    needed: [...needed],
    waves: wavesOf([...needed], reads),
    live: [...new Set(species.flatMap(({ liveJobs }) => liveJobs))],
  };
  indices.set(plan, index);
  return index;
}

function wavesOf(needed: readonly string[], reads: JobIndex['reads']): string[][] {
  const waves: string[][] = [];
  const depths = new Map<string, number>();
  const readOf = (key: string): readonly string[] => reads.get(key)!;
  postOrder(needed, readOf, (key) => {
    const depth = readOf(key).reduce((deepest, read) => Math.max(deepest, depths.get(read)! + 1), 0);
    depths.set(key, depth);
    (waves[depth] ??= []).push(key);
  });
  return waves;
}

function jobsIn(template: Template): string[] {
  return template.kind === 'job' ? [template.key] : partsOf(template).flatMap(jobsIn);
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
