import type { Operation, ValueType } from './operations';

export type Accumulation = 'sum' | 'min' | 'max';

/** What each comes to over nothing. */
export const EMPTY_TOTAL = { sum: 0, min: Math.fround(3e38), max: Math.fround(-3e38) };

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
  /** Reads what an earlier stage published for another row of the kernel's own population. */
  | {
      readonly kind: 'readRow';
      readonly target: Register;
      readonly row: Register;
      readonly buffer: number;
      readonly column: number;
    }
  /** One of the four floats of a tally that an earlier pass has. */
  | { readonly kind: 'total'; readonly target: Register; readonly tally: number; readonly lane: number }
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
  /** In a field's kernel: the column (axis 0) or the row of the cell that it runs for, as a float. */
  | { readonly kind: 'ownCell'; readonly target: Register; readonly axis: number }
  /** Reads a field as it was before this pass. Column and row are whole floats inside it. */
  | ({ readonly kind: 'cell'; readonly target: Register } & CellAddress & CellPart)
  /** Adds to one of a cell's sums, which start each step at 0. It stands outside all branches and loops. */
  | ({ readonly kind: 'deposit'; readonly sum: number; readonly value: Register } & CellAddress)
  /** In a field's kernel: what has been deposited in its own cell on this step. */
  | { readonly kind: 'deposited'; readonly target: Register; readonly sum: number }
  /** In a field's kernel, the column is a plane. */
  | { readonly kind: 'write'; readonly column: number; readonly value: Register };

interface CellAddress {
  readonly field: number;
  readonly column: Register;
  readonly row: Register;
}

/** `across` and `down` are −1, 0 or 1. Past an edge lies the far side of a wrapping world, or else the cell itself. */
export interface CellPart {
  readonly plane: number;
  readonly across: number;
  readonly down: number;
}

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export interface Kernel {
  readonly types: readonly ValueType[];
  /** For each register, the index in `Plan.origins` of the node that made it, or -1. */
  readonly origins: readonly number[];
  /** Equal for every agent, so run once a step. */
  readonly setup: readonly Statement[];
  readonly body: readonly Statement[];
  /** The first kernel of its family, if that is another: see `families.ts`. */
  readonly like?: Kernel;
}

export function hasBody(statement: Statement): statement is StatementOf<'if' | 'loop' | 'neighbours'> {
  const { kind } = statement;
  return kind === 'if' || kind === 'loop' || kind === 'neighbours';
}

export function allStatements(statements: readonly Statement[], found: Statement[] = []): Statement[] {
  for (let at = 0; at < statements.length; at++) {
    const statement = statements[at]!;
    found.push(statement);
    if (hasBody(statement)) allStatements(statement.body, found);
  }
  return found;
}

const NO_OPERANDS: readonly Register[] = [];

/** The registers that a statement itself mentions, apart from its target. */
export function operandsOf(statement: Statement): readonly Register[] {
  switch (statement.kind) {
    case 'operation':
      return statement.args;
    case 'table':
    case 'readRow':
      return [statement.row];
    case 'cell':
      return [statement.column, statement.row];
    case 'deposit':
      return [statement.column, statement.row, statement.value];
    case 'variable':
    case 'write':
      return [statement.value];
    case 'set':
      return [statement.variable, statement.value];
    case 'accumulate':
      return [statement.variable, statement.value, statement.when];
    case 'arrayGet':
      return [statement.array, statement.index];
    case 'arraySet':
      return [statement.array, statement.index, statement.value];
    case 'if':
    case 'break':
      return [statement.condition];
    case 'loop':
      return [statement.count];
    case 'neighbours':
      return [statement.radius];
    default:
      return NO_OPERANDS;
  }
}

/** Drops whatever the kept writes do not depend on. */
export function pruneKernel(kernel: Kernel, keepsColumn: (column: number) => boolean = () => true): Kernel {
  const live = new Uint8Array(kernel.types.length);
  const isNeeded = (statement: Statement): boolean => {
    switch (statement.kind) {
      case 'write':
        return keepsColumn(statement.column);
      case 'set':
      case 'accumulate':
        return live[statement.variable] === 1;
      case 'arraySet':
        return live[statement.array] === 1;
      case 'break':
      case 'deposit':
        return true;
      case 'if':
      case 'loop':
      case 'neighbours':
        return statement.body.length > 0;
      default:
        return live[statement.target] === 1;
    }
  };
  /** The variables and arrays whose writes were dropped, since nothing after them read them. */
  const passedOver: Register[] = [];
  const sweepLoop = (body: readonly Statement[]): Statement[] => {
    // A loop carries values backwards, so it is swept again if an earlier line turns out to read one of those.
    for (const first = passedOver.length; ; passedOver.length = first) {
      const kept = sweep(body);
      if (!passedOver.slice(first).some((register) => live[register])) return kept;
    }
  };
  const sweep = (statements: readonly Statement[]): Statement[] => {
    const kept: Statement[] = [];
    for (let index = statements.length - 1; index >= 0; index--) {
      let statement = statements[index]!;
      if (statement.kind === 'operation') {
        // Nearly all are, so they take the short way.
        const { target, args } = statement;
        if (live[target] === 0) continue;
        for (let at = 0; at < args.length; at++) live[args[at]!] = 1;
        kept.push(statement);
        continue;
      }
      if (statement.kind === 'if') statement = { ...statement, body: sweep(statement.body) };
      if (statement.kind === 'loop' || statement.kind === 'neighbours')
        statement = { ...statement, body: sweepLoop(statement.body) };
      if (isNeeded(statement)) {
        for (const operand of operandsOf(statement)) live[operand] = 1;
        kept.push(statement);
      } else if (statement.kind === 'set' || statement.kind === 'accumulate') passedOver.push(statement.variable);
      else if (statement.kind === 'arraySet') passedOver.push(statement.array);
    }
    return kept.reverse();
  };
  const body = sweep(kernel.body);
  return { types: kernel.types, origins: kernel.origins, setup: sweep(kernel.setup), body };
}
