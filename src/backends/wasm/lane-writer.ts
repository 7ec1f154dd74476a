import type { Pass, Program } from '../../ir/plan';
import { i32, i32x4, TYPE, v128, type Code, type Enclosure, type Local, type WasmFunction } from './assembler';
import { Bytes } from './bytes';
import { transpose } from './instructions';
import { FIELD, LANES, recordOf, SCRATCH } from './layout';

export interface EmitContext {
  readonly program: Program;
  readonly uniformsAt: number;
  readonly totalsAt: number;
  readonly searchFunction: number;
  /** Sets bytes aside in the fixed part of memory, which all threads read. */
  reserve(bytes: number): number;
  /** The most scratch that any function has asked for. */
  scratchBytes: number;
}

/** For each lane, the neighbour that the loop has come to. */
export interface Search {
  readonly population: number;
  readonly slots: readonly Local[];
  readonly offset: readonly (Local | undefined)[];
}

type HeldType = (typeof TYPE)['i32' | 'v128'];

/** Of one function. The engine would take minutes and gigabytes to optimise a much longer one. */
export const MOST_VALUES = 50_000;

const { of } = i32;
export const ZERO = v128.ofInts(0);

/** Writes one function of a pass: its blocks and locals, and its reads and writes of four agents' rows at a time. */
export class LaneWriter {
  private readonly bytes = new Bytes();
  /** What each open block has loaded. */
  private readonly texels = [new Map<string, Code[]>()];
  /** The locals of each open block. */
  private readonly held: [Local, HeldType][][] = [[]];
  private readonly spare: Record<HeldType, Local[]> = { [TYPE.i32]: [], [TYPE.v128]: [] };
  private values = 0;
  private scratchBytes: number = SCRATCH.end;

  constructor(
    readonly target: WasmFunction,
    readonly pass: Pass,
    readonly context: EmitContext,
  ) {}

  /** Of the first lane. */
  get row(): Code {
    return this.target.parameters[0]!.get;
  }

  /** The address of the running thread's scratch. */
  get scratch(): Code {
    return this.target.parameters[2]!.get;
  }

  /** Sets bytes aside in each thread's scratch, and returns their offset. */
  reserve(bytes: number): number {
    this.scratchBytes += bytes;
    this.context.scratchBytes = Math.max(this.context.scratchBytes, this.scratchBytes);
    return this.scratchBytes - bytes;
  }

  emit(...code: Code[]): void {
    this.bytes.add(code);
  }

  /** Leaves a value for the code that follows. */
  push(value: Code): void {
    this.bytes.add(value);
  }

  block([before, after]: Enclosure, write: () => void): void {
    this.emit(before);
    this.texels.push(new Map());
    this.held.push([]);
    write();
    for (const [local, type] of this.held.pop()!) this.giveBack(local, type);
    this.texels.pop();
    this.emit(after);
  }

  finish(): WasmFunction {
    return this.target.finish(this.bytes.written);
  }

  /** Keeps a value until the open block ends. */
  hold(value: Code, type: HeldType = TYPE.v128): Local {
    const local = this.borrow(value, type);
    this.held.at(-1)!.push([local, type]);
    return local;
  }

  /** Keeps a value until it is given back. Locals are reused, since the engine pays for each at every branch and loop. */
  borrow(value: Code, type: HeldType = TYPE.v128): Local {
    if (++this.values > MOST_VALUES) throw new WebAssembly.CompileError(`${this.target.name} is too long.`);
    const local = this.spare[type].pop() ?? this.target.local(type);
    this.bytes.add(value);
    this.bytes.add(local.take);
    return local;
  }

  giveBack(local: Local, type: HeldType = TYPE.v128): void {
    this.spare[type].push(local);
  }

  /** Loads four floats for each lane, once in a block, as four columns. */
  texel(key: string, load: (lane: number) => Code): Code[] {
    return this.once(key, () => this.transposed(LANES.map(load)));
  }

  private once(key: string, write: () => Code[]): Code[] {
    let known = this.texels.findLast((loaded) => loaded.has(key))?.get(key);
    if (!known) this.texels.at(-1)!.set(key, (known = write()));
    return known;
  }

  column(search: Omit<Search, 'offset'> | undefined, buffer: number, column: number): Code {
    const population = search?.population ?? this.pass.population;
    const rowBytes = this.context.program.populations[population]!.widths[buffer]! * 4;
    const key = `${search ? 'neighbour' : 'self'} ${buffer}`;
    const addresses = (): Code[] =>
      this.once(key, () => {
        const rows = this.hold(i32.load(of(recordOf(population) + FIELD.buffers + buffer * 4)), TYPE.i32).get;
        const own = search?.slots.map((slot) => slot.get) ?? [this.row];
        return own.map((row) => this.hold(i32.add(rows, i32.mul(row, of(rowBytes))), TYPE.i32).get);
      });
    const start = (column & ~3) * 4;
    const load = (lane: number): Code =>
      search ? v128.load(addresses()[lane]!, start) : v128.load(addresses()[0]!, start + lane * rowBytes);
    return this.texel(`${key} ${start}`, load)[column & 3]!;
  }

  /** Of other rows of the pass's own population. `key` names them. Lanes that are switched off stay within it too. */
  columnOfRows(key: number, indices: Code, buffer: number, column: number): Code {
    const record = recordOf(this.pass.population);
    const rowBytes = this.context.program.populations[this.pass.population]!.widths[buffer]! * 4;
    const within = i32x4.minUnsigned(indices, v128.loadSplat(of(record + FIELD.count)));
    const rows = i32.load(of(record + FIELD.buffers + buffer * 4));
    const start = (column & ~3) * 4;
    const load = (lane: number): Code =>
      v128.load(i32.add(rows, i32.mul(i32x4.lane(within, lane), of(rowBytes))), start);
    return this.texel(`row ${key} ${buffer} ${start}`, load)[column & 3]!;
  }

  storeRows(written: ReadonlyMap<number, Code>): void {
    const { population, buffer } = this.pass;
    const width = this.context.program.populations[population]!.widths[buffer]!;
    const rows = i32.load(of(recordOf(population) + (buffer === 0 ? FIELD.next : FIELD.buffers + buffer * 4)));
    const address = this.hold(i32.add(rows, i32.mul(this.row, of(width * 4))), TYPE.i32);
    for (let column = 0; column < width; column += 4) {
      const columns = LANES.map((lane) => written.get(column + lane) ?? ZERO);
      const texels = this.transposed(columns);
      this.emit(texels.map((texel, lane) => v128.store(address.get, texel, (lane * width + column) * 4)));
    }
  }

  /** Holds the results, and none of the steps on the way. */
  private transposed(rows: readonly Code[]): Code[] {
    const steps: Local[] = [];
    const columns = transpose(rows, (value) => steps[steps.push(this.borrow(value)) - 1]!.get);
    for (const local of steps) {
      if (columns.includes(local.get)) this.held.at(-1)!.push([local, TYPE.v128]);
      else this.giveBack(local);
    }
    return columns;
  }
}
