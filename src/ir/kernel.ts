import type { Operation, ValueType } from './operations';
import type { Accumulation } from './plan';

/** An index into a kernel's registers. Each is written by one statement, unless it is a variable or an array. */
export type Register = number;

export type Statement =
  | { readonly kind: 'constant'; readonly target: Register; readonly value: number }
  | {
      readonly kind: 'operation';
      readonly target: Register;
      readonly operation: Operation;
      readonly args: readonly Register[];
    }
  | { readonly kind: 'uniform'; readonly target: Register; readonly offset: number }
  /** Reads a lane of a row of the program's tables, or the first three lanes into a vector. */
  | { readonly kind: 'table'; readonly target: Register; readonly row: Register; readonly lane: number }
  /** Buffer 0 is the state of the step before, and buffer n is what stage n published. */
  | {
      readonly kind: 'read';
      readonly target: Register;
      readonly of: 'self' | 'neighbour';
      readonly buffer: number;
      readonly column: number;
    }
  | { readonly kind: 'offset'; readonly target: Register; readonly lane: number }
  | { readonly kind: 'distanceSquared'; readonly target: Register }
  | { readonly kind: 'variable'; readonly target: Register; readonly value: Register }
  | { readonly kind: 'set'; readonly variable: Register; readonly value: Register }
  | {
      readonly kind: 'accumulate';
      readonly variable: Register;
      readonly how: Accumulation;
      readonly value: Register;
      readonly when: Register;
    }
  | { readonly kind: 'array'; readonly target: Register; readonly length: number }
  | { readonly kind: 'arrayGet'; readonly target: Register; readonly array: Register; readonly index: Register }
  | { readonly kind: 'arraySet'; readonly array: Register; readonly index: Register; readonly value: Register }
  | { readonly kind: 'if'; readonly condition: Register; readonly body: readonly Statement[] }
  | { readonly kind: 'loop'; readonly target: Register; readonly count: Register; readonly body: readonly Statement[] }
  | { readonly kind: 'break'; readonly condition: Register }
  /** Runs its body for every other agent of a population that is nearer than the radius. */
  | {
      readonly kind: 'neighbours';
      readonly population: number;
      readonly radius: Register;
      readonly body: readonly Statement[];
    }
  | { readonly kind: 'write'; readonly column: number; readonly value: Register };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export interface Kernel {
  readonly types: readonly ValueType[];
  /** For each register, the index in `Plan.origins` of the node that made it, or -1. */
  readonly origins: readonly number[];
  /** Equal for every agent, so run once a step. */
  readonly setup: readonly Statement[];
  readonly body: readonly Statement[];
}

export function* allStatements(statements: readonly Statement[]): Generator<Statement> {
  for (const statement of statements) {
    yield statement;
    if ('body' in statement) yield* allStatements(statement.body);
  }
}

const OPERAND_FIELDS = ['row', 'variable', 'when', 'array', 'index', 'condition', 'count', 'radius'] as const;

/** The registers that a statement itself mentions, apart from its target. */
export function operandsOf(statement: Statement): readonly Register[] {
  if (statement.kind === 'constant') return [];
  if (statement.kind === 'operation') return statement.args;
  const fields: Partial<Record<(typeof OPERAND_FIELDS)[number] | 'value' | 'kind', unknown>> = statement;
  return [fields.value, ...OPERAND_FIELDS.map((field) => fields[field])].filter((item) => typeof item === 'number');
}

/** Drops whatever the kept writes do not depend on. */
export function pruneKernel(kernel: Kernel, keepsColumn: (column: number) => boolean = () => true): Kernel {
  const live = new Set<Register>();
  const isNeeded = (statement: Statement): boolean => {
    if (statement.kind === 'write') return keepsColumn(statement.column);
    if ('variable' in statement) return live.has(statement.variable);
    if (statement.kind === 'arraySet') return live.has(statement.array);
    return 'target' in statement && live.has(statement.target);
  };
  const sweep = (statements: readonly Statement[]): Statement[] => {
    const kept: Statement[] = [];
    for (const original of statements.toReversed()) {
      const statement = 'body' in original ? { ...original, body: sweep(original.body) } : original;
      if ('body' in statement ? statement.body.length === 0 : statement.kind !== 'break' && !isNeeded(statement))
        continue;
      for (const operand of operandsOf(statement)) live.add(operand);
      kept.push(statement);
    }
    return kept.reverse();
  };
  // A loop can carry a value backwards, so sweep until nothing more comes alive.
  for (;;) {
    const before = live.size;
    const body = sweep(kernel.body);
    if (live.size === before) return { ...kernel, body, setup: sweep(kernel.setup) };
  }
}
