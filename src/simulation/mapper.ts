import type { Backend, Executor } from '../ir/executor';
import { argumentsOf, generalised, wordsOf } from '../ir/families';
import type { Program } from '../ir/plan';
import { ProgramInputs, type ProgramSources } from './uniforms';

/**
 * Runs a program that works each row out from that row alone: constants, new agents or terrain samples. Where that has one
 * pass, it also runs any other of the same width whose kernel is of the same family.
 */
export class Mapper {
  readonly width: number;
  private executor: Executor | undefined;
  private latest: { readonly program: Program; readonly inputs: ProgramInputs } | undefined;
  private loadedTables: Float32Array | undefined;

  constructor(
    readonly program: Program,
    private readonly backend: Backend,
  ) {
    this.width = widthOfRows(program);
  }

  inputsFor(program: Program): ProgramInputs {
    if (this.latest?.program !== program) this.latest = { program, inputs: new ProgramInputs(program) };
    return this.latest.inputs;
  }

  /** Replaces each row with its result, a batch at a time so that memory stays small. */
  run(rows: Float32Array, sources: ProgramSources, program = this.program): Float32Array {
    const inputs = this.inputsFor(program);
    inputs.bind(sources);
    const isGeneral = program.passes.length === 1;
    const words = isGeneral ? argumentWords(program, inputs.words) : inputs.words;
    const executor = (this.executor ??= this.backend.load(isGeneral ? generalProgram(program, words.length) : program));
    if (inputs.tables !== this.loadedTables) executor.setTables(inputs.tables);
    this.loadedTables = inputs.tables;
    const batch = BATCH_ROWS * this.width;
    for (let start = 0; start < rows.length; start += batch) {
      executor.write(0, rows.subarray(start, start + batch));
      executor.step(words, []);
      rows.set(executor.read(0), start);
    }
    return rows;
  }

  dispose(): void {
    this.executor?.dispose();
    this.executor = undefined;
    this.loadedTables = undefined;
  }
}

export function widthOfRows({ populations }: Program): number {
  return populations[0]!.widths[0]!;
}

const BATCH_ROWS = 16_384;

function generalProgram(program: Program, words: number): Program {
  const passes = program.passes.map((pass) => ({ ...pass, kernel: generalised(pass.kernel, 0) }));
  return { ...program, passes, uniforms: [], uniformWords: Math.ceil(words / 4) * 4 };
}

function argumentWords({ passes }: Program, uniforms: Int32Array): Int32Array {
  const { kernel } = passes[0]!;
  const words: number[] = [];
  for (const argument of argumentsOf(kernel)) {
    if (argument.kind === 'constant') words.push(argument.value);
    else if (argument.kind === 'uniform')
      for (let lane = 0; lane < wordsOf(kernel, argument); lane++) words.push(uniforms[argument.offset + lane]!);
  }
  return new Int32Array(words);
}
