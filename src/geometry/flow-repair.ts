import FlatQueue from 'flatqueue';
import { spend } from './effort';
import { AIM_EFFORT, aimFrom, type FlowGrid } from './flow-field';
import { copyOf, inSlices, NO_CELL, SEARCH_EFFORT, STEP_X, STEP_Z, type CellBox } from './grid-search';

/** A field, with what a repair needs of the search that made it. */
export interface RepairableField {
  /** For each cell, the cell to head for, plus a half if it is itself barred, or `NO_CELL`. */
  readonly aims: Float32Array;
  readonly totals: Float32Array;
  readonly next: Int32Array;
}

/** The cells that have been barred or opened, and some boxes that hold them all. */
export interface GridChange {
  readonly cells: readonly number[];
  readonly boxes: readonly CellBox[];
}

/** Totals are kept in 32 bits, so a way is shorter only if it is by more than this share. */
const ROUNDING = 1e-5;
/** In cells: a line that comes this near a change may now be barred, or have a shorter one beside it. */
const BESIDE = 2;
const SLICE = 1024;

/**
 * The field over a grid in which some cells have changed. The cells whose way led through one that is now barred are
 * searched again from their rim, with those that an opened one brings nearer (Ramalingam and Reps 1996).
 */
export function* repairField(
  grid: FlowGrid,
  before: RepairableField,
  change: GridChange,
): Generator<void, RepairableField> {
  const aims = yield* copyOf(before.aims);
  const totals = yield* copyOf(before.totals);
  const next = yield* copyOf(before.next);
  const repair = new FieldRepair(grid, { aims, totals, next });
  const { cells, boxes } = change;
  yield* inSlices(cells.length, SEARCH_EFFORT, (first, end) => cells.slice(first, end).forEach(repair.cutAround));
  for (const stage of [repair.loseSome, repair.offerSome, repair.settleSome]) while (stage()) yield;
  yield* inSlices(grid.down, grid.across * 5, (first, end) => {
    for (let row = first; row < end; row++) repair.markRow(row, boxes);
  });
  while (repair.aimSome()) yield;
  return { aims, totals, next };
}

/** Each of its stages does a slice, and returns whether there is more. */
class FieldRepair {
  /** The cells that have no way for now. Each stage goes through them once. */
  private readonly lost: number[] = [];
  private readonly needsAim: Uint8Array;
  private readonly open = new FlatQueue<number>();
  /** Cells that wait for the aim of their next. */
  private readonly waiting: number[] = [];
  private followed = 0;
  private offered = 0;
  private aimed = 0;

  constructor(
    private readonly grid: FlowGrid,
    private readonly field: RepairableField,
  ) {
    this.needsAim = new Uint8Array(grid.costs.length);
  }

  readonly cutAround = (cell: number): void => {
    this.lose(cell);
    for (let way = 0; way < 4; way++) {
      const other = this.beside(cell, way);
      const to = this.field.next[other] ?? NO_CELL;
      if (to !== NO_CELL && this.cutsCorner(other, to)) this.lose(other);
    }
  };

  readonly loseSome = (): boolean => {
    const { lost } = this;
    for (let turn = 0; turn < SLICE && this.followed < lost.length; turn++) {
      const cell = lost[this.followed++]!;
      spend(SEARCH_EFFORT / 2);
      for (let way = 0; way < 8; way++) {
        const other = this.beside(cell, way);
        if (other !== NO_CELL && this.field.next[other] === cell) this.lose(other);
      }
    }
    return this.followed < lost.length;
  };

  readonly offerSome = (): boolean => {
    const { lost } = this;
    const { totals } = this.field;
    for (let turn = 0; turn < SLICE && this.offered < lost.length; turn++) {
      const cell = lost[this.offered++]!;
      spend(SEARCH_EFFORT / 2);
      for (let way = 0; way < 8; way++) {
        const other = this.beside(cell, way);
        if (other !== NO_CELL && totals[other]! < Infinity) this.open.push(other, totals[other]!);
      }
    }
    return this.offered < lost.length;
  };

  readonly settleSome = (): boolean => {
    const { open, needsAim } = this;
    const { costs } = this.grid;
    const { totals, next } = this.field;
    for (let turn = 0; turn < SLICE && open.length > 0; turn++) {
      const isLatest = open.peekValue() === totals[open.peek()!];
      const cell = open.pop()!;
      spend(SEARCH_EFFORT);
      for (let way = 0; way < 8 && isLatest; way++) {
        const other = this.beside(cell, way);
        if (other === NO_CELL) continue;
        const total = totals[cell]! + (costs[cell]! + costs[other]!) * (way < 4 ? 0.5 : Math.SQRT1_2);
        if (!(total < totals[other]! * (1 - ROUNDING)) || (way >= 4 && this.cutsCorner(cell, other))) continue;
        totals[other] = total;
        next[other] = cell;
        needsAim[other] = 1;
        open.push(other, totals[other]);
      }
    }
    return open.length > 0;
  };

  /** Marks the cells whose line passes a change, and gives those with no way of their own their aims. */
  markRow(z: number, boxes: readonly CellBox[]): void {
    const { across, nearestOpen } = this.grid;
    const { aims, next, totals } = this.field;
    const row = z * across;
    for (let first = 0, last = 0; first < across; first = ++last) {
      const cell = row + first;
      if (next[cell] === NO_CELL) {
        const out = nearestOpen[cell] === NO_CELL ? NO_CELL : next[nearestOpen[cell]!]!;
        aims[cell] = out === NO_CELL ? NO_CELL : out + 0.5;
        this.needsAim[cell] = 0;
        continue;
      }
      if (this.needsAim[cell] || next[cell] === cell) continue;
      const aim = aims[cell]!;
      while (last + 1 < across && aims[row + last + 1] === aim && next[row + last + 1] !== NO_CELL) last++;
      const toX = aim % across;
      const toZ = (aim - toX) / across;
      spend(20 + boxes.length * 6);
      // One that is no longer on the way might lead in a circle.
      const total = totals[aim]!;
      for (let x = first; x <= last; x++) if (total > totals[row + x]!) this.needsAim[row + x] = 1;
      for (const box of boxes) {
        if (!mayPass(box, first, last, z, toX, toZ)) continue;
        spend((last - first + 1) * 8);
        for (let x = first; x <= last; x++)
          if (row + x !== aim && mayPass(box, x, x, z, toX, toZ)) this.needsAim[row + x] = 1;
      }
    }
  }

  readonly aimSome = (): boolean => {
    const { needsAim, field, waiting } = this;
    for (let turn = 0; turn < SLICE / 2; turn++) {
      if (waiting.length === 0) {
        this.aimed = needsAim.indexOf(1, this.aimed);
        if (this.aimed < 0) return false;
        waiting.push(this.aimed);
      }
      const cell = waiting.at(-1)!;
      const to = field.next[cell]!;
      spend(AIM_EFFORT);
      if (needsAim[to] && to !== cell) waiting.push(to);
      else {
        field.aims[cell] = aimFrom(this.grid, field, field.aims, cell, ROUNDING);
        needsAim[waiting.pop()!] = 0;
      }
    }
    return true;
  };

  private lose(cell: number): void {
    if (this.needsAim[cell]) return;
    this.needsAim[cell] = 1;
    this.field.totals[cell] = Infinity;
    this.field.next[cell] = NO_CELL;
    this.lost.push(cell);
  }

  private beside(cell: number, way: number): number {
    const { across, costs } = this.grid;
    const x = (cell % across) + STEP_X[way]!;
    const other = cell + STEP_Z[way]! * across + STEP_X[way]!;
    return x < 0 || x >= across || other < 0 || other >= costs.length ? NO_CELL : other;
  }

  private cutsCorner(from: number, to: number): boolean {
    const { across, costs } = this.grid;
    const aside = (to % across) - (from % across);
    return costs[from + aside]! + costs[to - aside]! === Infinity;
  }
}

/** Whether a line from some cell of a run, which goes from column `first` to `last` in row `z`, may pass beside a box. */
export function mayPass(box: CellBox, first: number, last: number, z: number, toX: number, toZ: number): boolean {
  if (Math.max(z, toZ) < box.near - BESIDE || Math.min(z, toZ) > box.far + BESIDE) return false;
  if (Math.max(last, toX) < box.left - BESIDE || Math.min(first, toX) > box.right + BESIDE) return false;
  const x = (box.left + box.right) / 2 - toX;
  const middleZ = (box.near + box.far) / 2 - toZ;
  const runZ = z - toZ;
  const widest = Math.max(Math.abs(first - toX), Math.abs(last - toX));
  const reach = ((box.right - box.left) / 2 + BESIDE) * Math.abs(runZ) + ((box.far - box.near) / 2 + BESIDE) * widest;
  const fromFirst = (first - toX) * middleZ - runZ * x;
  const fromLast = (last - toX) * middleZ - runZ * x;
  return Math.min(fromFirst, fromLast) <= reach && Math.max(fromFirst, fromLast) >= -reach;
}
