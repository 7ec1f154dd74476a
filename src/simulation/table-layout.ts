import type { TableChange } from '../ir/executor';

/** A table whole, or in pages that lie one after another. */
export type Table = Float32Array | readonly Float32Array[];

interface Place {
  /** In floats, as the two below are. */
  readonly start: number;
  readonly room: number;
  length: number;
  table: Table;
}

/** The row of zeros that stands for every empty table. */
const FIRST = 4;
/** In floats: a table that may be patched has room to grow by this much, and by a share of its length. */
const SPARE = 1024;

const roomFor = (length: number, share: number): number => length + Math.ceil((length * share) / 4) * 4 + SPARE;

const pagesOf = (table: Table): readonly Float32Array[] => (table instanceof Float32Array ? [table] : table);

export function lengthOf(table: Table): number {
  return table instanceof Float32Array ? table.length : table.reduce((sum, { length }) => sum + length, 0);
}

/** A program's tables in one array. */
export class TableLayout {
  floats = new Float32Array(FIRST);
  private places: Place[] = [];

  constructor(private readonly mayBePatched: boolean) {}

  startOf(index: number): number {
    const { start, length } = this.places[index]!;
    return length > 0 ? start : 0;
  }

  /** Makes another array, unless the tables are those that it has. Returns whether it did. */
  replace(tables: readonly Table[]): boolean {
    const { places } = this;
    if (tables.length === places.length && tables.every((table, at) => table === places[at]!.table)) return false;
    this.arrange(
      tables,
      tables.map((table) => (this.mayBePatched ? roomFor(lengthOf(table), 1 / 16) : lengthOf(table))),
    );
    return true;
  }

  /** Writes only the pages that are new, and says where. It makes another array only if a table's size is far from its room. */
  patch(tables: readonly Table[]): TableChange[] | 'all' {
    const { places } = this;
    const lengths = tables.map((table, at) => (table === places[at]!.table ? places[at]!.length : lengthOf(table)));
    const rooms = lengths.map((length, at) => {
      const { room } = places[at]!;
      return length <= room && room <= (length + SPARE) * 256 ? room : roomFor(length, 1 / 4);
    });
    if (rooms.some((room, at) => room !== places[at]!.room)) {
      this.arrange(tables, rooms);
      return 'all';
    }
    const changes: TableChange[] = [];
    places.forEach((place, at) => {
      if (place.table === tables[at]) return;
      this.write(place.start, tables[at]!, pagesOf(place.table), changes);
      place.table = tables[at]!;
      place.length = lengths[at]!;
    });
    return changes;
  }

  private arrange(tables: readonly Table[], rooms: readonly number[]): void {
    let end = FIRST;
    this.places = tables.map((table, at) => {
      end += rooms[at]!;
      return { start: end - rooms[at]!, room: rooms[at]!, length: lengthOf(table), table };
    });
    this.floats = new Float32Array(end);
    for (const { start, table } of this.places) this.write(start, table, [], []);
  }

  private write(first: number, table: Table, old: readonly Float32Array[], changes: TableChange[]): void {
    let start = first;
    let oldStart = first;
    pagesOf(table).forEach((page, at) => {
      if (page !== old[at] || start !== oldStart) {
        this.floats.set(page, start);
        changes.push({ start, end: start + page.length });
      }
      start += page.length;
      oldStart += old[at]?.length ?? 0;
    });
  }
}
