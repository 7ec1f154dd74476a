import type { TableChange } from '../ir/executor';

/** A table whole, or in pages that lie one after another. */
export type Table = Float32Array | readonly Float32Array[];

interface Place {
  /** In floats, as the two below are. */
  readonly start: number;
  readonly room: number;
  readonly length: number;
  readonly table: Table;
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
  /** Where the free room starts. */
  private end = FIRST;

  constructor(private readonly mayBePatched: boolean) {}

  startOf(index: number): number {
    const { start, length } = this.places[index]!;
    return length > 0 ? start : 0;
  }

  /** Makes another array, unless the tables are those that it has. Returns whether it did. */
  replace(tables: readonly Table[]): boolean {
    const { places } = this;
    if (tables.length === places.length && tables.every((table, at) => table === places[at]!.table)) return false;
    this.arrange(tables, 1 / 16);
    return true;
  }

  /** Writes only the pages that are new, and says where. A table that outgrows its place moves to the end, while there is room. */
  patch(tables: readonly Table[]): TableChange[] | 'all' {
    const { places } = this;
    const changes: TableChange[] = [];
    for (const [at, table] of tables.entries()) {
      const place = places[at]!;
      if (place.table === table) continue;
      const length = lengthOf(table);
      const fits = length <= place.room;
      const room = fits ? place.room : roomFor(length, 1 / 2);
      if (!fits && this.end + room > this.floats.length) {
        this.arrange(tables, 1 / 4);
        return 'all';
      }
      const start = fits ? place.start : this.end;
      if (!fits) this.end += room;
      this.write(start, table, fits ? pagesOf(place.table) : [], changes);
      places[at] = { start, room, length, table };
    }
    return changes;
  }

  /** `share` is how much each table may then grow by. */
  private arrange(tables: readonly Table[], share: number): void {
    this.end = FIRST;
    this.places = tables.map((table) => {
      const length = lengthOf(table);
      const room = this.mayBePatched ? roomFor(length, share) : length;
      this.end += room;
      return { start: this.end - room, room, length, table };
    });
    this.floats = new Float32Array(this.mayBePatched && tables.length > 0 ? roomFor(this.end, share) : this.end);
    for (const { start, table } of this.places) this.write(start, table, [], []);
  }

  private write(first: number, table: Table, old: readonly Float32Array[], changes: TableChange[]): void {
    const pages = pagesOf(table);
    for (let at = 0, start = first, oldStart = first; at < pages.length; at++) {
      const page = pages[at]!;
      if (at >= old.length || page !== old[at] || start !== oldStart) {
        this.floats.set(page, start);
        changes.push({ start, end: start + page.length });
      }
      start += page.length;
      if (at < old.length) oldStart += old[at]!.length;
    }
  }
}
