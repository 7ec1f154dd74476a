import { int, Value, type Bool, type Float, type Int, type Vec3 } from '../ir/value';
import type { Triple } from '../document/types';

/** An input that is too big for a wire, such as an outline. Jobs and scenery receive its present value. */
export class Literal<T = unknown> {
  declare readonly value: T;
  constructor(readonly key: string) {}
}

export interface JobResult {
  /** Rows of four floats, for kernels to read. */
  readonly table?: Float32Array;
}

/** Plain TypeScript that bakes a resource. It runs again when its input changes, with no compile. */
export interface JobDefinition<Input = never, Result extends JobResult = JobResult> {
  readonly name: string;
  readonly run: (input: Input) => Result;
}

/** One use of a job. Kernels read its table, and other jobs and scenery receive its result. */
export class Job<Result extends JobResult = JobResult> {
  declare readonly result: Result;
  readonly rowCount: Int;
  private readonly start: Int;

  constructor(readonly key: string) {
    this.start = new Value('int', { kind: 'uniform', uniform: { kind: 'tableStart', key } });
    this.rowCount = new Value('int', { kind: 'uniform', uniform: { kind: 'tableLength', key } });
  }

  /** An index outside the table reads its nearest row, and an empty table reads zeros. */
  row(index: Int | number): { xyz: Vec3; x: Float; y: Float; z: Float; w: Float } {
    const row = this.start.add((typeof index === 'number' ? int(index) : index).min(this.rowCount.sub(1)).max(0));
    const lane = (at: number): Float => new Value('float', { kind: 'table', lane: at }, [row]);
    return {
      xyz: new Value('vec3', { kind: 'table', lane: 0 }, [row]),
      x: lane(0),
      y: lane(1),
      z: lane(2),
      w: lane(3),
    };
  }
}

/** `T` as a node describes it: any part may be a constant wire, a literal or a job, which the host fills in. */
export type Deferred<T> =
  | T
  | Literal<T>
  | ([T] extends [JobResult] ? Job<T> : never)
  | ([T] extends [number] ? Float | Int : [T] extends [boolean] ? Bool : [T] extends [Triple] ? Vec3 : never)
  | (T extends object ? { readonly [Key in keyof T]: Deferred<T[Key]> } : never);
