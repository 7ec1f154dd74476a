export type ScalarType = 'float' | 'int' | 'bool';
export type ValueType = ScalarType | 'vec3';

const bits = new Int32Array(1);
const bitsAsFloat = new Float32Array(bits.buffer);

/**
 * What every back end implements itself, with its meaning on single numbers. Floats are rounded to 32 bits after
 * each operation, integers wrap, and a bool is 0 or 1. Everything else is composed from these in `derived.ts`.
 */
export const PRIMITIVES = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  rawDivide: (a, b) => a / b,
  rawSqrt: (a) => Math.sqrt(a),
  negate: (a) => -a,
  abs: (a) => Math.abs(a),
  floor: (a) => Math.floor(a),
  min: (a, b) => (b < a ? b : a),
  max: (a, b) => (a < b ? b : a),
  less: (a, b) => +(a < b),
  lessOrEqual: (a, b) => +(a <= b),
  equal: (a, b) => +(a === b),
  intAdd: (a, b) => (a + b) | 0,
  intSubtract: (a, b) => (a - b) | 0,
  intMultiply: (a, b) => Math.imul(a, b),
  intMin: (a, b) => Math.min(a, b),
  intMax: (a, b) => Math.max(a, b),
  intLess: (a, b) => +(a < b),
  intEqual: (a, b) => +(a === b),
  bitAnd: (a, b) => a & b,
  bitOr: (a, b) => a | b,
  bitXor: (a, b) => a ^ b,
  /** The amount of a shift is always a constant. */
  shiftLeft: (a, b) => a << b,
  shiftRight: (a, b) => (a >>> b) | 0,
  rawToInt: (a) => Math.trunc(a) | 0,
  toFloat: (a) => a,
  floatToBits: (a) => ((bitsAsFloat[0] = a), bits[0]!),
  bitsToFloat: (a) => ((bits[0] = a), bitsAsFloat[0]!),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  not: (a) => a ^ 1,
  select: (condition, a, b) => (condition ? a : b),
  copy: (a) => a,
} satisfies Record<string, (a: number, b: number, c: number) => number>;

export type Primitive = keyof typeof PRIMITIVES;
/** Builds a vector or takes it apart. */
export type VectorOperation = 'vec3' | 'x' | 'y' | 'z';
export type Derived =
  | 'divide'
  | 'sqrt'
  | 'toInt'
  | 'isFinite'
  | 'dot'
  | 'cross'
  | 'length'
  | 'unit'
  | 'limit'
  | 'sin'
  | 'cos'
  | 'atan2'
  | 'acos'
  | 'exp'
  | 'log'
  | 'power'
  | 'hash'
  | 'noise';
export type Operation = Primitive | VectorOperation | Derived;

const PRIMITIVE_NAMES: ReadonlySet<string> = new Set(Object.keys(PRIMITIVES));

export function isPrimitive(operation: Operation): operation is Primitive {
  return PRIMITIVE_NAMES.has(operation);
}

export function evaluatePrimitive(operation: Primitive, type: ValueType, args: readonly number[]): number {
  const evaluate: (a: number, b: number, c: number) => number = PRIMITIVES[operation];
  const result = evaluate(args[0]!, args[1]!, args[2]!);
  return type === 'float' ? Math.fround(result) : result;
}
