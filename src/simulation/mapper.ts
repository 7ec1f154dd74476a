import type { Backend, Executor } from '../ir/executor';
import type { Program } from '../ir/plan';
import { ProgramInputs, type ProgramSources } from './uniforms';

/** Runs a program that works each row out from that row alone: constants, new agents or terrain samples. */
export class Mapper {
  readonly inputs: ProgramInputs;
  readonly width: number;
  private executor: Executor | undefined;

  constructor(
    private readonly program: Program,
    private readonly backend: Backend,
  ) {
    this.inputs = new ProgramInputs(program);
    this.width = program.populations[0]!.widths[0]!;
  }

  /** Replaces each row with its result, a batch at a time so that memory stays small. */
  run(rows: Float32Array, sources: ProgramSources): Float32Array {
    const executor = (this.executor ??= this.backend.load(this.program));
    this.inputs.bind(sources);
    executor.setTables(this.inputs.tables);
    const batch = BATCH_ROWS * this.width;
    for (let start = 0; start < rows.length; start += batch) {
      executor.write(0, rows.subarray(start, start + batch));
      executor.step(this.inputs.words, []);
      rows.set(executor.read(0), start);
    }
    return rows;
  }

  dispose(): void {
    this.executor?.dispose();
    this.executor = undefined;
  }
}

const BATCH_ROWS = 16_384;
