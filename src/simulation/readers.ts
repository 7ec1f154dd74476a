import { allStatements, operandsOf, pruneKernel, type Kernel, type Statement } from '../ir/kernel';
import type { JobPlan, Plan, Program, Template } from '../ir/plan';

/** All that reads a slot or a job's result, however indirectly. */
export interface Affected {
  readonly templates: ReadonlySet<Template>;
  /** The places in a list of those of its items that are among them. */
  readonly itemsOf: (list: Template) => readonly number[];
  readonly jobs: ReadonlySet<string>;
  /** Whether a species' or a field's settings, or the time between censuses, are among them. */
  readonly hasSettings: boolean;
}

/** The part of the plan's constants that one slot feeds. */
export interface ConstantsPart {
  readonly program: Program;
  readonly columns: readonly number[];
}

const SETTINGS = Symbol('settings');
/** A template, or else a job by its key. */
type Reader = Template | string | typeof SETTINGS;

const known = new WeakMap<Plan, Readers>();

export function readersOf(plan: Plan): Readers {
  if (!known.has(plan)) known.set(plan, new Readers(plan));
  return known.get(plan)!;
}

/** Says what a change reaches, so that it costs no more in a large graph than in a small one. */
export class Readers {
  /** By a template, a column of the constants, or the key of a slot or a job. */
  private readonly readers = new Map<Reader | number, Reader[]>();
  private readonly affected = new Map<string, Affected>();
  private readonly parts = new Map<string, ConstantsPart | undefined>();

  constructor(private readonly plan: Plan) {
    for (const job of plan.jobs) {
      for (const template of readBy(job)) this.note(template, job.key);
      if (job.kind === 'script') this.note(job.every, SETTINGS);
    }
    for (const { settings, searchRadii } of plan.species)
      for (const template of [settings, searchRadii]) this.note(template, SETTINGS);
    for (const { settings, start } of plan.fields)
      for (const template of [settings, { kind: 'job', key: start } as const]) this.note(template, SETTINGS);
  }

  of(key: string): Affected {
    if (this.affected.has(key)) return this.affected.get(key)!;
    const reached = new Set<Reader | number>([key, ...(this.constantsOf(key)?.columns ?? [])]);
    for (const read of reached) for (const reader of this.readers.get(read) ?? []) reached.add(reader);
    const items = new Map<Template, number[]>();
    const affected: Affected = {
      itemsOf(list) {
        if (!items.has(list))
          items.set(
            list,
            partsOf(list).flatMap((item, at) => (reached.has(item) ? at : [])),
          );
        return items.get(list)!;
      },
      templates: new Set([...reached].filter((each) => typeof each === 'object')),
      jobs: new Set([...reached].filter((each): each is string => typeof each === 'string' && each !== key)),
      hasSettings: reached.has(SETTINGS),
    };
    this.affected.set(key, affected);
    return affected;
  }

  constantsOf(key: string): ConstantsPart | undefined {
    if (!this.parts.has(key)) this.parts.set(key, partOf(this.plan.constants, key));
    return this.parts.get(key);
  }

  private note(template: Template, reader: Reader): void {
    if (template.kind === 'plain') return;
    this.readers.set(template, [reader]);
    for (const part of partsOf(template)) this.note(part, template);
    if (template.kind === 'list' || template.kind === 'record') return;
    const read = template.kind === 'constant' ? template.column : template.key;
    (this.readers.get(read) ?? this.readers.set(read, []).get(read)!).push(template);
  }
}

/** A job's input, and the parameters and tables of its program. */
export function readBy(job: JobPlan): Template[] {
  const sources = job.program?.uniforms.map(({ source }) => source) ?? [];
  const read = sources.flatMap(({ kind, key }): Template[] =>
    kind === 'parameter' ? [{ kind: 'literal', key }] : kind.startsWith('table') ? [{ kind: 'job', key }] : [],
  );
  return [job.input, ...read];
}

export function partsOf(template: Template): readonly Template[] {
  return template.kind === 'list' ? template.items : template.kind === 'record' ? Object.values(template.fields) : [];
}

function partOf(constants: Program, key: string): ConstantsPart | undefined {
  const slot = constants.uniforms.find(({ source }) => source.kind === 'parameter' && source.key === key);
  if (!slot) return undefined;
  const pass = constants.passes[0]!;
  const columns = columnsFedBy(pass.kernel, slot.offset);
  const kernel = pruneKernel(pass.kernel, (column) => columns.has(column));
  const statements = allStatements([...kernel.setup, ...kernel.body]);
  const offsets = new Set(statements.flatMap((statement) => (statement.kind === 'uniform' ? statement.offset : [])));
  const uniforms = constants.uniforms.filter(({ offset }) => offsets.has(offset));
  const lanes = statements.flatMap((statement) => {
    if (statement.kind !== 'write') return [];
    return (kernel.types[statement.value] === 'vec3' ? [0, 1, 2] : [0]).map((lane) => statement.column + lane);
  });
  return { program: { ...constants, passes: [{ ...pass, kernel }], uniforms }, columns: lanes };
}

/** A branch or a loop is taken as a whole. */
function columnsFedBy({ types, setup, body }: Kernel, offset: number): Set<number> {
  const isFed = new Uint8Array(types.length);
  const columns = new Set<number>();
  const reads = (statement: Statement): boolean =>
    statement.kind === 'uniform' ? statement.offset === offset : operandsOf(statement).some((each) => isFed[each]);
  for (const outer of [...setup, ...body]) {
    const statements = 'body' in outer ? allStatements([outer]) : [outer];
    if (!statements.some(reads)) continue;
    for (const statement of statements) {
      if ('target' in statement) isFed[statement.target] = 1;
      else if ('variable' in statement) isFed[statement.variable] = 1;
      else if ('array' in statement) isFed[statement.array] = 1;
      else if (statement.kind === 'write') columns.add(statement.column);
    }
  }
  return columns;
}
