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
  /** The table in parts, in place of `table`. A part that the last result had in the same place is not uploaded again. */
  readonly pages?: readonly Float32Array[];
  /** Shown on the job's node for as long as this result stands. */
  readonly warning?: string;
}

/** Work in slices. At each `yield` the host may draw a frame, or drop the work for a newer edit. */
export type Work<Result> = Generator<void, Result, void>;

/** About what one run of a job takes. A graph whose jobs come to more than the limits is refused before they run. */
export interface Demand {
  /** In units of about a nanosecond on a desktop computer. */
  readonly effort: number;
  /** That its result holds on to, besides its table. */
  readonly bytes?: number;
  readonly trees?: number;
}

interface Demanding<Input> {
  /** Needed by a job that can take over a few milliseconds. It must be quick itself. */
  demand?(input: Input, scene: { readonly agents: number; readonly worldSize: Triple }): Demand;
}

/** How a job keeps up once a game has changed a run that is under way, when no step may wait long. */
interface KeepingUp<Input, Result> extends Demanding<Input> {
  /** Inputs that do not then run it again. A live job takes them up at its next census. */
  readonly lags?: readonly string[];
  /**
   * Makes the last result fit a new input, without changing it, or gives nothing to have `run` called. Snapshots hold its
   * results, so they must be plain data. A game's save holds a result's `saved`, which after a load is all of `before`.
   */
  repair?(input: Input, before: Result): Result | undefined;
}

/** Plain TypeScript that bakes a resource. It runs again when its input changes, with no compile. */
export interface JobDefinition<Input = never, Result extends JobResult = JobResult> extends KeepingUp<Input, Result> {
  readonly name: string;
  /** Its results are compared by content, so one that equals the last runs none of its readers again. */
  readonly isPlain?: true;
  /** One that can take over a few milliseconds should be a generator. */
  readonly run: (input: Input) => Result | Work<Result>;
}

/** The agents that a live job's node feeds, in order of id. Vectors take three numbers each. */
export interface Census {
  readonly step: number;
  readonly time: number;
  readonly species: readonly {
    readonly name: string;
    readonly ids: Uint32Array;
    readonly positions: Float32Array;
    readonly velocities: Float32Array;
    /** What the node reports to the job of each agent, by name. */
    readonly reports: Readonly<Record<string, Float32Array>>;
    /** @deprecated The same as `reports`. */
    readonly told: Readonly<Record<string, Float32Array>>;
  }[];
}

/**
 * A job that also runs on a census of the agents, before step 0 and at fixed steps after it. The step waits for it, so a
 * seeded run repeats. Its first run has no census, and an edit runs it again on the last one. Snapshots hold its results,
 * so it must not change `before`; returning `before` itself saves an upload.
 */
export interface LiveJobDefinition<Input = never, Result extends JobResult = JobResult> extends KeepingUp<
  Input,
  Result
> {
  readonly name: string;
  run(input: Input, census: Census | undefined, before: Result | undefined): Result | Work<Result>;
  /**
   * Stands in for `run` at each census while it keeps up, and needs `repair`. The steps go on with `before`, and each does
   * a counted share of the work. How the work is sliced and counted must not depend on any cache.
   */
  round?(input: Input, census: Census, before: Result): Work<Result>;
}

/** A table that kernels read. */
export class Rows {
  constructor(
    readonly start: Int,
    readonly rowCount: Int,
  ) {}

  /** This table where the condition holds, and otherwise the other. Only the chosen one is read. */
  where(condition: Bool, other: Rows): Rows {
    return new Rows(condition.select(this.start, other.start), condition.select(this.rowCount, other.rowCount));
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

/** One use of a job. Kernels read its table, and other jobs and scenery receive its result. */
export class Job<Result extends JobResult = JobResult> extends Rows {
  declare readonly result: Result;

  constructor(readonly key: string) {
    super(
      new Value('int', { kind: 'uniform', uniform: { kind: 'tableStart', key } }),
      new Value('int', { kind: 'uniform', uniform: { kind: 'tableLength', key } }),
    );
  }
}

/** `T` as a node describes it: any part may be a constant wire, a literal or a job, which the host fills in. */
export type Deferred<T> =
  | T
  | Literal<T>
  | ([NonNullable<T>] extends [JobResult] ? Job<NonNullable<T>> : never)
  | ([NonNullable<T>] extends [number]
      ? Float | Int
      : [T] extends [boolean]
        ? Bool
        : [T] extends [Triple]
          ? Vec3
          : never)
  | (T extends object ? { readonly [Key in keyof T]: Deferred<T[Key]> } : never);
