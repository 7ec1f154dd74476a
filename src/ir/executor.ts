import type { GridShape } from './grid';
import type { Program } from './plan';

/** Runs one program. A step may reorder the rows of a population; their id column tells them apart. */
export interface Executor {
  /** Replaces the rows of a population, and with them its count. */
  write(population: number, rows: Float32Array): void;
  /** The present rows, valid until the next call of any method. */
  read(population: number): Float32Array;
  /** Rows of four floats. */
  setTables(tables: Float32Array): void;
  /** `grids` has a shape for each population that is searched. */
  step(uniforms: Int32Array, grids: readonly (GridShape | undefined)[]): void;
  /** Bytes held for agents and grids. */
  memoryBytes(): number;
  dispose(): void;
}

export type BackendName = 'gpu' | 'wasm' | 'interpreter';

export interface Backend<E extends Executor = Executor> {
  readonly name: BackendName;
  /** How many cells to cut a search radius into along x, where finer cells only shorten the runs. */
  readonly cellsPerRadius: number;
  load(program: Program): E;
}
