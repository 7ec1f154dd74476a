import type { Kernel, Register, Statement } from './kernel';
import type { Operation, ValueType } from './operations';

type WithoutTarget<S> = S extends { target: Register } ? Omit<S, 'target'> : never;
/** A statement that makes a register. */
export type Definition = WithoutTarget<Statement>;

interface Scope {
  readonly statements: Statement[];
  readonly known: Map<string, Register>;
}

/** Appends statements to a kernel. It reuses equal results, and moves what no agent changes into the setup. */
export class KernelWriter {
  /** The origin given to new registers. */
  origin = -1;
  private readonly types: ValueType[] = [];
  private readonly origins: number[] = [];
  private readonly inSetup: boolean[] = [];
  private readonly setup: Scope = { statements: [], known: new Map() };
  private readonly scopes: Scope[] = [{ statements: [], known: new Map() }];

  typeOf(register: Register): ValueType {
    return this.types[register]!;
  }

  isUniform(register: Register): boolean {
    return this.inSetup[register]!;
  }

  constant(type: ValueType, value: number): Register {
    return this.shared(type, { kind: 'constant', value }, `${type} ${Object.is(value, -0) ? '-0' : value}`, true);
  }

  uniform(type: ValueType, offset: number): Register {
    return this.shared(type, { kind: 'uniform', offset }, `uniform ${offset}`, true);
  }

  operation(type: ValueType, operation: Operation, args: readonly Register[]): Register {
    // A copy is how a variable is read, so two of them may differ.
    if (operation === 'copy') return this.define(type, { kind: 'operation', operation, args });
    if (operation === 'and') {
      const truth = args.indexOf(this.setup.known.get('bool 1') ?? -1);
      if (truth >= 0) return args[1 - truth]!;
    }
    const isUniform = args.every((arg) => this.inSetup[arg]);
    const key = `${operation} ${args[0]} ${args[1]} ${args[2]}`;
    return this.shared(type, { kind: 'operation', operation, args }, key, isUniform);
  }

  /** A read of something that no statement changes. */
  load(type: ValueType, definition: Definition): Register {
    const isUniform = definition.kind === 'table' && this.inSetup[definition.row]!;
    return this.shared(type, definition, `${type} ${Object.values(definition).join(' ')}`, isUniform);
  }

  define(type: ValueType, definition: Definition): Register {
    const target = this.allocate(type);
    this.append({ ...definition, target });
    return target;
  }

  allocate(type: ValueType, isUniform = false): Register {
    this.origins.push(this.origin);
    this.inSetup.push(isUniform);
    return this.types.push(type) - 1;
  }

  append(statement: Statement): void {
    this.scopes.at(-1)!.statements.push(statement);
  }

  /** Collects the body of a branch or a loop. */
  nested(write: () => void): Statement[] {
    this.scopes.push({ statements: [], known: new Map() });
    write();
    return this.scopes.pop()!.statements;
  }

  finish(): Kernel {
    return { types: this.types, origins: this.origins, setup: this.setup.statements, body: this.scopes[0]!.statements };
  }

  private shared(type: ValueType, definition: Definition, key: string, isUniform: boolean): Register {
    for (const scope of isUniform ? [this.setup] : this.scopes) {
      const known = scope.known.get(key);
      if (known !== undefined) return known;
    }
    const scope = isUniform ? this.setup : this.scopes.at(-1)!;
    const target = this.allocate(type, isUniform);
    scope.statements.push(Object.assign(definition, { target }));
    scope.known.set(key, target);
    return target;
  }
}
