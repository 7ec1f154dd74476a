import type { Compiled } from '../compiler/compile';
import { fail, warning, type Problem } from '../document/problems';
import type { Json, Triple } from '../document/types';
import { widthOf } from '../ir/columns';
import type { JobPlan, Program, Template } from '../ir/plan';
import { DRAFT_RESOLUTION, type Field } from '../ir/scene';
import type { JobResult, Work } from '../sdk/resources';
import { bakeField, LARGEST_UNDRAFTED, resolutionOf, sampleRows } from './field';
import type { JobRecord, LiveState, ResourceCache } from './resource-cache';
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
}

/** A plan bound to one set of values. Jobs run when first asked for, and only if their input has changed. */
export class Resources implements ProgramSources {
  /** Whether some ground is coarser than the graph asks. */
  isDraft = false;
  /** Tables that stand in for some jobs' own while agents are spawned, such as a field as it is by now. */
  presentTable: ((jobKey: string) => Float32Array | undefined) | undefined;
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
    const mapper = cache.interpreter(compiled.plan.constants);
    this.constants = mapper.run(new Float32Array(mapper.width), this, compiled.plan.constants);
  }

  /** With other values or other states of the live jobs. The jobs that read none of those keep their results. */
  with(changes: JobOptions): Resources {
    const next = new Resources(this.compiled, this.literals, this.builtins, this.cache, {
      ...this.options,
      ...changes,
    });
    next.inherited = this.current;
    const isKept = (template: Template): boolean => {
      if (template.kind === 'literal') return next.literal(template.key) === this.literal(template.key);
      if (template.kind === 'job') return next.current.has(template.key);
      if (template.kind !== 'constant') return partsOf(template).every(isKept);
      const lanes = next.constants.subarray(template.column, template.column + widthOf(template.type));
      return lanes.every((value, lane) => Object.is(value, this.constants[template.column + lane]));
    };
    for (const job of this.compiled.plan.jobs) {
      const record = this.current.get(job.key);
      if (record && record.live === next.options.live?.get(job.key) && readBy(job).every(isKept))
        next.keep(job.key, record);
    }
    return next;
  }

  /** Runs every job that stepping, spawning or the scene will ask for. */
  *prepare(): Work<void> {
    const { step, species, fields, scenery, terrain } = this.compiled.plan;
    yield* this.ensure([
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
    const job = this.jobs.get(this.compiled.plan.land ?? '');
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
      yield* this.ensure(readBy(job).flatMap(jobsIn));
      this.keep(key, yield* this.refresh(job));
    }
  }

  private keep(key: string, record: JobRecord): void {
    this.current.set(key, record);
    this.isDraft ||= record.isDraft;
  }

  private *refresh(job: JobPlan): Work<JobRecord> {
    const { draft = false } = this.options;
    const live = this.options.live?.get(job.key);
    const given = this.resolve(job.input);
    const { program } = job;
    const input = program ? [given, ...this.readByProgram(program)] : given;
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
      const handed = program
        ? { ...(given as object), map: (rows: Float32Array) => this.map(program, rows, 0, false) }
        : given;
      const made = this.compiled.scripts.get(job.key)!.run(handed as never, live?.census, live?.before);
      result = 'next' in made && Symbol.iterator in made ? yield* made : made;
    }
    const record = { input, live, result, isDraft };
    RESULTS.add(result);
    this.cache.results.set(job.key, record);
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

/** A job's input, and the parameters and tables of its program. */
function readBy(job: JobPlan): Template[] {
  const sources = job.program?.uniforms.map(({ source }) => source) ?? [];
  const read = sources.flatMap(({ kind, key }): Template[] =>
    kind === 'parameter' ? [{ kind: 'literal', key }] : kind.startsWith('table') ? [{ kind: 'job', key }] : [],
  );
  return [job.input, ...read];
}

function partsOf(template: Template): readonly Template[] {
  return template.kind === 'list' ? template.items : template.kind === 'record' ? Object.values(template.fields) : [];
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
