import { operandsOf, type Kernel, type Register, type Statement } from '../../ir/kernel';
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
  select: call('pick'),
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

export const LONGEST_INLINED = 60;

/**
 * The results that read better inside the one operation that uses them than on a line of their own:
 * both are in one block and from one node, and no variable that could change between them is involved.
 */
export function inlinableIn({ setup, body, origins }: Pick<Kernel, 'setup' | 'body' | 'origins'>): Set<Register> {
  const inlinable = new Set<Register>();
  const used = new Set<Register>();
  const visit = (block: readonly Statement[]): void => {
    const madeHere = new Set<Register>();
    for (const statement of block) {
      const isOperation = statement.kind === 'operation';
      for (const operand of operandsOf(statement)) {
        if (
          isOperation &&
          !used.has(operand) &&
          madeHere.has(operand) &&
          origins[operand] === origins[statement.target]
        )
          inlinable.add(operand);
        else inlinable.delete(operand);
        used.add(operand);
      }
      if (isOperation && statement.operation !== 'copy') madeHere.add(statement.target);
      if ('body' in statement) visit(statement.body);
    }
  };
  visit([...setup, ...body]);
  return inlinable;
}

/** Brackets an expression, unless it is a call or a part of a vector. */
export function asOperand(operation: Operation, expression: string): string {
  const template = GLSL[operation];
  return !template || /^(\w+\(.*\)|a\.[xyz])$/.test(template('a', 'b', 'c')) ? expression : `(${expression})`;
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
    const inlinable = inlinableIn({ setup: [], body: statements, origins: [] });
    for (const statement of statements) {
      const { target } = statement;
      if (statement.kind === 'constant') {
        names[target] = glslLiteral(types[target]!, statement.value);
        continue;
      }
      const args = statement.args.map((arg) => names[arg]!);
      const expression = this.of(statement.operation, args);
      if (target === result) lines.push(`  return ${expression};`);
      else if (inlinable.has(target) && expression.length <= LONGEST_INLINED)
        names[target] = asOperand(statement.operation, expression);
      else lines.push(`  ${types[target]} ${names[target]} = ${expression};`);
    }
    const parameters = types.slice(0, parameterCount).map((type, register) => `${type} ${names[register]}`);
    return [`${types[result]} ${name}(${parameters.join(', ')}) {`, ...lines, '}', ''].join('\n');
  }
}
