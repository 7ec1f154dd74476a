import { STATE, STATUS, widthOf, type Column, type Schema } from './columns';

/** Ids are held in 32-bit floats, which count exactly up to this. */
export const MOST_IDS = 2 ** 24;

/** What is left of a table after `structuredClone`, and all that it takes to make it again. */
export type TableData = Pick<AgentTable, 'schema' | 'floats'>;

/** The agents of one species, a row each. A step may reorder the rows, so only an id names an agent for long. */
export class AgentTable {
  readonly count: number;
  private readonly width: number;

  constructor(
    readonly schema: Schema,
    readonly floats: Float32Array,
  ) {
    this.width = schema.width;
    this.count = floats.length / schema.width;
  }

  static zeros(schema: Schema, count: number): AgentTable {
    return new AgentTable(schema, new Float32Array(count * schema.width));
  }

  static from({ schema, floats }: TableData): AgentTable {
    return new AgentTable(schema, floats);
  }

  /** A new table of some rows of each of several. */
  static join(tables: readonly AgentTable[], rows: readonly Uint32Array[]): AgentTable {
    const count = rows.reduce((sum, { length }) => sum + length, 0);
    const joined = AgentTable.zeros(tables[0]!.schema, count);
    let end = 0;
    tables.forEach((table, at) => {
      const { floats } = rows[at]!.length === table.count ? table : table.pick(rows[at]!);
      joined.floats.set(floats, end);
      end += floats.length;
    });
    return joined;
  }

  /** `lane` picks the x, y or z of a vector. */
  get(row: number, { offset }: Column, lane = 0): number {
    return this.floats[row * this.width + offset + lane]!;
  }

  set(row: number, { offset }: Column, value: number, lane = 0): void {
    this.floats[row * this.width + offset + lane] = value;
  }

  vector(row: number, column: Column): [number, number, number] {
    return [this.get(row, column), this.get(row, column, 1), this.get(row, column, 2)];
  }

  /** Sets a number, or all of a vector. */
  setLanes(row: number, { offset }: Column, lanes: ArrayLike<number>): void {
    this.floats.set(lanes, row * this.width + offset);
  }

  id(row: number): number {
    return this.get(row, STATE.id);
  }

  isAlive(row: number): boolean {
    return this.get(row, STATE.status) > STATUS.absent;
  }

  /** The first row that passes a test, or -1. */
  findRow(test: (row: number) => boolean): number {
    for (let row = 0; row < this.count; row++) if (test(row)) return row;
    return -1;
  }

  /** The first row whose steering was not finite on the last step, or -1. */
  faultyRow(): number {
    return this.findRow((row) => this.get(row, STATE.status) === STATUS.notFinite);
  }

  /** The rows that pass a test, in the order that they are stored. */
  rowsWhere(test: (row: number) => boolean): Uint32Array {
    const rows = new Uint32Array(this.count);
    let found = 0;
    for (let row = 0; row < this.count; row++) if (test(row)) rows[found++] = row;
    return rows.subarray(0, found);
  }

  /** Every row, empty ones too, in order of id. */
  rowsById(): Uint32Array {
    const { count } = this;
    // Ids are nearly always 0 to count − 1, and then each names its own place.
    const order = new Uint32Array(count).fill(count);
    let row = 0;
    for (; row < count && order[this.id(row)] === count; row++) order[this.id(row)] = row;
    if (row === count) return order;
    // Id and row share one number, because a plain numeric sort is many times faster than one with a callback.
    const keys = new Float64Array(count).map((_, each) => this.id(each) * MOST_IDS + each);
    return new Uint32Array(keys.sort().map((key) => key % MOST_IDS));
  }

  livingRowsById(): Uint32Array {
    return this.rowsById().filter((row) => this.isAlive(row));
  }

  /** One column of some rows, packed. */
  read({ offset, type }: Column, rows: Uint32Array): Float32Array {
    const { floats, width } = this;
    const lanes = widthOf(type);
    const values = new Float32Array(rows.length * lanes);
    for (let index = 0, to = 0; index < rows.length; index++)
      for (let lane = 0, from = rows[index]! * width + offset; lane < lanes; lane++)
        values[to++] = floats[from + lane]!;
    return values;
  }

  /** Sets one column of every row from packed values. */
  write(column: Column, values: ArrayLike<number>): void {
    const lanes = widthOf(column.type);
    for (let row = 0, from = 0; row < this.count; row++)
      for (let lane = 0; lane < lanes; lane++) this.set(row, column, values[from++]!, lane);
  }

  /** Sets one column of every row from a table that has as many. */
  copyColumn(column: Column, source: AgentTable, sourceColumn: Column): void {
    for (let lane = 0; lane < widthOf(column.type); lane++)
      copyEvery(source.floats, sourceColumn.offset + lane, source.width, this.floats, column.offset + lane, this.width);
  }

  /** The total of a column over every row, empty ones too. */
  sum(column: Column): number {
    let total = 0;
    for (let row = 0; row < this.count; row++) total += this.get(row, column);
    return total;
  }

  /** A new table of some rows. */
  pick(rows: Uint32Array): AgentTable {
    const { floats, width } = this;
    const picked = AgentTable.zeros(this.schema, rows.length);
    rows.forEach((row, index) => picked.floats.set(floats.subarray(row * width, (row + 1) * width), index * width));
    return picked;
  }

  /** The reverse of `pick`. */
  put(rows: Uint32Array, picked: AgentTable): void {
    const { floats, width } = this;
    rows.forEach((row, index) => floats.set(picked.floats.subarray(index * width, (index + 1) * width), row * width));
  }

  concat(other: AgentTable): AgentTable {
    const joined = AgentTable.zeros(this.schema, this.count + other.count);
    joined.floats.set(this.floats);
    joined.floats.set(other.floats, this.floats.length);
    return joined;
  }

  copy(): AgentTable {
    return new AgentTable(this.schema, this.floats.slice());
  }
}

/** Apart from any table, so that the engine optimises it once for all of them. */
function copyEvery(
  source: Float32Array,
  from: number,
  sourceStride: number,
  floats: Float32Array,
  to: number,
  stride: number,
): void {
  for (let read = from, written = to; written < floats.length; read += sourceStride, written += stride)
    floats[written] = source[read]!;
}
