import type { Cells } from '../../ir/cells';
import type { Program } from '../../ir/plan';
import { CellTextures } from './cell-textures';
import { Depositor } from './depositor';
import type { Device, Shader, UniformValue } from './device';
import { depositShader, depositsOf, fieldShader } from './glsl';
import type { KernelShaders } from './kernel-shaders';

interface GpuField {
  readonly cells: CellTextures;
  readonly sums: CellTextures | undefined;
}

/** A program's fields on the GPU: their textures, the agents' deposits in them, and their own passes. */
export class GpuFields {
  private fields: GpuField[] = [];
  private readonly deposits: { population: number; field: number; sum: number; shader: Shader }[] = [];
  private readonly kernels: { rule: Shader; repeat: Shader }[] = [];
  private readonly depositors = new Map<number, Depositor>();

  constructor(
    private readonly device: Device,
    private readonly program: Program,
  ) {}

  get cells(): CellTextures[] {
    return this.fields.map(({ cells }) => cells);
  }

  get bytes(): number {
    const held = [...this.fields.flatMap(({ cells, sums }) => [cells, sums]), ...this.depositors.values()];
    return held.reduce((total, each) => total + (each?.bytes ?? 0), 0);
  }

  link(shaders: KernelShaders): void {
    const { program } = this;
    for (const pass of program.passes)
      for (const deposit of depositsOf(pass))
        this.deposits.push({
          ...deposit,
          population: pass.population,
          shader: shaders.load(depositShader(program, pass, deposit), pass.population),
        });
    for (const { rule, repeat } of program.fields)
      this.kernels.push({
        rule: shaders.load(fieldShader(program, rule)),
        repeat: shaders.load(fieldShader(program, repeat)),
      });
  }

  write(fields: readonly Cells[]): void {
    fields.forEach((cells, index) => {
      const { columns, rows } = cells;
      const before = this.fields[index];
      if (before?.cells.columns !== columns || before.cells.rows !== rows) {
        const { planes, sums } = this.program.fields[index]!;
        const textures = (count: number): CellTextures => new CellTextures(this.device, columns, rows, count);
        this.fields[index] = { cells: textures(planes), sums: sums > 0 ? textures(sums) : undefined };
        if (before) releaseField(before);
      }
      this.fields[index]!.cells.upload(cells);
    });
  }

  /** Sets the uniforms with which any kernel reads the fields. */
  bind(values: Record<string, UniformValue>): void {
    this.fields.forEach(({ cells }, index) => {
      values[`field${index}`] = cells.texture;
      values[`fieldSize${index}`] = [cells.columns, cells.rows, +this.program.wraps[0]];
    });
  }

  /** `values` are those of the agents' passes, and `counts` of their populations. */
  step(values: Record<string, UniformValue>, counts: readonly number[], repeats: readonly number[]): void {
    const begun = new Set<number>();
    for (const { population, field, sum, shader } of this.deposits) {
      this.depositorFor(population, counts[population]!).add(
        shader,
        values,
        this.fields[field]!.sums!,
        sum,
        !begun.has(field),
      );
      begun.add(field);
    }
    this.fields.forEach(({ cells, sums }, index) => {
      if (sums) values.sums = sums.texture;
      cells.draw(this.kernels[index]!.rule, values);
    });
    this.fields.forEach(({ cells }, index) => {
      cells.swap();
      for (let turn = 0; turn < repeats[index]!; turn++) {
        this.bind(values);
        cells.draw(this.kernels[index]!.repeat, values);
        cells.swap();
      }
    });
  }

  dispose(): void {
    this.fields.splice(0).forEach(releaseField);
    for (const depositor of this.depositors.values()) depositor.dispose();
    this.depositors.clear();
  }

  private depositorFor(population: number, count: number): Depositor {
    const before = this.depositors.get(population);
    if (before?.count === count) return before;
    const depositor = new Depositor(this.device, count);
    this.depositors.set(population, depositor);
    before?.dispose();
    return depositor;
  }
}

function releaseField({ cells, sums }: GpuField): void {
  cells.dispose();
  sums?.dispose();
}
