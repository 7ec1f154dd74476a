import type { Cells } from '../../ir/cells';
import { MOST_PAIRS, type Backend, type Executor } from '../../ir/executor';
import type { GridShape } from '../../ir/grid';
import type { Program } from '../../ir/plan';
import { tallyCount, workAcrossRows, worksAcrossRows } from '../across-rows';
import { CpuExecutor } from '../cpu-executor';
import { assemble, TYPE, v128, WasmFunction } from './assembler';
import { CellStore } from './cell-store';
import { searchFunction, sortFunction } from './grid';
import { emitPass } from './kernel-emitter';
import { fieldRecordOf, recordOf } from './layout';
import { Heap } from './memory';

/** The engine swaps in optimised code only between calls, so a big flock is run in several. */
const ROWS_PER_CALL = 2048;
const CELL_ROWS_PER_CALL = 32;

type Exported = (...args: number[]) => void;

interface PassFunctions {
  readonly setup: Exported;
  readonly body: Exported;
}

const gridFunctions = new Map<string, readonly WasmFunction[]>();

/** The search and then the sort, which depend only on the kind of space, so each is written once. */
function gridFunctionsFor({ populations, flat, wraps }: Program): readonly WasmFunction[] {
  if (!populations.some(({ searched }) => searched)) return [];
  const key = [flat, ...wraps].join();
  if (!gridFunctions.has(key)) gridFunctions.set(key, [searchFunction(flat, wraps), sortFunction()]);
  return gridFunctions.get(key)!;
}

/** Runs a program as WebAssembly SIMD, emitted for it alone. */
class WasmExecutor extends CpuExecutor implements Executor {
  private readonly heap: Heap;
  private readonly uniformsAt: number;
  private readonly totalsAt: number;
  private readonly sort: Exported;
  private readonly passes: readonly (PassFunctions & { population: number })[];
  private readonly fieldPasses: readonly { rule: PassFunctions; repeat: PassFunctions }[];
  /** Where the fields lie, between the fixed part of memory and the heap's arrays. */
  private readonly fieldsAt: number;
  private fields: readonly CellStore[] = [];

  constructor(program: Program) {
    super(program);
    const uniformsAt = (this.uniformsAt = fieldRecordOf(program, program.fields.length));
    let fixedBytes = uniformsAt + program.uniformWords * 4;
    const reserve = (bytes: number): number => (fixedBytes += bytes) - bytes;
    const totalsAt = (this.totalsAt = reserve(tallyCount(program) * 16));
    const context = { program, uniformsAt, totalsAt, searchFunction: 0, reserve };
    const functions = [
      ...gridFunctionsFor(program),
      ...program.passes.flatMap((pass, index) => emitPass(pass, index, context)),
      ...program.fields.flatMap(({ rule, repeat }, field) => [
        ...emitPass({ field, kernel: rule }, `Rule${field}`, context),
        ...emitPass({ field, kernel: repeat }, `Repeat${field}`, context),
      ]),
    ];
    this.fieldsAt = Math.ceil(fixedBytes / 64) * 64;
    this.heap = new Heap(program, this.fieldsAt);
    const instance = new WebAssembly.Instance(new WebAssembly.Module(assemble(functions)), {
      host: { memory: this.heap.memory },
    });
    const exported = instance.exports as Record<string, Exported>;
    this.sort = exported.sort!;
    const named = (name: number | string): PassFunctions => ({
      setup: exported[`setup${name}`]!,
      body: exported[`body${name}`]!,
    });
    this.passes = program.passes.map(({ population }, index) => ({ population, ...named(index) }));
    this.fieldPasses = program.fields.map((_, field) => ({
      rule: named(`Rule${field}`),
      repeat: named(`Repeat${field}`),
    }));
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
      const store = new CellStore(this.heap, this.program, field, cells, end);
      end = store.end;
      return store;
    });
    this.heap.startAt(end);
    this.fields.forEach((store, field) => store.write(fields[field]!));
  }

  readField(field: number): Cells {
    return this.fields[field]!.read();
  }

  setTables(tables: Float32Array): void {
    this.heap.setTables(tables);
  }

  // Plain loops, so that a step allocates nothing.
  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], repeats?: readonly number[]): void {
    const { heap, passes, fields, fieldPasses } = this;
    heap.setGrids(grids);
    for (let population = 0; population < grids.length; population++) {
      if (!grids[population]) continue;
      this.sort(recordOf(population));
      heap.swap(population);
    }
    heap.ints.set(uniforms, this.uniformsAt >> 2);
    for (let index = 0; index < passes.length; index++) {
      const { population, setup, body } = passes[index]!;
      const count = heap.counts[population]!;
      setup();
      for (let row = 0; row < count; row += ROWS_PER_CALL) body(row, Math.min(row + ROWS_PER_CALL, count));
      const pass = this.program.passes[index]!;
      if (!worksAcrossRows(pass)) continue;
      const width = this.program.populations[population]!.widths[pass.buffer]!;
      workAcrossRows(pass, heap.rows(population, pass.buffer), width, heap.floats.subarray(this.totalsAt >> 2));
    }
    for (let population = 0; population < heap.counts.length; population++) heap.swap(population);
    for (let field = 0; field < fields.length; field++) runOver(fields[field]!, fieldPasses[field]!.rule);
    for (let field = 0; field < fields.length; field++) {
      const store = fields[field]!;
      store.clearSums();
      store.swap();
      for (let turn = 0; turn < repeats![field]!; turn++) {
        runOver(store, fieldPasses[field]!.repeat);
        store.swap();
      }
    }
  }

  memoryBytes(): number {
    this.heap.settle();
    return this.heap.bytes;
  }

  dispose(): void {
    // The memory goes with the last reference to it.
  }
}

function runOver({ rows }: CellStore, { setup, body }: PassFunctions): void {
  setup();
  for (let row = 0; row < rows; row += CELL_ROWS_PER_CALL) body(row, Math.min(row + CELL_ROWS_PER_CALL, rows));
}

export const wasmBackend: Backend = {
  name: 'wasm',
  cellsPerRadius: 4,
  queuesSteps: false,
  mostPairs: MOST_PAIRS.fast,
  load: (program) => new WasmExecutor(program),
};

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
