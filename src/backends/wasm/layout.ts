// Byte addresses in a module's memory. The fixed part comes first; `memory.ts` places the arrays after it.
import type { Program } from '../../ir/plan';

/** For each four bits, the lanes that are set, packed to the left. */
export const PACKING_TABLE = 0;

/** What all populations share: a pointer to the tables, one to the first thread's scratch, and the bytes to the next thread's. */
export const SHARED = { tables: 256, scratch: 260, scratchBytes: 264 } as const;

/** The start of a thread's scratch, which no other thread touches. It points to the lists of a search. */
export const SCRATCH = { chunkStarts: 0, chunkEnds: 4, lists: 8, end: 32 } as const;

/** A note of what four agents deposit: the addresses of four sums, and then four amounts. */
export const NOTE_BYTES = 32;

/** The fields of a population's record. The first seven are vectors over x, y and z. */
export const FIELD = {
  cells: 0,
  density: 16,
  corner: 32,
  period: 48,
  perPeriod: 64,
  wholeCells: 80,
  strides: 96,
  count: 112,
  cellCount: 116,
  starts: 120,
  keys: 124,
  x: 128,
  y: 132,
  z: 136,
  /** Whether any agent lies outside a wrapping world, where no search may skip the wrapping. */
  hasStrays: 140,
  rowBytes: 144,
  next: 148,
  notes: 152,
  /** One pointer for the state, and one for each stage. */
  buffers: 156,
} as const;

export function recordOf(population: number): number {
  return 512 + population * 256;
}

export const LANES = [0, 1, 2, 3] as const;

/** The parts of a field's record. Its pointers are to the first cell of a plane, and have a border of cells round them. */
export const CELLS = {
  /** The cells from one row to the next, as a float and then as an integer. */
  floatStride: 0,
  stride: 4,
  columns: 8,
  lastIndex: 12,
  /** Four pointers each. */
  planes: 16,
  next: 32,
  sums: 48,
} as const;

/** The fields' records come after those of the populations. */
export function fieldRecordOf({ populations }: Program, field: number): number {
  return recordOf(populations.length) + field * 64;
}
