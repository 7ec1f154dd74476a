import { AgentTable } from '../../ir/agent-table';
import type { Cells } from '../../ir/cells';
import { MOST_PAIRS, type Backend, type Executor } from '../../ir/executor';
import { cellCount, type GridShape } from '../../ir/grid';
import { allStatements } from '../../ir/kernel';
import type { Program } from '../../ir/plan';
import { tallyCount, workAcrossRows } from '../across-rows';
import { CpuExecutor } from '../cpu-executor';
import type { FieldData } from './fields';
import { KernelRunner, type Machine, type PopulationData } from './kernel-runner';
import { sortByCell } from './sorted-grid';

/** What the last pass of a program comes to for one agent. */
export interface Inspection {
  readonly row: Float32Array;
  /** For a column that holds a sum over neighbours, what each of them added. */
  readonly termsAt: (column: number) => readonly number[];
  /** The largest radius of any search on the way. */
  readonly widestSearch: number;
}

export class Interpreter extends CpuExecutor implements Executor {
  private readonly machine: Machine;
  private readonly runners: KernelRunner[];
  private readonly fieldRunners: { rule: KernelRunner; repeat: KernelRunner }[];
  private inspector: KernelRunner | undefined;

  constructor(program: Program) {
    super(program);
    const populations = program.populations.map(({ widths }): PopulationData => {
      const empty = new Float32Array(0);
      return { count: 0, widths, buffers: widths.map(() => empty), next: empty, grid: undefined, shape: undefined };
    });
    this.machine = {
      populations,
      fields: [],
      flat: program.flat,
      wraps: program.wraps[0],
      uniforms: new Int32Array(0),
      tables: new Float32Array(4),
      totals: new Float32Array(tallyCount(program) * 4),
    };
    this.runners = program.passes.map((pass) => new KernelRunner(pass, this.machine));
    this.fieldRunners = program.fields.map(({ rule, repeat }, field) => ({
      rule: new KernelRunner({ field, kernel: rule }, this.machine),
      repeat: new KernelRunner({ field, kernel: repeat }, this.machine),
    }));
  }

  write(index: number, rows: Float32Array): void {
    const population = this.machine.populations[index]!;
    const count = rows.length / population.widths[0]!;
    population.count = count;
    population.buffers = population.widths.map((width, buffer) =>
      buffer === 0 ? rows.slice() : new Float32Array(count * width),
    );
    population.next = new Float32Array(rows.length);
    population.grid = undefined;
  }

  read(index: number): Float32Array {
    return this.machine.populations[index]!.buffers[0]!;
  }

  writeFields(fields: readonly Cells[]): void {
    this.machine.fields = fields.map(({ columns, rows, floats }, field) => ({
      columns,
      rows,
      floats: floats.slice(),
      next: floats.slice(),
      sums: new Float64Array(columns * rows * this.program.fields[field]!.sums),
    }));
  }

  readField(field: number): Cells {
    const { columns, rows, floats } = this.machine.fields[field]!;
    return { columns, rows, floats: floats.slice() };
  }

  setTables(tables: Float32Array): void {
    this.machine.tables = tables;
  }

  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], repeats: readonly number[] = []): void {
    this.begin(uniforms, grids);
    for (const index of this.runners.keys()) this.runPass(index);
    for (const population of this.machine.populations) swap(population);
    const { fields } = this.machine;
    fields.forEach(({ columns, rows }, index) => this.fieldRunners[index]!.rule.run(0, columns * rows));
    fields.forEach((field, index) => {
      field.sums.fill(0);
      swapCells(field);
      for (let turn = 0; turn < repeats[index]!; turn++) {
        this.fieldRunners[index]!.repeat.run(0, field.columns * field.rows);
        swapCells(field);
      }
    });
  }

  /** Finds the node that first makes a number that is not finite on the next step, and leaves the agents as they are. */
  findNonFinite(uniforms: Int32Array, grids: readonly (GridShape | undefined)[]): number {
    this.begin(uniforms, grids);
    for (const [index, pass] of this.program.passes.entries()) {
      if (pass.buffer !== 0) this.runPass(index);
    }
    for (const population of this.program.populations.keys()) {
      const row = this.stateOf(population).faultyRow();
      if (row < 0) continue;
      for (const pass of this.program.passes.filter((each) => each.population === population)) {
        const origin = traceNonFinite(new KernelRunner(pass, this.machine, true), row);
        if (origin >= 0) return origin;
      }
    }
    return -1;
  }

  /** Runs every pass but the last for all agents, and the last for one. That pass must write a stage's buffer. */
  inspect(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], id: number): Inspection {
    const pass = this.program.passes.at(-1)!;
    const inspector = (this.inspector ??= new KernelRunner(pass, this.machine, true));
    const stages = this.runners.slice(0, -1);
    this.begin(uniforms, grids);
    for (const runner of [...stages, inspector]) runner.widestSearch = 0;
    for (const index of stages.keys()) this.runPass(index);

    const { buffers, widths } = this.machine.populations[pass.population]!;
    const agents = this.stateOf(pass.population);
    const row = agents.findRow((each) => agents.id(each) === id);
    const width = widths[pass.buffer]!;
    const terms: number[][] = [];
    inspector.observeTerm = (variable, term) => (terms[variable] ??= []).push(term);
    inspector.run(row, row + 1);
    const written: number[] = [];
    for (const statement of inspector.kernel.body)
      if (statement.kind === 'write') written[statement.column] = statement.value;
    return {
      row: buffers[pass.buffer]!.subarray(row * width, (row + 1) * width),
      termsAt: (column) => terms[written[column]!] ?? [],
      widestSearch: [...stages, inspector].reduce((most, runner) => Math.max(most, runner.widestSearch), 0),
    };
  }

  /** Runs every pass for all agents, and gives what the last wrote, in the order in which `read` then gives them. */
  inspectAll(uniforms: Int32Array, grids: readonly (GridShape | undefined)[]): { floats: Float32Array; width: number } {
    const { population, buffer } = this.program.passes.at(-1)!;
    this.begin(uniforms, grids);
    for (const index of this.runners.keys()) this.runPass(index);
    const { buffers, widths } = this.machine.populations[population]!;
    return { floats: buffers[buffer]!, width: widths[buffer]! };
  }

  memoryBytes(): number {
    return this.machine.populations
      .flatMap(({ buffers, next, grid }) => [...buffers, next, ...Object.values<ArrayBufferView>({ ...grid })])
      .concat(this.machine.fields.flatMap(({ floats, next, sums }) => [floats, next, sums]))
      .reduce((sum, array) => sum + array.byteLength, 0);
  }

  dispose(): void {
    this.machine.populations.forEach((_, index) => this.write(index, new Float32Array(0)));
    this.writeFields([]);
  }

  private runPass(index: number): void {
    const pass = this.program.passes[index]!;
    const { buffers, widths } = this.machine.populations[pass.population]!;
    this.runners[index]!.run();
    workAcrossRows(pass, buffers[pass.buffer]!, widths[pass.buffer]!, this.machine.totals);
  }

  /** Only the columns that every species has are known here. */
  private stateOf(population: number): AgentTable {
    const schema = { width: this.program.populations[population]!.widths[0]!, columns: [] };
    return new AgentTable(schema, this.read(population));
  }

  private begin(uniforms: Int32Array, grids: readonly (GridShape | undefined)[]): void {
    this.machine.uniforms = uniforms;
    this.machine.populations.forEach((population, index) => {
      const shape = (population.shape = grids[index]);
      if (!shape) return;
      const { count } = population;
      if (!population.grid || population.grid.starts.length <= cellCount(shape)) {
        const floats = (): Float32Array => new Float32Array(count);
        population.grid = {
          starts: new Int32Array(cellCount(shape) + 1),
          keys: new Int32Array(count),
          x: floats(),
          y: floats(),
          z: floats(),
        };
      }
      const { buffers, next, widths, grid } = population;
      sortByCell(buffers[0]!, next, widths[0]!, shape, this.program.flat, grid);
      swap(population);
    });
  }
}

function swap(population: PopulationData): void {
  const before = population.buffers[0]!;
  population.buffers[0] = population.next;
  population.next = before;
}

function swapCells(field: FieldData): void {
  const before = field.floats;
  field.floats = field.next;
  field.next = before;
}

function traceNonFinite(runner: KernelRunner, row: number): number {
  const { kernel } = runner;
  // A guarded division works its quotient out and then discards it, so a bad quotient alone is no fault.
  const discarded = new Set<number>();
  for (const statement of allStatements([...kernel.setup, ...kernel.body])) {
    if (statement.kind === 'operation' && statement.operation === 'rawDivide') discarded.add(statement.target);
  }
  let origin = -1;
  runner.observe = (register, lanes, mask) => {
    if (origin < 0 && mask[0] && !Number.isFinite(lanes[0]) && !discarded.has(register))
      origin = kernel.origins[register]!;
  };
  runner.run(row, row + 1);
  return origin;
}

export const interpreterBackend: Backend = {
  name: 'interpreter',
  cellsPerRadius: 4,
  queuesSteps: false,
  mostPairs: MOST_PAIRS.slow,
  load: (program) => new Interpreter(program),
};
