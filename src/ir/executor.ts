import type { CellImage, Cells } from './cells';
import type { Schema } from './columns';
import type { GridShape } from './grid';
import type { Instances } from './instances';
import type { Program } from './plan';

/** Runs one program. A step may reorder the rows of a population; their id column tells them apart. */
export interface Executor {
  /** How many of the CPU's threads share its steps by now. */
  readonly threads?: number;
  /** Replaces the rows of a population, and with them its count. */
  write(population: number, rows: Float32Array): void;
  /**
   * The present rows, valid until the next call of any method. A back end that queues its steps waits for them, and gives
   * a copy. Any other gives the rows themselves, which may be changed in place.
   */
  read(population: number): Float32Array;
  /**
   * Calls `use` with the rows of every population as they are now, and never waits: at once where they are at hand, and
   * otherwise when they have come. Steps taken meanwhile do not change them, and they are valid during that call.
   * It is given the fields only `withFields`.
   */
  readLater<T>(use: (rows: readonly Float32Array[], fields: readonly Cells[]) => T, withFields?: boolean): Promise<T>;
  /** Replaces the cells of every field, and with them their shapes. It must be called before a step that has fields. */
  writeFields(fields: readonly Cells[]): void;
  /** A copy of the present cells. It waits, as `read` does. */
  readField(field: number): Cells;
  /** The same, with no wait. */
  readFieldLater(field: number): Promise<Cells>;
  fieldImage(field: number): CellImage;
  /** A population of agents, for drawing. */
  instances(population: number, schema: Schema): Instances;
  /** Whether some agent's steering was not finite lately. It never waits, so the answer may be of the call before. */
  pollNonFinite(schemas: readonly Schema[]): boolean;
  /** Rows of four floats. With `changes` it is the array of the last call, and the rest of it is as it was. */
  setTables(tables: Float32Array, changes?: readonly TableChange[]): void;
  /** `grids` has a shape for each population that is searched, and `repeats` a count for each field. */
  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[], repeats?: readonly number[]): void;
  /** Returns once the steps so far are done. */
  wait(): void;
  /** Bytes held for agents, grids and fields. */
  memoryBytes(): number;
  dispose(): void;
}

export type BackendName = 'gpu' | 'wasm' | 'interpreter';

export interface Backend {
  /** For people to read. What code needs to know of a back end is in the fields below. */
  readonly name: BackendName;
  /** How many cells to cut a search radius into along x, where finer cells only shorten the runs. */
  readonly cellsPerRadius: number;
  /** Whether `step` only queues its work, so that timing it says little and each read has a cost. */
  readonly queuesSteps: boolean;
  /** The most pairs of neighbours that one step may visit: a few seconds' worth. */
  readonly mostPairs: number;
  load(program: Program): Executor;
}

/** The interpreter and software GL are the slow ones. */
export const MOST_PAIRS = { fast: 2e9, slow: 4e8 };

/** A stretch of the tables, in floats. */
export interface TableChange {
  readonly start: number;
  readonly end: number;
}
