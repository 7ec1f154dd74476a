import { AgentTable } from '../ir/agent-table';
import { imageOf, type CellImage, type Cells } from '../ir/cells';
import type { Schema } from '../ir/columns';
import type { Executor } from '../ir/executor';
import { instancesIn, packInstances, strideOf, type Instances } from '../ir/instances';
import type { Program } from '../ir/plan';

/** What executors share whose rows are in memory, and whose steps are done when they return. */
export abstract class CpuExecutor implements Pick<Executor, 'readLater' | 'instances' | 'pollNonFinite' | 'wait'> {
  /** By population, to be filled again at each frame. */
  private readonly packed: Float32Array[] = [];

  constructor(protected readonly program: Program) {}

  get threads(): number {
    return 1;
  }

  abstract read(population: number): Float32Array;

  abstract readField(field: number): Cells;

  async readLater<T>(
    use: (rows: readonly Float32Array[], fields: readonly Cells[]) => T,
    withFields = false,
  ): Promise<T> {
    const { populations, fields } = this.program;
    return use(
      populations.map((_, population) => this.read(population)),
      withFields ? fields.map((_, field) => this.readField(field)) : [],
    );
  }

  async readFieldLater(field: number): Promise<Cells> {
    return this.readField(field);
  }

  fieldImage(field: number): CellImage {
    return imageOf(this.readField(field));
  }

  instances(population: number, schema: Schema): Instances {
    const table = new AgentTable(schema, this.read(population));
    const stride = strideOf(schema);
    if (this.packed[population]?.length !== table.count * stride)
      this.packed[population] = new Float32Array(table.count * stride);
    packInstances(table, this.packed[population]);
    return instancesIn(this.packed[population], stride);
  }

  pollNonFinite(schemas: readonly Schema[]): boolean {
    return schemas.some((schema, population) => new AgentTable(schema, this.read(population)).faultyRow() >= 0);
  }

  wait(): void {}
}
