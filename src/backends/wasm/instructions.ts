import type { Primitive } from '../../ir/operations';
import { f32x4, flatten, i32x4, v128, type Code } from './assembler';

const same = (value: Code): Code => value;

/** Each primitive on four lanes. A bool is all ones or all zeros, the amount of a shift is a plain integer, and a choice takes its condition last. */
const INSTRUCTIONS: Readonly<Record<Primitive, (...args: Code[]) => Code>> = {
  add: f32x4.add,
  subtract: f32x4.sub,
  multiply: f32x4.mul,
  rawDivide: f32x4.div,
  rawSqrt: f32x4.sqrt,
  negate: f32x4.negate,
  abs: f32x4.abs,
  floor: f32x4.floor,
  min: f32x4.min,
  max: f32x4.max,
  less: f32x4.less,
  lessOrEqual: f32x4.lessOrEqual,
  equal: f32x4.equal,
  intAdd: i32x4.add,
  intSubtract: i32x4.sub,
  intMultiply: i32x4.mul,
  intMin: i32x4.min,
  intMax: i32x4.max,
  intLess: i32x4.less,
  intEqual: i32x4.equal,
  bitAnd: v128.and,
  bitOr: v128.or,
  bitXor: v128.xor,
  shiftLeft: i32x4.shiftLeft,
  shiftRight: i32x4.shiftRight,
  rawToInt: i32x4.truncate,
  toFloat: f32x4.fromInts,
  floatToBits: same,
  bitsToFloat: same,
  and: v128.and,
  or: v128.or,
  not: v128.not,
  select: v128.select,
  copy: same,
};

/** What follows the operands of each. */
export const OPCODES: ReadonlyMap<string, Code> = new Map(
  Object.entries(INSTRUCTIONS).map(([name, instruction]) => [name, flatten([instruction([])], [])]),
);

/** Turns four rows into four columns, or back. `keep` stores a value, and returns the code that reads it. */
export function transpose(rows: readonly Code[], keep: (value: Code) => Code): Code[] {
  const [a, b, c, d] = rows.map(keep) as [Code, Code, Code, Code];
  return [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ].flatMap((lanes) => {
    const first = keep(v128.shuffle(a, b, lanes));
    const second = keep(v128.shuffle(c, d, lanes));
    return [keep(v128.shuffle(first, second, [0, 1, 4, 5])), keep(v128.shuffle(first, second, [2, 3, 6, 7]))];
  });
}
