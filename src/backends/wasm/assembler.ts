// Just enough of the WebAssembly binary format. An expression is written as nested calls, operands first.

export type Code = number | readonly Code[];

export const TYPE = { i32: 0x7f, f32: 0x7d, v128: 0x7b } as const;
export type WasmType = (typeof TYPE)[keyof typeof TYPE];

function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

type Instruction = (...operands: Code[]) => Code;
const plain =
  (opcode: number): Instruction =>
  (...operands) => [operands, opcode];
function simd(opcode: number): Instruction {
  const bytes = flatten([0xfd, unsigned(opcode)], []);
  return (...operands) => (operands.push(bytes), operands);
}
const loading =
  (opcode: Code) =>
  (address: Code, offset = 0): Code => [address, opcode, 0, unsigned(offset)];
const storing =
  (opcode: Code) =>
  (address: Code, value: Code, offset = 0): Code => [address, value, opcode, 0, unsigned(offset)];

const onLane =
  (opcode: number) =>
  (address: Code, vector: Code, lane: number, offset = 0): Code => [
    loading([vector, 0xfd, opcode])(address, offset),
    lane,
  ];

const LANE_BYTES = Array.from({ length: 8 }, (_, lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte));
const bytesOfLane = (lane: number): Code => LANE_BYTES[lane]!;

const VECTOR_BYTES = new Uint8Array(16);

/** One number fills every lane. */
function vectorConstant(view: Int32Array | Float32Array): (...lanes: number[]) => Code {
  return (...lanes) => {
    view.fill(lanes[0]!).set(lanes);
    const code = [0xfd, 0x0c];
    for (let at = 0; at < 16; at++) code.push(VECTOR_BYTES[at]!);
    return code;
  };
}

export const i32 = {
  of: (value: number): Code => [0x41, signed(value | 0)],
  load: loading(0x28),
  store: storing(0x36),
  equal: plain(0x46),
  less: plain(0x48),
  greater: plain(0x4a),
  countBits: plain(0x69),
  add: plain(0x6a),
  sub: plain(0x6b),
  mul: plain(0x6c),
  and: plain(0x71),
  shiftLeft: plain(0x74),
  shiftRight: plain(0x76),
  /** The first operand if the third is not zero, and otherwise the second. */
  select: plain(0x1b),
};

export const f64 = {
  load: loading(0x2b),
  store: storing(0x39),
  add: plain(0xa0),
  loadFloat: (address: Code, offset: number): Code => [loading(0x2a)(address, offset), 0xbb],
};

export const v128 = {
  ofInts: vectorConstant(new Int32Array(VECTOR_BYTES.buffer)),
  ofFloats: vectorConstant(new Float32Array(VECTOR_BYTES.buffer)),
  load: loading([0xfd, 0x00]),
  loadSplat: loading([0xfd, 0x09]),
  store: storing([0xfd, 0x0b]),
  loadLane: onLane(0x56),
  storeLane: onLane(0x5a),
  /** Picks 32-bit lanes: 0 to 3 from the first operand, and 4 to 7 from the second. */
  shuffle: (a: Code, b: Code, lanes: readonly number[]): Code => [a, b, 0xfd, 0x0d, lanes.map(bytesOfLane)],
  not: simd(0x4d),
  and: simd(0x4e),
  andNot: simd(0x4f),
  or: simd(0x50),
  xor: simd(0x51),
  /** The bits of the first operand where the third's are set, and otherwise those of the second. */
  select: simd(0x52),
  anyTrue: simd(0x53),
};

export const i32x4 = {
  splat: simd(0x11),
  lane: (vector: Code, lane: number): Code => [vector, 0xfd, 0x1b, lane],
  equal: simd(0x37),
  notEqual: simd(0x38),
  less: simd(0x39),
  signBits: simd(0xa4),
  shiftLeft: simd(0xab),
  shiftRight: simd(0xad),
  add: simd(0xae),
  sub: simd(0xb1),
  mul: simd(0xb5),
  min: simd(0xb6),
  minUnsigned: simd(0xb7),
  max: simd(0xb8),
  truncate: simd(0xf8),
};

export const f32x4 = {
  equal: simd(0x41),
  less: simd(0x43),
  lessOrEqual: simd(0x45),
  floor: simd(0x68),
  abs: simd(0xe0),
  negate: simd(0xe1),
  sqrt: simd(0xe3),
  add: simd(0xe4),
  sub: simd(0xe5),
  mul: simd(0xe6),
  div: simd(0xe7),
  min: simd(0xea),
  max: simd(0xeb),
  fromInts: simd(0xfa),
  /** Rounds two 64-bit floats into the first two lanes. */
  fromDoubles: simd(0x5e),
};

const NO_RESULT = 0x40;

/** The code before and after the body of a branch or a loop. */
export type Enclosure = readonly [before: Code, after: Code];

export const frame = {
  when: (condition: Code): Enclosure => [[condition, 0x04, NO_RESULT], 0x0b],
  /**
   * `test` runs before each turn, and `next` after it. The loop has its one exit at its end, or V8 would work out again on
   * every turn whatever only the body uses.
   */
  while: (test: Code, next: Code = []): Enclosure => [
    [test, 0x04, NO_RESULT, 0x03, NO_RESULT],
    [next, test, 0x0d, 0, 0x0b, 0x0b],
  ],
};

const framed = ([before, after]: Enclosure, body: Code): Code => [before, body, after];

export const control = {
  when: (condition: Code, then: Code, otherwise?: Code): Code =>
    framed(frame.when(condition), otherwise === undefined ? then : [then, 0x05, otherwise]),
  while: (test: Code, ...body: Code[]): Code => framed(frame.while(test), body),
  /** `test` runs after each turn. */
  doWhile: (body: Code, test: Code): Code => [0x03, NO_RESULT, body, test, 0x0d, 0, 0x0b],
  call: (index: number, ...args: Code[]): Code => [args, 0x10, unsigned(index)],
  fill: (address: Code, byte: Code, length: Code): Code => [address, byte, length, 0xfc, 0x0b, 0],
};

export interface Local {
  readonly get: Code;
  /** Takes the value that the code before it has left. */
  readonly take: Code;
  set(value: Code): Code;
}

/** They are the same in every function. */
const LOCALS: Local[] = [];

function localAt(index: number): Local {
  const take = flatten([0x21, unsigned(index)], []);
  return { get: flatten([0x20, unsigned(index)], []), take, set: (value) => [value, take] };
}

export const MOST_PAGES = 65_536;

export class WasmFunction {
  readonly parameters: readonly Local[];
  body: Code = [];
  private encoded: Uint8Array | undefined;
  private readonly types: WasmType[] = [];

  constructor(
    readonly name: string,
    readonly parameterTypes: readonly WasmType[],
    readonly results: readonly WasmType[] = [],
  ) {
    this.parameters = parameterTypes.map((type) => this.local(type));
  }

  local(type: WasmType): Local {
    const index = this.types.push(type) - 1;
    return LOCALS[index] ?? (LOCALS[index] = localAt(index));
  }

  locals<const Name extends string>(type: WasmType, ...names: Name[]): Record<Name, Local> {
    return Object.fromEntries(names.map((name) => [name, this.local(type)])) as Record<Name, Local>;
  }

  /** Packs the body, or these bytes in its place. It is then final, and takes a byte for each byte. */
  finish(bytes: ArrayLike<number> = flatten([this.body], [])): this {
    const runs: { type: WasmType; length: number }[] = [];
    for (const type of this.types.slice(this.parameters.length)) {
      if (runs.at(-1)?.type === type) runs.at(-1)!.length++;
      else runs.push({ type, length: 1 });
    }
    const locals = list(runs.map(({ type, length }) => [unsigned(length), type]));
    this.encoded ??= joined([flatten([locals], []), bytes, [0x0b]]);
    this.body = [];
    return this;
  }

  encode(): Uint8Array {
    return this.encoded ?? this.finish().encoded!;
  }
}

export function increase(local: Local, by: Code): Code {
  return local.set(i32.add(local.get, by));
}

/** Appends the code's bytes. */
export function flatten(code: readonly Code[], bytes: number[]): number[] {
  for (let index = 0; index < code.length; index++) {
    const part = code[index]!;
    if (typeof part === 'number') bytes.push(part);
    else flatten(part, bytes);
  }
  return bytes;
}

function sized(code: readonly Code[]): number[] {
  const bytes = flatten(code, []);
  return flatten([unsigned(bytes.length)], []).concat(bytes);
}

function list(items: readonly Code[]): Code {
  return [unsigned(items.length), items];
}

function text(name: string): Code {
  return list([...new TextEncoder().encode(name)]);
}

/** A module that imports `host.memory` and exports each function by its name. */
export function assemble(functions: readonly WasmFunction[], isShared = false): Uint8Array<ArrayBuffer> {
  const section = (id: number, items: readonly Code[]): number[] => [id].concat(sized([list(items)]));
  // Nearly all the bytes are here, so they are joined whole and not walked again.
  const bodies = functions.flatMap((each) => [flatten([unsigned(each.encode().length)], []), each.encode()]);
  const code = [flatten([unsigned(functions.length)], []), ...bodies];
  const types = functions.map((each) => [0x60, list(each.parameterTypes), list(each.results)]);
  const imports = [[text('host'), text('memory'), 0x02, isShared ? [3, 1, unsigned(MOST_PAGES)] : [0, 1]]];
  const typeIndices = functions.map((_, index) => unsigned(index));
  const exports = functions.map((each, index) => [text(each.name), 0, unsigned(index)]);
  const sections = [section(1, types), section(2, imports), section(3, typeIndices), section(7, exports)];
  return joined([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...sections,
    flatten([10, unsigned(lengthOf(code))], []),
    ...code,
  ]);
}

function lengthOf(parts: readonly ArrayLike<number>[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

function joined(parts: readonly ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(lengthOf(parts));
  parts.reduce((start, part) => (bytes.set(part, start), start + part.length), 0);
  return bytes;
}
