import { filledList } from '../../ir/filled-list';
import { hasBody, operandsOf, type Kernel, type Register, type Statement, type StatementOf } from '../../ir/kernel';
import type { FieldPass, Pass } from '../../ir/plan';
import { scalarise } from '../../ir/scalarise';
import { control, f32x4, flatten, frame, i32, i32x4, increase, TYPE, v128, WasmFunction } from './assembler';
import type { Code, Local } from './assembler';
import { CellWriter } from './cell-writer';
import { squaredLength } from './grid';
import { Identities } from './identities';
import { OPCODES } from './instructions';
import { LaneWriter, MOST_VALUES, ZERO, type EmitContext, type Search } from './lane-writer';
import { lastUsersIn, type LastUsers } from './last-users';
import { LANES, SHARED } from './layout';
import { emitNeighbourLoop } from './neighbour-loop';
import { phasesOf, ROWS_A_BLOCK, type Phase } from './phases';

/** The lanes that a block runs for, and those of the blocks around it up to the innermost loop. */
interface Flow {
  readonly mask: Local;
  readonly upToLoop: readonly Local[];
  readonly search?: Search;
}

const { of } = i32;

/** The bytes to the sixteen-byte row that a lane of some indices numbers. */
function rowAddress(indices: Code, lane: number): Code {
  return i32.shiftLeft(i32x4.lane(indices, lane), of(4));
}

/**
 * Emits `setup()` and `body(from, to, thread)` for a pass. Four agents run in the four lanes of each instruction, and
 * branches and loops switch lanes off. The setup's results wait in memory, where reading them costs no register.
 */
export function emitPass(pass: Pass | FieldPass, index: number | string, context: EmitContext): WasmFunction[] {
  const kernel = scalarise(pass.kernel);
  if (kernel.body.length > MOST_VALUES) throw new WebAssembly.CompileError(`body${index} is too long.`);
  const { length } = kernel.types;
  const shared = { reads: filledList<Code>(length, ZERO), constants: new Float64Array(length).fill(Number.NaN) };
  const emitter = (target: WasmFunction): KernelEmitter =>
    new KernelEmitter(new LaneWriter(target, pass as Pass, context), kernel, shared);
  return [
    emitter(new WasmFunction(`setup${index}`, [])).emitSetup(),
    emitter(new WasmFunction(`body${index}`, [TYPE.i32, TYPE.i32, TYPE.i32])).emitBody(pass),
  ];
}

class KernelEmitter {
  private readonly locals: (Local | undefined)[];
  private lastUsers!: LastUsers;
  private readonly arrays: { start: number; spare: number }[] = [];
  private readonly written = new Map<number, Code>();
  /** The registers that are equal in all four lanes. An array that such a one indexes is read in one load. */
  private readonly isAlike: Uint8Array;
  private readonly reads: Code[];
  private readonly constants: Float64Array;
  private readonly cells: CellWriter;
  private readonly identities: Identities;

  constructor(
    private readonly out: LaneWriter,
    private readonly kernel: Kernel,
    shared: { reads: Code[]; constants: Float64Array },
  ) {
    ({ reads: this.reads, constants: this.constants } = shared);
    this.cells = new CellWriter(out, this.reads);
    this.identities = new Identities(this.constants);
    this.locals = filledList<Local | undefined>(kernel.types.length, undefined);
    this.isAlike = new Uint8Array(kernel.types.length);
    for (const statement of kernel.setup) if ('target' in statement) this.isAlike[statement.target] = 1;
  }

  emitSetup(): WasmFunction {
    const flow = { mask: this.out.target.local(TYPE.v128), upToLoop: [] };
    for (const statement of this.kernel.setup as StatementOf<
      'constant' | 'uniform' | 'operation' | 'table' | 'total'
    >[]) {
      const address = this.out.context.reserve(16);
      this.out.push(of(0));
      this.out.push(v128.store([], this.valueOf(statement, flow), address));
      this.reads[statement.target] = flatten([v128.load(of(0), address)], []);
    }
    return this.out.finish();
  }

  emitBody(pass: Pass | FieldPass): WasmFunction {
    const { out } = this;
    this.lastUsers = lastUsersIn(this.kernel);
    // The third parameter comes as the thread's number, and from here on holds the address of its scratch.
    const offset = i32.mul(out.scratch, i32.load(of(SHARED.scratchBytes)));
    out.emit(out.target.parameters[2]!.set(i32.add(i32.load(of(SHARED.scratch)), offset)));
    if ('field' in pass) {
      this.cells.eachCell(pass.field, () => {
        this.statements(this.kernel.body, { mask: out.hold(v128.ofInts(-1)), upToLoop: [] });
        return this.written;
      });
      return out.finish();
    }
    const phases = phasesOf(this.kernel);
    if (phases) this.emitPhases(phases);
    else {
      this.eachFour(out.target.parameters[1]!, [], (flow) => {
        this.statements(this.kernel.body, flow);
        out.storeRows(this.written);
      });
    }
    return out.finish();
  }

  /** From the row in the first parameter on. `next` runs after each four. */
  private eachFour(end: Local, next: Code, write: (flow: Flow) => void): void {
    const { out } = this;
    const row = out.target.parameters[0]!;
    out.block(frame.while(i32.less(row.get, end.get), [increase(row, of(4)), next]), () => {
      const mask = out.hold(i32x4.less(i32x4.add(i32x4.splat(row.get), v128.ofInts(...LANES)), i32x4.splat(end.get)));
      write({ mask, upToLoop: [] });
    });
  }

  /** Each phase runs over a whole block of rows, and leaves in memory what later ones need. */
  private emitPhases(phases: readonly Phase[]): void {
    const { out, reads } = this;
    const [row, end] = out.target.parameters as [Local, Local];
    out.block(frame.while(i32.less(row.get, end.get)), () => {
      const first = out.hold(row.get, TYPE.i32);
      const full = i32.add(row.get, of(ROWS_A_BLOCK));
      const blockEnd = out.hold(i32.select(full, end.get, i32.less(full, end.get)), TYPE.i32);
      const place = out.target.local(TYPE.i32);
      // Addresses are used again, so that all of them stay in the fastest cache.
      const addresses = new Map<Register, number>();
      const free: number[] = [];
      for (const phase of phases) {
        out.emit(row.set(first.get), place.set(out.scratch));
        this.eachFour(blockEnd, increase(place, of(16)), (flow) => {
          this.statements(phase.statements, flow);
          for (const register of phase.handsOn) {
            const address = free.pop() ?? out.reserve(ROWS_A_BLOCK * 4);
            addresses.set(register, address);
            out.emit(v128.store(place.get, reads[register]!, address));
            reads[register] = flatten([v128.load(place.get, address)], []);
          }
          if (phase === phases.at(-1)) out.storeRows(this.written);
        });
        free.push(...phase.finishes.map((register) => addresses.get(register)!));
      }
    });
  }

  private statements(statements: readonly Statement[], flow: Flow): void {
    for (let at = 0; at < statements.length; at++) {
      const statement = statements[at]!;
      this.statement(statement, flow);
      this.release(statement, operandsOf(statement));
      if (hasBody(statement)) this.release(statement, this.lastUsers.readInside.get(statement) ?? []);
    }
  }

  /** Gives back the locals that `user` was the last to need, of some that it reads. */
  private release(user: Statement, operands: readonly Register[]): void {
    for (let at = 0; at < operands.length; at++) {
      const register = operands[at]!;
      const local = this.locals[register];
      if (!local || this.lastUsers.of[register] !== user) continue;
      this.out.giveBack(local);
      this.locals[register] = undefined;
    }
  }

  private assign(register: Register, value: Code): void {
    this.reads[register] = (this.locals[register] = this.out.borrow(value)).get;
  }

  /** Nearly all statements come here, so it writes the operands at once, and returns only the code that follows them. */
  private operate(statement: StatementOf<'operation'>): Code {
    const { target, operation, args } = statement;
    const { out, reads, constants, isAlike } = this;
    const a = args[0]!;
    const b = args[args.length > 1 ? 1 : 0]!;
    const c = args[args.length - 1]!;
    isAlike[target] = isAlike[a]! & isAlike[b]! & isAlike[c]!;
    const kept = this.identities.operandKept(statement);
    if (kept !== undefined) return this.reads[kept]!;
    if (operation === 'select') {
      // A choice takes three instructions, but only one where a side has no bits set.
      if (Object.is(constants[b], 0)) return v128.andNot(reads[c]!, reads[a]!);
      if (Object.is(constants[c], 0)) return v128.and(reads[b]!, reads[a]!);
      out.push(reads[b]!);
      out.push(reads[c]!);
    }
    out.push(reads[a]!);
    if (operation === 'shiftLeft' || operation === 'shiftRight') out.push(of(constants[b]!));
    else if (args.length === 2) out.push(reads[b]!);
    return OPCODES.get(operation)!;
  }

  private statement(statement: Statement, flow: Flow): void {
    const { reads } = this;
    const { mask } = flow;
    switch (statement.kind) {
      case 'operation':
        return this.assign(statement.target, this.operate(statement));
      case 'variable':
        return this.assign(statement.target, reads[statement.value]!);
      case 'set': {
        const variable = this.locals[statement.variable]!;
        return this.out.emit(variable.set(v128.select(reads[statement.value]!, variable.get, mask.get)));
      }
      case 'accumulate': {
        const total = this.locals[statement.variable]!;
        const value = reads[statement.value]!;
        const when = this.constants[statement.when] ? mask.get : v128.and(mask.get, reads[statement.when]!);
        const isSum = statement.how === 'sum';
        if (isSum) return this.out.emit(total.set(f32x4.add(total.get, v128.and(value, when))));
        const extreme = f32x4[statement.how as 'min' | 'max'](total.get, value);
        return this.out.emit(total.set(v128.select(extreme, total.get, when)));
      }
      case 'array': {
        // A spare item at the end takes the writes of lanes that are switched off.
        const start = this.out.reserve((statement.length + 1) * 16);
        this.arrays[statement.target] = { start, spare: statement.length };
        // A fill is a call out of WebAssembly, which costs more than this loop.
        const left = this.out.hold(of(statement.length * 16), TYPE.i32);
        const clear = [increase(left, of(-16)), v128.store(i32.add(this.out.scratch, left.get), ZERO, start)];
        return this.out.emit(control.doWhile(clear, left.get));
      }
      case 'arraySet':
        return this.writeItem(statement, mask);
      case 'if': {
        const inner = this.out.hold(v128.and(mask.get, reads[statement.condition]!));
        return this.out.block(frame.when(v128.anyTrue(inner.get)), () =>
          this.statements(statement.body, { ...flow, mask: inner, upToLoop: [...flow.upToLoop, inner] }),
        );
      }
      case 'loop': {
        const inner = this.out.hold(mask.get);
        const counter = this.out.hold(ZERO);
        reads[statement.target] = counter.get;
        this.isAlike[statement.target] = 1;
        const test = [
          inner.set(v128.and(inner.get, i32x4.less(counter.get, reads[statement.count]!))),
          v128.anyTrue(inner.get),
        ];
        return this.out.block(frame.while(test, counter.set(i32x4.add(counter.get, v128.ofInts(1)))), () =>
          this.statements(statement.body, { ...flow, mask: inner, upToLoop: [inner] }),
        );
      }
      case 'break': {
        const leaving = this.out.hold(v128.and(mask.get, reads[statement.condition]!));
        return this.out.emit(flow.upToLoop.map((each) => each.set(v128.andNot(each.get, leaving.get))));
      }
      case 'neighbours':
        return emitNeighbourLoop(this.out, statement.population, reads[statement.radius]!, mask, (inner, search) =>
          this.statements(statement.body, { mask: inner, upToLoop: [], search }),
        );
      case 'deposit':
        return this.cells.deposit(statement, mask);
      case 'ownCell':
      case 'cell':
      case 'deposited':
        return this.assign(statement.target, this.cells.valueOf(statement));
      case 'write':
        this.written.set(statement.column, reads[statement.value]!);
        return;
      default:
        this.assign(statement.target, this.valueOf(statement, flow));
    }
  }

  private valueOf(
    statement: StatementOf<
      | 'constant'
      | 'uniform'
      | 'operation'
      | 'table'
      | 'total'
      | 'read'
      | 'readRow'
      | 'offset'
      | 'distanceSquared'
      | 'arrayGet'
    >,
    { search }: Flow,
  ): Code {
    const type = this.kernel.types[statement.target];
    switch (statement.kind) {
      case 'constant':
        this.constants[statement.target] = statement.value;
        return type === 'float'
          ? v128.ofFloats(statement.value)
          : v128.ofInts(type === 'bool' ? -statement.value : statement.value);
      case 'uniform': {
        const word = v128.loadSplat(of(0), this.out.context.uniformsAt + statement.offset * 4);
        return type === 'bool' ? i32x4.notEqual(word, ZERO) : word;
      }
      case 'operation':
        return this.operate(statement);
      case 'table': {
        const rowAt = (lane: number): Code =>
          v128.load(i32.add(i32.load(of(SHARED.tables)), rowAddress(this.reads[statement.row]!, lane)));
        return this.out.texel(`table ${statement.row}`, rowAt)[statement.lane]!;
      }
      case 'read':
        return this.out.column(statement.of === 'self' ? undefined : search, statement.buffer, statement.column);
      case 'readRow':
        return this.out.columnOfRows(statement.row, this.reads[statement.row]!, statement.buffer, statement.column);
      case 'total':
        return v128.loadSplat(of(0), this.out.context.totalsAt + (statement.tally * 4 + statement.lane) * 4);
      case 'offset':
        return search!.offset[statement.lane]?.get ?? ZERO;
      case 'distanceSquared':
        return squaredLength(search!.offset);
      case 'arrayGet':
        return this.arrayItem(statement.array, statement.index);
    }
  }

  private itemAddress(indices: Code, lane: number): Code {
    return i32.add(this.out.scratch, rowAddress(indices, lane));
  }

  private arrayItem(array: Register, index: Register): Code {
    const { start } = this.arrays[array]!;
    const indices = this.reads[index]!;
    if (this.isAlike[index]) return v128.load(this.itemAddress(indices, 0), start);
    return LANES.reduce<Code>(
      (item, lane) => v128.loadLane(this.itemAddress(indices, lane), item, lane, start + lane * 4),
      ZERO,
    );
  }

  private writeItem({ array, index, value }: StatementOf<'arraySet'>, mask: Local): void {
    const { start, spare } = this.arrays[array]!;
    const indices = this.reads[index]!;
    const item = this.reads[value]!;
    if (this.isAlike[index])
      return this.out.emit(
        v128.store(this.itemAddress(indices, 0), v128.select(item, this.arrayItem(array, index), mask.get), start),
      );
    const places = this.out.hold(v128.select(indices, v128.ofInts(spare), mask.get)).get;
    this.out.emit(LANES.map((lane) => v128.storeLane(this.itemAddress(places, lane), item, lane, start + lane * 4)));
  }
}
