import type { Derived, Operation, Primitive, ValueType, VectorOperation } from '../../ir/operations';
import { isDerived, routineOf } from '../../ir/routines';

type Template = (...args: string[]) => string;

const infix =
  (operator: string): Template =>
  (a, b) =>
    `${a} ${operator} ${b}`;
const call =
  (name: string): Template =>
  (...args) =>
    `${name}(${args.join(', ')})`;

const GLSL: Readonly<Record<Primitive | VectorOperation, Template> & Partial<Record<Derived, Template>>> = {
  add: infix('+'),
  subtract: infix('-'),
  multiply: infix('*'),
  rawDivide: infix('/'),
  rawSqrt: call('sqrt'),
  negate: (a) => `-${a}`,
  abs: call('abs'),
  floor: call('floor'),
  min: call('min'),
  max: call('max'),
  less: infix('<'),
  lessOrEqual: infix('<='),
  equal: infix('=='),
  intAdd: infix('+'),
  intSubtract: infix('-'),
  intMultiply: infix('*'),
  intMin: call('min'),
  intMax: call('max'),
  intLess: infix('<'),
  intEqual: infix('=='),
  bitAnd: infix('&'),
  bitOr: infix('|'),
  bitXor: infix('^'),
  shiftLeft: infix('<<'),
  shiftRight: (a, b) => `int(uint(${a}) >> ${b})`,
  rawToInt: call('int'),
  toFloat: call('float'),
  floatToBits: call('floatBitsToInt'),
  bitsToFloat: call('intBitsToFloat'),
  and: infix('&&'),
  or: infix('||'),
  not: (a) => `!${a}`,
  select: (condition, a, b) => `${condition} ? ${a} : ${b}`,
  copy: (a) => a,
  vec3: call('vec3'),
  x: (a) => `${a}.x`,
  y: (a) => `${a}.y`,
  z: (a) => `${a}.z`,
  dot: call('dot'),
  cross: call('cross'),
};

export function glslLiteral(type: ValueType, value: number): string {
  if (type === 'bool') return String(value !== 0);
  if (type === 'int') return value < 0 ? `int(0x${(value >>> 0).toString(16)}u)` : String(value);
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value && digits < 9) digits++;
  const text = String(Number(value.toPrecision(digits))).replace(/^(-?\d+)$/, '$1.0');
  return value < 0 ? `(${text})` : text;
}

/** Writes operations, and collects a function for each derived one that GLSL lacks. */
export class Expressions {
  private readonly written = new Map<Derived, string>();

  of(operation: Operation, args: readonly string[]): string {
    const template = GLSL[operation];
    if (template || !isDerived(operation)) return template!(...args);
    const name = `op${operation[0]!.toUpperCase()}${operation.slice(1)}`;
    if (!this.written.has(operation)) this.written.set(operation, this.declare(name, operation));
    return call(name)(...args);
  }

  /** Each comes after those that it calls. */
  functions(): string[] {
    return [...this.written.values()];
  }

  private declare(name: string, operation: Derived): string {
    const { parameterCount, types, statements, result } = routineOf(operation);
    const names = types.map((_, register) => (register < parameterCount ? 'abc'[register]! : `t${register}`));
    const lines: string[] = [];
    for (const statement of statements) {
      const type = types[statement.target]!;
      if (statement.kind === 'constant') names[statement.target] = glslLiteral(type, statement.value);
      else
        lines.push(
          `  ${type} ${names[statement.target]} = ${this.of(
            statement.operation,
            statement.args.map((arg) => names[arg]!),
          )};`,
        );
    }
    const parameters = types.slice(0, parameterCount).map((type, register) => `${type} ${names[register]}`);
    return [
      `${types[result]} ${name}(${parameters.join(', ')}) {`,
      ...lines,
      `  return ${names[result]};`,
      '}',
      '',
    ].join('\n');
  }
}
