// What the compiler is told of a field. nodes/shared/fields builds all the rest on this.
import type { Cells } from '../ir/cells';
import type { Bool, Float, Value, Vec3 } from '../ir/value';
import type { Deferred, Job, JobResult } from './resources';

export { OVERFLOW, type Cells } from '../ir/cells';

export interface FieldLook {
  readonly colour: string;
  /** The values at the two ends of its legend. Unless `high` is above `low`, they follow the cells. */
  readonly low: number;
  readonly high: number;
  readonly isShown: boolean;
}

export interface FieldSettings {
  readonly shape: JobResult & { readonly columns: number; readonly rows: number };
  readonly spreading: JobResult & { readonly repeats: number };
  readonly look: FieldLook;
}

/** The cells that a field starts with. */
export interface FieldStart extends JobResult {
  readonly cells: Cells;
  /** What becomes of cells that had another start, which may be of another shape and have other planes. */
  carry(cells: Cells, theirStart: Cells): Cells;
}

/** Says what a value that is written for an agent means for a cell. */
export type StandIn = (value: Value) => Value | undefined;

/** A value for each plane of a cell. */
export type Planes = readonly Float[];

export interface FieldDescription {
  readonly settings: Deferred<FieldSettings>;
  readonly start: Job<FieldStart>;
  /** Its table is what cells are read from outside a step: a float for each cell. The host may put the present ones in it. */
  readonly values: Job;
  readonly sums: number;
  readonly rule: Planes;
  readonly repeat: Planes;
  readonly standIn: StandIn;
  /** Whether it is worth watching though no other node uses it. */
  readonly hasOwnRule: boolean;
}

/** What each agent adds to one of the sums of one cell, on each step. */
export interface Deposit {
  /** The `key` of the context that adds the field. */
  readonly field: string;
  readonly sum: number;
  readonly column: Float;
  readonly row: Float;
  readonly value: Float;
}

/** One cell of a field, which may differ by agent. */
export interface Cell {
  readonly column: Float;
  readonly row: Float;
  /** False where the place asked for lies beyond the map of an open world. */
  readonly isOnMap: Bool;
}

/** What a field's wire carries. */
export interface FieldSignal {
  readonly key: string;
  /** Along x and z. */
  readonly cellsPerMetre: Vec3;
  /** About the width of a cell, as a constant. */
  readonly cellWidth: Float;
  /** The cell that a place lies in. Left out, the place is the agent's own. */
  cellAt(position?: Vec3): Cell;
  /** After the step before: the value of a cell, or of one beside it. */
  valueIn(cell: Cell, across?: number, down?: number): Float;
  /** Runs smoothly from the middle of each cell to the next. It is read so many cells beside the place. */
  blendAt(position: Vec3, across?: number, down?: number): Float;
  /** How much of what was asked of a cell on the step before it could give, from 0 to 1. */
  shareIn(cell: Cell): Float;
  /** The number of the sum that gathers what agents add, or ask for. Asking for it makes the field keep it. */
  sumOf(purpose: 'added' | 'asked'): number;
}
