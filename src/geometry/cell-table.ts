import { cellAt, columnAt, latticeAround, rowAt, type Lattice } from './lattice';
import { boundsOf, widened, type Bounds, type Point } from './polygon';
import { gapBetween, gapTo, partWay, type Segment } from './segments';

const MOST_PIECES = 256;

/** A list for each cell of a lattice, to find the things near a place. Each keeps the order in which they were added. */
export class CellTable<Item> {
  constructor(
    readonly lattice: Lattice,
    readonly lists: (Item[] | undefined)[] = Array<undefined>(lattice.across * lattice.down).fill(undefined),
  ) {}

  /** Lists an item in the cells under some bounds, or in those of them that it `touches`. */
  add(item: Item, { low, high }: Bounds, touches?: (cell: number) => boolean): void {
    const { lattice, lists } = this;
    const first = columnAt(lattice, low[0]);
    const last = columnAt(lattice, high[0]);
    for (let row = rowAt(lattice, low[1]), end = rowAt(lattice, high[1]); row <= end; row++) {
      for (let cell = row * lattice.across + first; cell <= row * lattice.across + last; cell++) {
        if (touches && !touches(cell)) continue;
        const list = lists[cell];
        if (!list) lists[cell] = [item];
        else if (list[list.length - 1] !== item) list.push(item);
      }
    }
  }

  /** A table that shares its lists, but for those under some bounds, which may then be changed. */
  copyFor(all: readonly Bounds[]): CellTable<Item> {
    const copy = new CellTable(this.lattice, this.lists.slice());
    for (const bounds of all) for (const cell of this.cellsOf(bounds)) copy.lists[cell] = this.lists[cell]?.slice();
    return copy;
  }

  remove(item: Item, bounds: Bounds): void {
    for (const cell of this.cellsOf(bounds)) this.lists[cell] = this.lists[cell]?.filter((each) => each !== item);
  }

  /** Each once. */
  under(bounds: Bounds): Set<Item> {
    return new Set(this.cellsOf(bounds).flatMap((cell) => this.lists[cell] ?? []));
  }

  private cellsOf({ low, high }: Bounds): number[] {
    const { lattice } = this;
    const cells: number[] = [];
    for (let row = rowAt(lattice, low[1]); row <= rowAt(lattice, high[1]); row++)
      for (let column = columnAt(lattice, low[0]); column <= columnAt(lattice, high[0]); column++)
        cells.push(row * lattice.across + column);
    return cells;
  }

  at(x: number, z: number): readonly Item[] {
    return this.lists[cellAt(this.lattice, x, z)] ?? [];
  }

  /** Whether a test holds for anything listed within reach of a segment. It also sees some others, and some twice. */
  some(near: Segment, reach: number, test: (item: Item) => boolean): boolean {
    const { lattice, lists } = this;
    return this.somePiece(near, (from, to) => {
      const first = columnAt(lattice, Math.min(from[0], to[0]) - reach);
      const last = columnAt(lattice, Math.max(from[0], to[0]) + reach);
      const end = rowAt(lattice, Math.max(from[1], to[1]) + reach);
      for (let row = rowAt(lattice, Math.min(from[1], to[1]) - reach); row <= end; row++)
        for (let column = first; column <= last; column++)
          if (lists[row * lattice.across + column]?.some(test)) return true;
      return false;
    });
  }

  /** A long segment is taken in pieces, so that a slanting one does not cover its whole box. */
  protected somePiece({ from, to }: Segment, test: (from: Point, to: Point) => boolean): boolean {
    const pieces = Math.min(Math.ceil(gapBetween(from, to) / this.lattice.cell / 2) || 1, MOST_PIECES);
    for (let piece = 0; piece < pieces; piece++)
      if (test(partWay(from, to, piece / pieces), partWay(from, to, (piece + 1) / pieces))) return true;
    return false;
  }
}

export class SegmentTable<Item extends Segment = Segment> extends CellTable<Item> {
  /** Its cells lie at whole multiples of their size, wherever the segments are, and those round its edge stay empty. */
  constructor(cell: number, items: readonly Item[], bounds = boundsOfSegments(items)) {
    const { low, high } = widened(bounds, cell);
    super(latticeAround({ low: [Math.floor(low[0] / cell) * cell, Math.floor(low[1] / cell) * cell], high }, cell));
    for (const item of items) this.addSegment(item);
  }

  addSegment(item: Item): void {
    this.somePiece(item, (from, to) => {
      this.add(item, boundsOf([from, to]));
      return false;
    });
  }

  /** At least those within reach of the segment, each once. */
  around(near: Segment, reach: number): Set<Item> {
    const found = new Set<Item>();
    this.some(near, reach, (item) => !found.add(item));
    return found;
  }

  isWithin(point: Point, reach: number): boolean {
    return this.some({ from: point, to: point }, reach, (item) => gapTo(item, point) < reach);
  }
}

export function boundsOfSegments(segments: readonly Segment[]): Bounds {
  return boundsOf(segments.flatMap(({ from, to }) => [from, to]));
}
