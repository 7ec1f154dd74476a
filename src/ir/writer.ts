import { filledList } from './filled-list';
import type { Kernel, Register, Statement, StatementOf } from './kernel';
import type { Operation, ValueType } from './operations';

type WithoutTarget<S> = S extends { target: Register } ? Omit<S, 'target'> : never;
/** A statement that makes a register. */
export type Definition = WithoutTarget<Statement>;

interface Scope {
  readonly statements: Statement[];
  isOpen: boolean;
}

/** Stands for no register. */
export const NONE = -1;
const TYPES: readonly ValueType[] = ['float', 'vec3', 'int', 'bool'];
const MOST_BUFFERS = 64;
const newScope = (): Scope => ({ statements: [], isOpen: true });

/** Appends statements to a kernel. It reuses equal results, and moves what no agent changes into the setup. */
export class KernelWriter {
  /** The origin given to new registers. */
  origin = -1;
  private readonly types: ValueType[] = [];
  private readonly origins: number[] = [];
  private readonly setup = newScope();
  private scope = newScope();
  /** Of each register. Its result can be reused for as long as that is open. */
  private readonly scopes: Scope[] = [];
  private readonly makers: (StatementOf<'operation' | 'table'> | undefined)[] = [];
  /** A hash table of those statements: the last register in each bucket, and for each register the one before it. */
  private lastFiled = filledList<Register>(512, NONE);
  private readonly filedBefore: Register[] = [];
  private readonly constants = { float: new Map<number, Register>(), int: new Map<number, Register>() };
  private readonly truths = [NONE, NONE];
  private readonly uniforms = new Map<number, Register>();
  private readonly loads = new Map<number | string, Register>();

  constant(type: ValueType, value: number): Register {
    // A map takes −0 for 0, and no 32-bit float is as small as this stand-in.
    const key = Object.is(value, -0) ? Number.MIN_VALUE : value;
    const known = type === 'float' ? this.constants.float : this.constants.int;
    let target = type === 'bool' ? this.truths[value]! : (known.get(key) ?? NONE);
    if (target !== NONE) return target;
    target = this.allocate(type, this.setup);
    this.setup.statements.push({ kind: 'constant', target, value });
    if (type === 'bool') this.truths[value] = target;
    else known.set(key, target);
    return target;
  }

  uniform(type: ValueType, offset: number): Register {
    let target = this.uniforms.get(offset);
    if (target !== undefined) return target;
    this.uniforms.set(offset, (target = this.allocate(type, this.setup)));
    this.setup.statements.push({ kind: 'uniform', target, offset });
    return target;
  }

  operation(type: ValueType, operation: Operation, args: readonly Register[]): Register {
    return this.operate(type, operation, args[0]!, args[1], args[2]);
  }

  /** The same, for loops that cannot afford a list each time. */
  operate(type: ValueType, operation: Operation, a: Register, b = NONE, c = NONE): Register {
    const { scopes, setup } = this;
    const truth = this.truths[1];
    if (operation === 'and' && (a === truth || b === truth)) return a === truth ? b : a;
    // A copy is how a variable is read, so two of them may differ.
    const isCopy = operation === 'copy';
    for (let at = isCopy ? NONE : this.lastFiled[this.bucketOf(a, b, c)]!; at !== NONE; at = this.filedBefore[at]!) {
      const known = this.makers[at]!;
      if (known.kind !== 'operation' || known.operation !== operation || !scopes[at]!.isOpen) continue;
      const { args } = known;
      if (args[0] === a && (b === NONE || args[1] === b) && (c === NONE || args[2] === c)) return at;
    }
    const isUniform = scopes[a] === setup && (b === NONE || scopes[b] === setup) && (c === NONE || scopes[c] === setup);
    const target = this.allocate(type, isUniform && !isCopy ? setup : this.scope);
    const args = b === NONE ? [a] : c === NONE ? [a, b] : [a, b, c];
    return this.add({ kind: 'operation', target, operation, args });
  }

  table(type: ValueType, row: Register, lane: number): Register {
    for (let at = this.lastFiled[this.bucketOf(row, lane, NONE)]!; at !== NONE; at = this.filedBefore[at]!) {
      const known = this.makers[at]!;
      if (known.kind !== 'table' || known.row !== row || known.lane !== lane) continue;
      if (this.types[at] === type && this.scopes[at]!.isOpen) return at;
    }
    const target = this.allocate(type, this.scopes[row] === this.setup ? this.setup : this.scope);
    return this.add({ kind: 'table', target, row, lane });
  }

  read(type: ValueType, of: 'self' | 'neighbour', buffer: number, column: number): Register {
    const key = ((column * MOST_BUFFERS + buffer) * 2 + +(of === 'self')) * 4 + TYPES.indexOf(type);
    let target = this.loads.get(key);
    if (target !== undefined && this.scopes[target]!.isOpen) return target;
    this.loads.set(key, (target = this.allocate(type)));
    this.append({ kind: 'read', target, of, buffer, column });
    return target;
  }

  /** Any other read of something that no statement changes. */
  load(type: ValueType, definition: Definition): Register {
    const key = `${type} ${Object.values(definition).join(' ')}`;
    let target = this.loads.get(key);
    if (target !== undefined && this.scopes[target]!.isOpen) return target;
    const scope = definition.kind === 'total' ? this.setup : this.scope;
    this.loads.set(key, (target = this.allocate(type, scope)));
    scope.statements.push(Object.assign(definition, { target }));
    return target;
  }

  define(type: ValueType, definition: Definition): Register {
    const target = this.allocate(type);
    this.append(Object.assign(definition, { target }));
    return target;
  }

  allocate(type: ValueType, scope = this.scope): Register {
    this.origins.push(this.origin);
    this.scopes.push(scope);
    this.makers.push(undefined);
    this.filedBefore.push(NONE);
    return this.types.push(type) - 1;
  }

  append(statement: Statement): void {
    this.scope.statements.push(statement);
  }

  /** Collects the body of a branch or a loop. */
  nested(write: () => void): Statement[] {
    const outer = this.scope;
    const scope = (this.scope = newScope());
    write();
    this.scope = outer;
    scope.isOpen = false;
    return scope.statements;
  }

  finish(): Kernel {
    return { types: this.types, origins: this.origins, setup: this.setup.statements, body: this.scope.statements };
  }

  private add(statement: StatementOf<'operation' | 'table'>): Register {
    const { target } = statement;
    this.scopes[target]!.statements.push(statement);
    if (statement.kind === 'operation' && statement.operation === 'copy') return target;
    if (target > this.lastFiled.length) {
      this.lastFiled = filledList<Register>(2 ** (34 - Math.clz32(target)), NONE);
      for (const earlier of this.makers) if (earlier && this.scopes[earlier.target]!.isOpen) this.file(earlier);
    }
    this.makers[target] = statement;
    this.file(statement);
    return target;
  }

  private file(statement: StatementOf<'operation' | 'table'>): void {
    let bucket: number;
    if (statement.kind === 'table') bucket = this.bucketOf(statement.row, statement.lane, NONE);
    else {
      const { args } = statement;
      bucket = this.bucketOf(args[0]!, args.length > 1 ? args[1]! : NONE, args.length > 2 ? args[2]! : NONE);
    }
    this.filedBefore[statement.target] = this.lastFiled[bucket]!;
    this.lastFiled[bucket] = statement.target;
  }

  private bucketOf(a: number, b: number, c: number): number {
    return (a + Math.imul(b, 31) + Math.imul(c, 1021)) & (this.lastFiled.length - 1);
  }
}
