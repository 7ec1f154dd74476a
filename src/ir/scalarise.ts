import { pruneKernel, type Kernel, type Register, type Statement } from './kernel';
import type { Operation, ValueType } from './operations';
import { isDerived, routineOf } from './routines';
import { KernelWriter } from './writer';

/** The scalar registers that stand for one register: three for a vector. */
type Parts = readonly Register[];

const firstPart = (parts: Parts): Register => parts[0]!;
const partsIn = (all: readonly Parts[], registers: readonly Register[]): Parts[] => registers.map((each) => all[each]!);

/** Rewrites a kernel with no vectors and only primitive operations, which is all that the CPU back ends know. */
export function scalarise(kernel: Kernel): Kernel {
  const writer = new KernelWriter();
  const parts: Parts[] = [];
  const single = (register: Register): Register => parts[register]![0]!;

  function eachLane(type: ValueType, make: (scalar: ValueType, lane: number) => Register): Parts {
    return type === 'vec3' ? [make('float', 0), make('float', 1), make('float', 2)] : [make(type, 0)];
  }

  function operate(operation: Operation, type: ValueType, args: readonly Parts[]): Parts {
    if (operation === 'vec3') return args.map(firstPart);
    if (operation === 'x' || operation === 'y' || operation === 'z') return [args[0]!['xyz'.indexOf(operation)]!];
    if (!isDerived(operation)) {
      if (type !== 'vec3') return [writer.operation(type, operation, args.map(firstPart))];
      const argsOn = (lane: number): Register[] => args.map((arg) => arg[lane] ?? arg[0]!);
      return eachLane(type, (scalar, lane) => writer.operation(scalar, operation, argsOn(lane)));
    }
    const routine = routineOf(operation);
    const inner = [...args];
    for (const statement of routine.statements) {
      const innerType = routine.types[statement.target]!;
      inner[statement.target] =
        statement.kind === 'constant'
          ? [writer.constant(innerType, statement.value)]
          : operate(statement.operation, innerType, partsIn(inner, statement.args));
    }
    return inner[routine.result]!;
  }

  function define(statement: Extract<Statement, { target: Register }>): Parts {
    const type = kernel.types[statement.target]!;
    switch (statement.kind) {
      case 'constant':
        return [writer.constant(type, statement.value)];
      case 'operation':
        return operate(statement.operation, type, partsIn(parts, statement.args));
      case 'uniform':
        return eachLane(type, (scalar, lane) => writer.uniform(scalar, statement.offset + lane));
      case 'table':
        return eachLane(type, (scalar, lane) =>
          writer.load(scalar, { kind: 'table', row: single(statement.row), lane: statement.lane + lane }),
        );
      case 'read': {
        const { of, buffer, column } = statement;
        return eachLane(type, (scalar, lane) =>
          writer.load(scalar, { kind: 'read', of, buffer, column: column + lane }),
        );
      }
      case 'readRow': {
        const { buffer, column } = statement;
        return eachLane(type, (scalar, lane) =>
          writer.load(scalar, { kind: 'readRow', row: single(statement.row), buffer, column: column + lane }),
        );
      }
      case 'offset':
        return eachLane(type, (scalar, lane) => writer.load(scalar, { kind: 'offset', lane }));
      case 'distanceSquared':
        return [writer.load(type, { kind: 'distanceSquared' })];
      case 'total':
      case 'ownCell':
      case 'deposited':
        return [writer.load(type, { ...statement })];
      case 'cell':
        return [writer.load(type, { ...statement, column: single(statement.column), row: single(statement.row) })];
      case 'variable':
        return eachLane(type, (scalar, lane) =>
          writer.define(scalar, { kind: 'variable', value: parts[statement.value]![lane]! }),
        );
      case 'array':
        return eachLane(type, (scalar) => writer.define(scalar, { kind: 'array', length: statement.length }));
      case 'arrayGet':
        return parts[statement.array]!.map((array) =>
          writer.define(type === 'vec3' ? 'float' : type, { kind: 'arrayGet', array, index: single(statement.index) }),
        );
      case 'loop': {
        const target = writer.allocate('int');
        parts[statement.target] = [target];
        writer.append({ kind: 'loop', target, count: single(statement.count), body: nested(statement.body) });
        return [target];
      }
    }
  }

  function act(statement: Exclude<Statement, { target: Register }>): Statement[] {
    switch (statement.kind) {
      case 'set':
        return parts[statement.value]!.map((value, lane) => ({
          kind: 'set',
          variable: parts[statement.variable]![lane]!,
          value,
        }));
      case 'accumulate':
        return parts[statement.value]!.map((value, lane) => ({
          ...statement,
          variable: parts[statement.variable]![lane]!,
          value,
          when: single(statement.when),
        }));
      case 'arraySet':
        return parts[statement.value]!.map((value, lane) => ({
          kind: 'arraySet',
          array: parts[statement.array]![lane]!,
          index: single(statement.index),
          value,
        }));
      case 'write':
        return parts[statement.value]!.map((value, lane) => ({
          kind: 'write',
          column: statement.column + lane,
          value,
        }));
      case 'deposit': {
        const { column, row, value } = statement;
        return [{ ...statement, column: single(column), row: single(row), value: single(value) }];
      }
      case 'if':
        return [{ kind: 'if', condition: single(statement.condition), body: nested(statement.body) }];
      case 'break':
        return [{ kind: 'break', condition: single(statement.condition) }];
      case 'neighbours':
        return [{ ...statement, radius: single(statement.radius), body: nested(statement.body) }];
    }
  }

  function rewrite(statements: readonly Statement[]): void {
    for (const statement of statements) {
      if ('target' in statement) {
        writer.origin = kernel.origins[statement.target]!;
        parts[statement.target] = define(statement);
      } else {
        for (const scalar of act(statement)) writer.append(scalar);
      }
    }
  }

  function nested(body: readonly Statement[]): Statement[] {
    return writer.nested(() => rewrite(body));
  }

  rewrite(kernel.setup);
  rewrite(kernel.body);
  return pruneKernel(writer.finish());
}
