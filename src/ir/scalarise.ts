import { pruneKernel, type Kernel, type Register, type Statement, type StatementOf } from './kernel';
import { isPrimitive, type Derived, type ValueType } from './operations';
import { routineOf } from './routines';
import { KernelWriter, NONE } from './writer';

/** Rewrites a kernel with no vectors and only primitive operations, which is all that the CPU back ends know. */
export function scalarise(kernel: Kernel): Kernel {
  if (kernel.types.length < LONG) return rewritten(kernel);
  return longKernels.get(kernel) ?? longKernels.set(kernel, rewritten(kernel)).get(kernel)!;
}

/** WebAssembly may refuse one of so many registers, and then the interpreter asks for it too. */
const LONG = 10_000;
const longKernels = new WeakMap<Kernel, Kernel>();

function rewritten(kernel: Kernel): Kernel {
  const writer = new KernelWriter();
  const scalariser = new Scalariser(writer, kernel.types, kernel.origins);
  scalariser.rewrite(kernel.setup);
  scalariser.rewrite(kernel.body);
  return pruneKernel(writer.finish());
}

class Scalariser {
  /** The three scalar registers that stand for each register. Those of a scalar are all the same. */
  private readonly parts: Int32Array;

  constructor(
    private readonly writer: KernelWriter,
    private readonly types: readonly ValueType[],
    private readonly origins: readonly number[] = [],
    /** One serves every use of its routine, since no routine uses itself. */
    private readonly inners = new Map<Derived, Scalariser>(),
  ) {
    this.parts = new Int32Array(types.length * 3);
  }

  rewrite(statements: readonly Statement[]): void {
    for (let at = 0; at < statements.length; at++) {
      const statement = statements[at]!;
      if (statement.kind === 'operation' || 'target' in statement) {
        this.writer.origin = this.origins[statement.target]!;
        if (statement.kind === 'operation') this.operate(statement);
        else this.define(statement);
      } else this.act(statement);
    }
  }

  private operate({ target, operation, args }: StatementOf<'operation'>): void {
    const { parts, writer } = this;
    const type = this.types[target]!;
    const a = args[0]! * 3;
    if (isPrimitive(operation)) {
      const scalar = type === 'vec3' ? 'float' : type;
      for (let lane = 0; lane < (type === 'vec3' ? 3 : 1); lane++) {
        const b = args.length > 1 ? parts[args[1]! * 3 + lane]! : NONE;
        const c = args.length > 2 ? parts[args[2]! * 3 + lane]! : NONE;
        this.setFrom(lane, target, writer.operate(scalar, operation, parts[a + lane]!, b, c));
      }
    } else if (operation === 'vec3') {
      for (let lane = 0; lane < 3; lane++) parts[target * 3 + lane] = this.single(args[lane]!);
    } else if (operation === 'x' || operation === 'y' || operation === 'z') {
      this.setFrom(0, target, parts[a + (operation === 'x' ? 0 : operation === 'y' ? 1 : 2)]!);
    } else this.inline(operation, target, args);
  }

  private inline(operation: Derived, target: Register, args: readonly Register[]): void {
    const { types, statements, result } = routineOf(operation);
    let inner = this.inners.get(operation);
    if (!inner) this.inners.set(operation, (inner = new Scalariser(this.writer, types, [], this.inners)));
    for (let at = 0; at < args.length; at++) inner.take(at, this, args[at]!);
    for (const statement of statements) {
      if (statement.kind === 'operation') inner.operate(statement);
      else inner.setFrom(0, statement.target, this.writer.constant(types[statement.target]!, statement.value));
    }
    this.take(target, inner, result);
  }

  private define(statement: Exclude<Extract<Statement, { target: Register }>, { kind: 'operation' }>): void {
    const { target } = statement;
    const type = this.types[target]!;
    if (statement.kind === 'loop') {
      const counter = this.writer.allocate('int');
      this.setFrom(0, target, counter);
      const count = this.single(statement.count);
      return this.writer.append({ kind: 'loop', target: counter, count, body: this.nested(statement.body) });
    }
    for (let lane = 0; lane < this.widthOf(target); lane++)
      this.setFrom(lane, target, this.defineLane(statement, type === 'vec3' ? 'float' : type, lane));
  }

  private defineLane(
    statement: Exclude<Extract<Statement, { target: Register }>, { kind: 'operation' | 'loop' }>,
    type: ValueType,
    lane: number,
  ): Register {
    const { writer } = this;
    switch (statement.kind) {
      case 'constant':
        return writer.constant(type, statement.value);
      case 'uniform':
        return writer.uniform(type, statement.offset + lane);
      case 'table':
        return writer.table(type, this.single(statement.row), statement.lane + lane);
      case 'read':
        return writer.read(type, statement.of, statement.buffer, statement.column + lane);
      case 'readRow': {
        const { row, buffer, column } = statement;
        return writer.load(type, { kind: 'readRow', row: this.single(row), buffer, column: column + lane });
      }
      case 'offset':
        return writer.load(type, { kind: 'offset', lane });
      case 'distanceSquared':
        return writer.load(type, { kind: 'distanceSquared' });
      case 'total':
      case 'ownCell':
      case 'deposited':
        return writer.load(type, { ...statement });
      case 'cell':
        return writer.load(type, {
          ...statement,
          column: this.single(statement.column),
          row: this.single(statement.row),
        });
      case 'variable':
        return writer.define(type, { kind: 'variable', value: this.part(statement.value, lane) });
      case 'array':
        return writer.define(type, { kind: 'array', length: statement.length });
      case 'arrayGet': {
        const { array, index } = statement;
        return writer.define(type, { kind: 'arrayGet', array: this.part(array, lane), index: this.single(index) });
      }
    }
  }

  private act(statement: Exclude<Statement, { target: Register }>): void {
    const lanes = 'value' in statement ? this.widthOf(statement.value) : 1;
    for (let lane = 0; lane < lanes; lane++) this.writer.append(this.actOnLane(statement, lane));
  }

  private actOnLane(statement: Exclude<Statement, { target: Register }>, lane: number): Statement {
    const value = 'value' in statement ? this.part(statement.value, lane) : NONE;
    switch (statement.kind) {
      case 'set':
        return { kind: 'set', variable: this.part(statement.variable, lane), value };
      case 'accumulate':
        return {
          ...statement,
          variable: this.part(statement.variable, lane),
          value,
          when: this.single(statement.when),
        };
      case 'arraySet':
        return {
          kind: 'arraySet',
          array: this.part(statement.array, lane),
          index: this.single(statement.index),
          value,
        };
      case 'write':
        return { kind: 'write', column: statement.column + lane, value };
      case 'deposit':
        return { ...statement, column: this.single(statement.column), row: this.single(statement.row), value };
      case 'if':
        return { kind: 'if', condition: this.single(statement.condition), body: this.nested(statement.body) };
      case 'break':
        return { kind: 'break', condition: this.single(statement.condition) };
      case 'neighbours':
        return { ...statement, radius: this.single(statement.radius), body: this.nested(statement.body) };
    }
  }

  private nested(body: readonly Statement[]): Statement[] {
    return this.writer.nested(() => this.rewrite(body));
  }

  private widthOf(register: Register): number {
    return this.types[register] === 'vec3' ? 3 : 1;
  }

  private part(register: Register, lane: number): Register {
    return this.parts[register * 3 + lane]!;
  }

  private single(register: Register): Register {
    return this.parts[register * 3]!;
  }

  /** Sets the lanes after it too, so that a scalar can stand beside a vector. */
  private setFrom(first: number, register: Register, scalar: Register): void {
    for (let lane = first; lane < 3; lane++) this.parts[register * 3 + lane] = scalar;
  }

  private take(register: Register, other: Scalariser, from: Register): void {
    for (let lane = 0; lane < 3; lane++) this.parts[register * 3 + lane] = other.parts[from * 3 + lane]!;
  }
}
