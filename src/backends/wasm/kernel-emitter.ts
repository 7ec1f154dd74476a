import type { Kernel, Register, Statement, StatementOf } from '../../ir/kernel';
import type { Primitive } from '../../ir/operations';
import type { Pass, Program } from '../../ir/plan';
import { scalarise } from '../../ir/scalarise';
import {
  control,
  f32x4,
  flatten,
  i32,
  i32x4,
  increase,
  TYPE,
  v128,
  WasmFunction,
  type Code,
  type Local,
} from './assembler';
import { shortWay, squaredLength } from './grid';
import { INSTRUCTIONS, transpose } from './instructions';
import { FIELD, LANES, recordOf, SHARED } from './layout';

export interface EmitContext {
  readonly program: Program;
  readonly uniformsAt: number;
  readonly searchFunction: number;
  /** Sets bytes aside in the fixed part of memory. */
  reserve(bytes: number): number;
}

/** The lanes that a block runs for, and those of the blocks around it up to the innermost loop. */
interface Flow {
  readonly mask: Local;
  readonly upToLoop: readonly Local[];
  readonly search?: Search;
}

/** For each lane, the neighbour that the loop has come to. */
interface Search {
  readonly population: number;
  readonly slots: readonly Local[];
  readonly offset: readonly (Local | undefined)[];
}

interface Scope {
  /** Flattened as it is written, so that the nested pieces die young and cost the collector little. */
  readonly code: number[];
  readonly texels: Map<string, Code[]>;
}

const { of } = i32;
const ZERO = v128.ofInts(0);

/** The bytes to the sixteen-byte row that a lane of some indices numbers. */
function rowAddress(indices: Code, lane: number): Code {
  return i32.shiftLeft(i32x4.lane(indices, lane), of(4));
}

/**
 * Emits `setup()` and `body(from, to)` for a pass. Four agents run in the four lanes of each instruction, and
 * branches and loops switch lanes off. The setup's results wait in memory, where reading them costs no register.
 */
export function emitPass(pass: Pass, index: number, context: EmitContext): WasmFunction[] {
  const kernel = scalarise(pass.kernel);
  const shared = { reads: [] as Code[], constants: [] as number[] };
  const setup = new KernelEmitter(new WasmFunction(`setup${index}`, []), pass, kernel, context, shared);
  const body = new KernelEmitter(new WasmFunction(`body${index}`, [TYPE.i32, TYPE.i32]), pass, kernel, context, shared);
  return [setup.emitSetup(), body.emitBody()];
}

class KernelEmitter {
  private readonly scopes: Scope[] = [];
  private readonly variables: Local[] = [];
  private readonly arrays: { start: number; spare: number }[] = [];
  private readonly written = new Map<number, Code>();
  /** The registers that are equal in all four lanes. An array that such a one indexes is read in one load. */
  private readonly isAlike: boolean[] = [];
  private readonly reads: Code[];
  private readonly constants: number[];

  constructor(
    private readonly target: WasmFunction,
    private readonly pass: Pass,
    private readonly kernel: Kernel,
    private readonly context: EmitContext,
    shared: { reads: Code[]; constants: number[] },
  ) {
    ({ reads: this.reads, constants: this.constants } = shared);
    for (const statement of kernel.setup) if ('target' in statement) this.isAlike[statement.target] = true;
  }

  emitSetup(): WasmFunction {
    const flow = { mask: this.target.local(TYPE.v128), upToLoop: [] };
    this.target.body = this.block(() => {
      for (const statement of this.kernel.setup as StatementOf<'constant' | 'uniform' | 'operation' | 'table'>[]) {
        const address = this.context.reserve(16);
        this.emit(v128.store(of(0), this.valueOf(statement, flow), address));
        this.reads[statement.target] = v128.load(of(0), address);
      }
    });
    return this.target;
  }

  emitBody(): WasmFunction {
    const [row, end] = this.target.parameters as [Local, Local];
    const mask = this.target.local(TYPE.v128);
    const batch = this.block(() => {
      this.emit(mask.set(i32x4.less(i32x4.add(i32x4.splat(row.get), v128.ofInts(...LANES)), i32x4.splat(end.get))));
      this.statements(this.kernel.body, { mask, upToLoop: [] });
      this.storeRows();
    });
    this.target.body = control.while(i32.less(row.get, end.get), batch, increase(row, of(4)));
    return this.target;
  }

  private get row(): Code {
    return this.target.parameters[0]!.get;
  }

  private emit(...code: Code[]): void {
    flatten(code, this.scopes.at(-1)!.code);
  }

  private block(write: () => void): Code {
    this.scopes.push({ code: [], texels: new Map() });
    write();
    return this.scopes.pop()!.code;
  }

  private hold(value: Code, type: (typeof TYPE)['i32' | 'v128'] = TYPE.v128): Local {
    const local = this.target.local(type);
    this.emit(local.set(value));
    return local;
  }

  private statements(statements: readonly Statement[], flow: Flow): void {
    for (const statement of statements) this.statement(statement, flow);
  }

  private statement(statement: Statement, flow: Flow): void {
    const { reads } = this;
    const { mask } = flow;
    switch (statement.kind) {
      case 'variable':
        reads[statement.target] = (this.variables[statement.target] = this.hold(reads[statement.value]!)).get;
        return;
      case 'set': {
        const variable = this.variables[statement.variable]!;
        return this.emit(variable.set(v128.select(reads[statement.value]!, variable.get, mask.get)));
      }
      case 'accumulate': {
        const [total, value] = [this.variables[statement.variable]!, reads[statement.value]!];
        const when = this.constants[statement.when] ? mask.get : v128.and(mask.get, reads[statement.when]!);
        const isSum = statement.how === 'sum';
        return this.emit(
          total.set(
            isSum
              ? f32x4.add(total.get, v128.and(value, when))
              : v128.select(f32x4[statement.how as 'min' | 'max'](total.get, value), total.get, when),
          ),
        );
      }
      case 'array': {
        // A spare item at the end takes the writes of lanes that are switched off.
        const start = this.context.reserve((statement.length + 1) * 16);
        this.arrays[statement.target] = { start, spare: statement.length };
        return this.emit(control.fill(of(start), of(0), of(statement.length * 16)));
      }
      case 'arraySet':
        return this.writeItem(statement, mask);
      case 'if': {
        const inner = this.hold(v128.and(mask.get, reads[statement.condition]!));
        const body = this.block(() =>
          this.statements(statement.body, { ...flow, mask: inner, upToLoop: [...flow.upToLoop, inner] }),
        );
        return this.emit(control.when(v128.anyTrue(inner.get), body));
      }
      case 'loop': {
        const [inner, counter] = [this.hold(mask.get), this.hold(ZERO)];
        reads[statement.target] = counter.get;
        this.isAlike[statement.target] = true;
        const body = this.block(() => this.statements(statement.body, { ...flow, mask: inner, upToLoop: [inner] }));
        const test = [
          inner.set(v128.and(inner.get, i32x4.less(counter.get, reads[statement.count]!))),
          v128.anyTrue(inner.get),
        ];
        return this.emit(control.while(test, body, counter.set(i32x4.add(counter.get, v128.ofInts(1)))));
      }
      case 'break': {
        const leaving = this.hold(v128.and(mask.get, reads[statement.condition]!));
        return this.emit(flow.upToLoop.map((each) => each.set(v128.andNot(each.get, leaving.get))));
      }
      case 'neighbours':
        return this.neighbours(statement, flow);
      case 'write':
        this.written.set(statement.column, reads[statement.value]!);
        return;
      default:
        if (statement.kind === 'operation')
          this.isAlike[statement.target] = statement.args.every((arg) => this.isAlike[arg]);
        reads[statement.target] = this.hold(this.valueOf(statement, flow)).get;
    }
  }

  private valueOf(
    statement: StatementOf<
      'constant' | 'uniform' | 'operation' | 'table' | 'read' | 'offset' | 'distanceSquared' | 'arrayGet'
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
        const word = v128.loadSplat(of(0), this.context.uniformsAt + statement.offset * 4);
        return type === 'bool' ? i32x4.notEqual(word, ZERO) : word;
      }
      case 'operation': {
        const args = statement.args.map((arg) => this.reads[arg]!);
        if (statement.operation.startsWith('shift')) args[1] = of(this.constants[statement.args[1]!]!);
        return INSTRUCTIONS[statement.operation as Primitive](...args);
      }
      case 'table': {
        const rowAt = (lane: number): Code =>
          v128.load(i32.add(i32.load(of(SHARED.tables)), rowAddress(this.reads[statement.row]!, lane)));
        return this.texel(`table ${statement.row}`, rowAt)[statement.lane]!;
      }
      case 'read':
        return this.column(statement.of === 'self' ? undefined : search, statement.buffer, statement.column);
      case 'offset':
        return search!.offset[statement.lane]?.get ?? ZERO;
      case 'distanceSquared':
        return squaredLength(search!.offset);
      case 'arrayGet':
        return this.arrayItem(statement.array, statement.index);
    }
  }

  private arrayItem(array: Register, index: Register): Code {
    const [{ start }, indices] = [this.arrays[array]!, this.reads[index]!];
    if (this.isAlike[index]) return v128.load(rowAddress(indices, 0), start);
    return LANES.reduce<Code>(
      (item, lane) => v128.loadLane(rowAddress(indices, lane), item, lane, start + lane * 4),
      ZERO,
    );
  }

  private writeItem({ array, index, value }: StatementOf<'arraySet'>, mask: Local): void {
    const [{ start, spare }, indices, item] = [this.arrays[array]!, this.reads[index]!, this.reads[value]!];
    if (this.isAlike[index])
      return this.emit(
        v128.store(rowAddress(indices, 0), v128.select(item, this.arrayItem(array, index), mask.get), start),
      );
    const places = this.hold(v128.select(indices, v128.ofInts(spare), mask.get)).get;
    this.emit(LANES.map((lane) => v128.storeLane(rowAddress(places, lane), item, lane, start + lane * 4)));
  }

  /** Loads four floats for each lane, once in a block, as four columns. */
  private texel(key: string, load: (lane: number) => Code): Code[] {
    let columns = this.scopes.findLast((scope) => scope.texels.has(key))?.texels.get(key);
    if (!columns)
      this.scopes.at(-1)!.texels.set(key, (columns = transpose(LANES.map(load), (value) => this.hold(value).get)));
    return columns;
  }

  private column(search: Omit<Search, 'offset'> | undefined, buffer: number, column: number): Code {
    const population = search?.population ?? this.pass.population;
    const rowBytes = this.context.program.populations[population]!.widths[buffer]! * 4;
    const rows = i32.load(of(recordOf(population) + FIELD.buffers + buffer * 4));
    const address = (row: Code): Code => i32.add(rows, i32.mul(row, of(rowBytes)));
    const start = (column & ~3) * 4;
    const load = (lane: number): Code =>
      search
        ? v128.load(address(search.slots[lane]!.get), start)
        : v128.load(address(this.row), start + lane * rowBytes);
    return this.texel(`${search ? 'neighbour' : 'self'} ${buffer} ${start}`, load)[column & 3]!;
  }

  private storeRows(): void {
    const { population, buffer } = this.pass;
    const width = this.context.program.populations[population]!.widths[buffer]!;
    const rows = i32.load(of(recordOf(population) + (buffer === 0 ? FIELD.next : FIELD.buffers + buffer * 4)));
    const address = this.hold(i32.add(rows, i32.mul(this.row, of(width * 4))), TYPE.i32);
    for (let column = 0; column < width; column += 4) {
      const texels = transpose(
        LANES.map((lane) => this.written.get(column + lane) ?? ZERO),
        (value) => this.hold(value).get,
      );
      this.emit(texels.map((texel, lane) => v128.store(address.get, texel, (lane * width + column) * 4)));
    }
  }

  /** Lists each lane's neighbours, and then runs the body on the next one of all four lists at once. */
  private neighbours({ population, radius, body }: StatementOf<'neighbours'>, flow: Flow): void {
    const { program, searchFunction } = this.context;
    const record = recordOf(population);
    const centre = [0, 1, 2].map((axis) => (axis === 1 && program.flat ? undefined : this.column(undefined, 0, axis)));
    const centres = transpose([centre[0]!, centre[1] ?? ZERO, centre[2]!, ZERO], (value) => this.hold(value).get);
    const radii = this.hold(this.reads[radius]!).get;
    const searching = this.hold(i32x4.signBits(v128.and(flow.mask.get, f32x4.less(ZERO, radii))), TYPE.i32);
    const listOf = (lane: number): Code => i32.load(of(SHARED.lists + lane * 4));
    const countsAt = this.context.reserve(16);
    const counts = LANES.map((lane) => {
      const count = this.hold(of(0), TYPE.i32);
      const skip = population === this.pass.population ? i32.add(this.row, of(lane)) : of(-1);
      const found = control.call(
        searchFunction,
        of(record),
        centres[lane]!,
        v128.shuffle(radii, radii, [lane, lane, lane, lane]),
        skip,
        listOf(lane),
      );
      this.emit(
        control.when(i32.and(searching.get, of(1 << lane)), count.set(found)),
        i32.store(of(0), count.get, countsAt + lane * 4),
      );
      return count;
    });

    const turn = this.hold(of(0), TYPE.i32);
    const mask = this.target.local(TYPE.v128);
    const half = this.context.reserve(16);
    this.emit(v128.store(of(0), v128.ofFloats(0.5), half));
    const visit = this.block(() => {
      const slots = counts.map((count, lane) =>
        this.hold(
          i32.select(
            i32.load(i32.add(listOf(lane), i32.shiftLeft(turn.get, of(2)))),
            of(0),
            i32.less(turn.get, count.get),
          ),
          TYPE.i32,
        ),
      );
      const offset = centre.map((own, axis) => {
        if (own === undefined) return undefined;
        const difference = this.hold(f32x4.sub(this.column({ population, slots }, 0, axis), own));
        const along = (field: number): Code => v128.loadSplat(of(0), record + field + axis * 4);
        if (program.wraps[axis])
          this.emit(shortWay(difference, along(FIELD.period), along(FIELD.perPeriod), v128.load(of(0), half)));
        return difference;
      });
      this.statements(body, { mask, upToLoop: [], search: { population, slots, offset } });
    });
    const test = [mask.set(i32x4.less(i32x4.splat(turn.get), v128.load(of(0), countsAt))), v128.anyTrue(mask.get)];
    this.emit(control.while(test, visit, increase(turn, of(1))));
  }
}
