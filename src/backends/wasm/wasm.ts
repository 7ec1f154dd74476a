import type { Cells } from '../../ir/cells';
import { MOST_PAIRS, type Backend, type Executor, type TableChange } from '../../ir/executor';
import type { GridShape } from '../../ir/grid';
import type { Program } from '../../ir/plan';
import { tallyCount, workAcrossRows, worksAcrossRows } from '../across-rows';
import { CpuExecutor } from '../cpu-executor';
import { assemble, TYPE, v128, WasmFunction } from './assembler';
import { CellStore } from './cell-store';
import { depositFunction, depositsIn } from './deposits';
import { searchFunction } from './grid';
import { emitPass } from './kernel-emitter';
import { FIELD, fieldRecordOf, recordOf, SCRATCH } from './layout';
import { Heap } from './memory';
import { Runner, type Reached, type Task, type Threads } from './runner';
import { Entry, shareCode } from './shared-code';
import { sortFunctions } from './sort';

/** The least and the most that one call takes. */
const AGENT_ROWS = [16, 2048] as const;
const SORTED_ROWS = [1024, 4096] as const;
const CELL_ROWS = [4, 32] as const;

interface PassFunctions {
  readonly setup: number;
  readonly body: Task;
}

const gridFunctions = new Map<string, readonly WasmFunction[]>();

/** The search and then the sort, which depend only on the kind of space, so each is written once. */
function gridFunctionsFor({ populations, flat, wraps }: Program): readonly WasmFunction[] {
  if (!populations.some(({ searched }) => searched)) return [];
  const key = [flat, ...wraps].join();
  if (!gridFunctions.has(key)) gridFunctions.set(key, [searchFunction(flat, wraps), ...sortFunctions()]);
  return gridFunctions.get(key)!;
}

/** Runs a program as WebAssembly SIMD, emitted for it alone. */
class WasmExecutor extends CpuExecutor implements Executor {
  /** The program as memory is laid out for it, with the stand-ins of shared code. */
  private readonly emitted: Program;
  private readonly heap: Heap;
  private readonly uniformsAt: number;
  private readonly totalsAt: number;
  private readonly runner: Runner;
  private readonly sorts: readonly { find: Task; order: number; move: Task }[];
  private readonly addDeposits: number;
  private readonly passes: readonly (PassFunctions & { population: number; deposits: number; entry?: Entry })[];
  private readonly fieldPasses: readonly { rule: PassFunctions; repeat: PassFunctions }[];
  /** Where the fields lie, between the fixed part of memory and the heap's arrays. */
  private readonly fieldsAt: number;
  private fields: readonly CellStore[] = [];

  constructor(program: Program, threads: Threads | undefined) {
    super(program);
    const { emitted, calls } = shareCode(program);
    this.emitted = emitted;
    const uniformsAt = (this.uniformsAt = fieldRecordOf(emitted, program.fields.length));
    let fixedBytes = uniformsAt + emitted.uniformWords * 4;
    const reserve = (bytes: number): number => (fixedBytes += bytes) - bytes;
    const totalsAt = (this.totalsAt = reserve(tallyCount(program) * 16));
    const context = { program: emitted, uniformsAt, totalsAt, searchFunction: 0, reserve, scratchBytes: SCRATCH.end };
    const functions = [
      ...gridFunctionsFor(program),
      depositFunction(),
      ...emitted.passes.flatMap((pass, index) => emitPass(pass, index, context)),
      ...program.fields.flatMap(({ rule, repeat }, field) => [
        ...emitPass({ field, kernel: rule }, `Rule${field}`, context),
        ...emitPass({ field, kernel: repeat }, `Repeat${field}`, context),
      ]),
    ];
    this.fieldsAt = Math.ceil(fixedBytes / 64) * 64;
    this.heap = new Heap(program, this.fieldsAt, context.scratchBytes);
    const runner = (this.runner = new Runner(functions, this.heap, threads));
    this.sorts = program.populations.map((_, population) => ({
      find: runner.task('findCells', ...SORTED_ROWS, recordOf(population)),
      order: runner.indexOf('orderRows'),
      move: runner.task('moveRows', ...SORTED_ROWS, recordOf(population)),
    }));
    this.addDeposits = runner.indexOf('addDeposits');
    const named = (name: number | string, rows: readonly [number, number]): PassFunctions => ({
      setup: runner.indexOf(`setup${name}`),
      body: runner.task(`body${name}`, ...rows),
    });
    const words = { uniforms: uniformsAt / 4, totals: totalsAt / 4, arguments: uniformsAt / 4 + program.uniformWords };
    this.passes = program.passes.map((pass, index) => {
      const { code, standIns } = calls[index]!;
      const entry = standIns && new Entry(pass.kernel, standIns, words);
      return { population: pass.population, deposits: depositsIn(pass), entry, ...named(code, AGENT_ROWS) };
    });
    this.fieldPasses = program.fields.map((_, field) => ({
      rule: named(`Rule${field}`, CELL_ROWS),
      repeat: named(`Repeat${field}`, CELL_ROWS),
    }));
  }

  override get threads(): number {
    return this.runner.working;
  }

  write(population: number, rows: Float32Array): void {
    this.heap.setRows(population, rows);
  }

  read(population: number): Float32Array {
    return this.heap.rows(population);
  }

  writeFields(fields: readonly Cells[]): void {
    let end = this.fieldsAt;
    this.fields = fields.map((cells, field) => {
      const store = new CellStore(this.heap, this.emitted, field, cells, end);
      end = store.end;
      return store;
    });
    this.heap.startAt(end);
    this.fields.forEach((store, field) => store.write(fields[field]!));
  }

  readField(field: number): Cells {
    return this.fields[field]!.read();
  }

  setTables(tables: Float32Array, changes?: readonly TableChange[]): void {
    this.heap.setTables(tables, changes);
  }

  // Plain loops, so that a step allocates next to nothing.
  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], repeats?: readonly number[]): void {
    const { heap, runner, passes, fields, fieldPasses } = this;
    heap.setGrids(grids);
    runner.muster();
    for (let population = 0; population < grids.length; population++) if (grids[population]) this.sort(population);
    heap.ints.set(uniforms, this.uniformsAt >> 2);
    for (let index = 0; index < passes.length; index++) {
      const { population, deposits, entry } = passes[index]!;
      entry?.enter(heap.ints);
      const count = heap.counts[population]!;
      if (deposits > 0) this.runDepositing(passes[index]!, population, deposits);
      else this.run(passes[index]!, count);
      const pass = this.program.passes[index]!;
      if (!worksAcrossRows(pass)) continue;
      const width = this.program.populations[population]!.widths[pass.buffer]!;
      workAcrossRows(pass, heap.rows(population, pass.buffer), width, heap.floats.subarray(this.totalsAt >> 2));
    }
    for (let population = 0; population < heap.counts.length; population++) heap.swap(population);
    for (let field = 0; field < fields.length; field++) this.run(fieldPasses[field]!.rule, fields[field]!.rows);
    for (let field = 0; field < fields.length; field++) {
      const store = fields[field]!;
      store.clearSums();
      store.swap();
      for (let turn = 0; turn < repeats![field]!; turn++) {
        this.run(fieldPasses[field]!.repeat, store.rows);
        store.swap();
      }
    }
  }

  memoryBytes(): number {
    this.heap.settle();
    return this.heap.bytes;
  }

  dispose(): void {
    this.runner.dispose();
  }

  private sort(population: number): void {
    const { heap, runner } = this;
    const { find, order, move } = this.sorts[population]!;
    const record = recordOf(population);
    heap.ints[(record + FIELD.hasStrays) >> 2] = 0;
    runner.run(find, heap.counts[population]!);
    runner.call(order, record);
    runner.run(move, heap.counts[population]!);
    heap.swap(population);
  }

  private runDepositing(pass: PassFunctions, population: number, deposits: number): void {
    const count = this.heap.counts[population]!;
    let added = 0;
    const addUpTo = (row: number): void => {
      const notes = Math.ceil(row / 4) * deposits;
      this.runner.call(this.addDeposits, recordOf(population), added, notes - added);
      added = notes;
    };
    this.run(pass, count, addUpTo);
    addUpTo(count);
  }

  private run({ setup, body }: PassFunctions, count: number, reached?: Reached): void {
    this.runner.call(setup);
    this.runner.run(body, count, reached);
  }
}

export function wasmBackendOn(threads: Threads | undefined): Backend {
  return {
    name: 'wasm',
    cellsPerRadius: 4,
    queuesSteps: false,
    mostPairs: MOST_PAIRS.fast,
    load: (program) => new WasmExecutor(program, threads),
  };
}

export const wasmBackend = wasmBackendOn(undefined);

/** False where SIMD is missing, or a content security policy forbids WebAssembly. */
export function canRunWasm(): boolean {
  const probe = new WasmFunction('probe', [], [TYPE.v128]);
  probe.body = v128.ofInts(0);
  try {
    return WebAssembly.Module.exports(new WebAssembly.Module(assemble([probe]))).length === 1;
  } catch {
    return false;
  }
}
