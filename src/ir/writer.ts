import type { Kernel, Register, Statement } from './kernel';
import type { Operation, ValueType } from './operations';

type WithoutTarget<S> = S extends { target: Register } ? Omit<S, 'target'> : never;
/** A statement that makes a register. */
export type Definition = WithoutTarget<Statement>;

interface Scope {
  readonly statements: Statement[];
  isOpen: boolean;
}

/** A result that can be reused for as long as its scope is open. */
interface Known {
  readonly target: Register;
  readonly scope: Scope;
}

const newScope = (): Scope => ({ statements: [], isOpen: true });

/** Appends statements to a kernel. It reuses equal results, and moves what no agent changes into the setup. */
export class KernelWriter {
  /** The origin given to new registers. */
  origin = -1;
  private readonly types: ValueType[] = [];
  private readonly origins: number[] = [];
  private readonly inSetup: boolean[] = [];
  private readonly setup = newScope();
  private readonly scopes = [newScope()];
  private readonly leaves = new Map<string, Known>();
  /** Filed under their newest argument, which few operations share, so that finding one needs no key. */
  private readonly operations: (Known & { operation: Operation; args: readonly Register[] })[][] = [];
  private truth = -1;

  constant(type: ValueType, value: number): Register {
    const target = this.leaf(type, { kind: 'constant', value }, `${type} ${Object.is(value, -0) ? '-0' : value}`, true);
    if (type === 'bool' && value === 1) this.truth = target;
    return target;
  }

  uniform(type: ValueType, offset: number): Register {
    return this.leaf(type, { kind: 'uniform', offset }, `uniform ${offset}`, true);
  }

  operation(type: ValueType, operation: Operation, args: readonly Register[]): Register {
    // A copy is how a variable is read, so two of them may differ.
    if (operation === 'copy') return this.define(type, { kind: 'operation', operation, args });
    const a = args[0]!,
      b = args[1] ?? a,
      c = args[2] ?? a;
    if (operation === 'and' && (a === this.truth || b === this.truth)) return a === this.truth ? b : a;
    const filed = this.operations[Math.max(a, b, c)]!;
    for (const known of filed) {
      const isSame =
        known.operation === operation && known.args[0] === a && known.args[1] === args[1] && known.args[2] === args[2];
      if (isSame && known.scope.isOpen) return known.target;
    }
    const isUniform = this.inSetup[a]! && this.inSetup[b]! && this.inSetup[c]!;
    const scope = this.scopeFor(isUniform);
    const target = this.allocate(type, isUniform);
    scope.statements.push({ kind: 'operation', target, operation, args });
    filed.push({ target, scope, operation, args });
    return target;
  }

  /** A read of something that no statement changes. */
  load(type: ValueType, definition: Definition): Register {
    const isUniform = definition.kind === 'total' || (definition.kind === 'table' && this.inSetup[definition.row]!);
    return this.leaf(type, definition, `${type} ${Object.values(definition).join(' ')}`, isUniform);
  }

  define(type: ValueType, definition: Definition): Register {
    const target = this.allocate(type);
    this.append({ ...definition, target });
    return target;
  }

  allocate(type: ValueType, isUniform = false): Register {
    this.origins.push(this.origin);
    this.inSetup.push(isUniform);
    this.operations.push([]);
    return this.types.push(type) - 1;
  }

  append(statement: Statement): void {
    this.scopes.at(-1)!.statements.push(statement);
  }

  /** Collects the body of a branch or a loop. */
  nested(write: () => void): Statement[] {
    const scope = newScope();
    this.scopes.push(scope);
    write();
    this.scopes.pop();
    scope.isOpen = false;
    return scope.statements;
  }

  finish(): Kernel {
    return { types: this.types, origins: this.origins, setup: this.setup.statements, body: this.scopes[0]!.statements };
  }

  private scopeFor(isUniform: boolean): Scope {
    return isUniform ? this.setup : this.scopes.at(-1)!;
  }

  private leaf(type: ValueType, definition: Definition, key: string, isUniform: boolean): Register {
    const known = this.leaves.get(key);
    if (known?.scope.isOpen) return known.target;
    const scope = this.scopeFor(isUniform);
    const target = this.allocate(type, isUniform);
    scope.statements.push(Object.assign(definition, { target }));
    this.leaves.set(key, { target, scope });
    return target;
  }
}
