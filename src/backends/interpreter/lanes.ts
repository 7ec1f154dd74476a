import { PRIMITIVES, type Primitive } from '../../ir/operations';

/** The interpreter runs each statement for this many agents before the next, to spread the cost of dispatch. */
export const LANE_COUNT = 32;

export type Lanes = Float32Array | Int32Array;
export type LaneWork = () => void;
type Loop = (out: Lanes, a: Lanes, b: Lanes, c: Lanes) => LaneWork;

export function bitsOf(lanes: Lanes): Int32Array {
  return new Int32Array(lanes.buffer, lanes.byteOffset, lanes.length);
}

/** The commonest operations have loops of their own, which the engine compiles far better than a shared one. */
const LOOPS: Partial<Record<Primitive, Loop>> = {
  add: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! + b[i]!;
  },
  subtract: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! - b[i]!;
  },
  multiply: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! * b[i]!;
  },
  rawDivide: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! / b[i]!;
  },
  rawSqrt: (out, a) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.sqrt(a[i]!);
  },
  abs: (out, a) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.abs(a[i]!);
  },
  max: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! < b[i]! ? b[i]! : a[i]!;
  },
  lessOrEqual: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = +(a[i]! <= b[i]!);
  },
  less: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = +(a[i]! < b[i]!);
  },
  and: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! & b[i]!;
  },
  min: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = b[i]! < a[i]! ? b[i]! : a[i]!;
  },
  floor: (out, a) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.floor(a[i]!);
  },
  equal: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = +(a[i] === b[i]);
  },
  or: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! | b[i]!;
  },
  not: (out, a) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! ^ 1;
  },
  intAdd: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = (a[i]! + b[i]!) | 0;
  },
  intMultiply: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.imul(a[i]!, b[i]!);
  },
  intMin: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.min(a[i]!, b[i]!);
  },
  intMax: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.max(a[i]!, b[i]!);
  },
  bitXor: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! ^ b[i]!;
  },
  shiftRight: (out, a, b) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = a[i]! >>> b[i]!;
  },
  rawToInt: (out, a) => () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = Math.trunc(a[i]!) | 0;
  },
  copy: (out, a) => () => out.set(a),
  select(result, condition, whenTrue, whenFalse) {
    const out = bitsOf(result);
    const a = bitsOf(whenTrue);
    const b = bitsOf(whenFalse);
    // Bits instead of a branch, which the processor could not predict.
    return () => {
      for (let i = 0; i < LANE_COUNT; i++) out[i] = b[i]! ^ ((a[i]! ^ b[i]!) & -condition[i]!);
    };
  },
};

export function operationAction(operation: Primitive, out: Lanes, args: readonly Lanes[]): LaneWork {
  const a = args[0]!;
  const [, b = a, c = a] = args;
  const loop = LOOPS[operation];
  if (loop) return loop(out, a, b, c);
  const evaluate: (a: number, b: number, c: number) => number = PRIMITIVES[operation];
  return () => {
    for (let i = 0; i < LANE_COUNT; i++) out[i] = evaluate(a[i]!, b[i]!, c[i]!);
  };
}
