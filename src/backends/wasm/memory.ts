import type { TableChange } from '../../ir/executor';
import { cellCount, type GridShape } from '../../ir/grid';
import type { Program } from '../../ir/plan';
import { MOST_PAGES } from './assembler';
import { depositsIn } from './deposits';
import { FIELD, LANES, NOTE_BYTES, PACKING_TABLE, recordOf, SCRATCH, SHARED } from './layout';

const PAGE_BYTES = 65_536;
/** Loads and stores take four or sixteen items at once, so every array has room after its end. */
const SLACK = 16;
/** Each thread has these lists, and any may have to hold a whole species. */
const LISTS = [SCRATCH.chunkStarts, SCRATCH.chunkEnds, ...LANES.map((lane) => SCRATCH.lists + lane * 4)];
/** Of all threads' scratch together. Past it, a huge flock gets fewer threads. */
const MOST_SCRATCH_BYTES = 2 ** 28;

const lanesIn = (bits: number): number[] => LANES.filter((lane) => bits & (1 << lane));

/** A module's memory: places the arrays, and keeps the records that point to them. */
export class Heap {
  memory = new WebAssembly.Memory({ initial: 1 });
  ints = new Int32Array(0);
  floats = new Float32Array(0);
  bytes = 0;
  /** How many have a scratch. */
  threads = 1;
  private wantedThreads = 1;
  readonly counts: number[];
  /** How many deposits each agent makes. */
  private readonly deposits: number[];
  private readonly cellRoom: number[];
  private readonly shapes: (GridShape | undefined)[];
  private tables: Float32Array = new Float32Array(4);
  /** The first rows of each population wait here until they are needed, so that all are placed at once. */
  private waiting: Float32Array[] | undefined;

  constructor(
    private readonly program: Program,
    private fixedBytes: number,
    private readonly scratchBytes: number,
  ) {
    this.counts = program.populations.map(() => 0);
    this.deposits = program.populations.map(() => 0);
    for (const pass of program.passes) this.deposits[pass.population]! += depositsIn(pass);
    this.cellRoom = program.populations.map(() => 0);
    this.shapes = program.populations.map(() => undefined);
    this.arrange([]);
    for (let bits = 0; bits < 16; bits++) this.ints.set(lanesIn(bits), PACKING_TABLE / 4 + bits * 4);
    this.waiting = this.counts.map(() => new Float32Array(0));
  }

  rows(population: number, buffer = 0): Float32Array {
    this.settle();
    const start = (this.ints[(recordOf(population) + FIELD.buffers) / 4 + buffer]! >>> 0) / 4;
    const length = this.counts[population]! * this.program.populations[population]!.widths[buffer]!;
    return this.floats.subarray(start, start + length);
  }

  setRows(population: number, rows: Float32Array): void {
    const count = rows.length / this.program.populations[population]!.widths[0]!;
    if (this.waiting) {
      this.waiting[population] = rows.slice();
      this.counts[population] = count;
      return;
    }
    if (count === this.counts[population]) return this.rows(population).set(rows);
    const states = this.copyStates().with(population, rows);
    this.counts[population] = count;
    this.arrange(states);
  }

  setTables(tables: Float32Array, changes: readonly TableChange[] = [{ start: 0, end: tables.length }]): void {
    const fits = !this.waiting && tables.length === this.tables.length;
    this.tables = tables;
    if (!fits) return this.arrange(this.copyStates());
    const first = (this.ints[SHARED.tables / 4]! >>> 0) / 4;
    for (const { start, end } of changes) this.floats.set(tables.subarray(start, end), first + start);
  }

  /** Moves the arrays, so that they start at this address. */
  startAt(bytes: number): void {
    if (bytes === this.fixedBytes) return;
    const states = this.copyStates();
    this.fixedBytes = bytes;
    this.arrange(states);
  }

  /** Moves into memory that so many threads can share. */
  share(threads: number): void {
    const states = this.copyStates();
    this.moveTo(new WebAssembly.Memory({ initial: this.pages, maximum: MOST_PAGES, shared: true }));
    this.wantedThreads = threads;
    this.arrange(states);
  }

  /** Moves out of the reach of other threads. No address changes, so a step can go on. */
  unshare(): void {
    this.moveTo(new WebAssembly.Memory({ initial: this.pages }));
    this.wantedThreads = 1;
    this.threads = 1;
  }

  /** Places whatever still waits. */
  settle(): void {
    if (this.waiting) this.arrange(this.waiting);
  }

  setGrids(shapes: readonly (GridShape | undefined)[]): void {
    let isCramped = this.waiting !== undefined;
    for (let population = 0; population < shapes.length; population++) {
      const shape = shapes[population];
      if (!shape || shape === this.shapes[population]) continue;
      this.describeGrid(population, (this.shapes[population] = shape));
      isCramped ||= cellCount(shape) > this.cellRoom[population]!;
      this.cellRoom[population] = Math.max(this.cellRoom[population]!, cellCount(shape));
    }
    if (isCramped) this.arrange(this.copyStates());
  }

  private describeGrid(population: number, shape: GridShape): void {
    const at = (field: number): number => (recordOf(population) + field) / 4;
    const { cells, density, corner, period } = shape;
    this.floats.set([...cells, 1], at(FIELD.cells));
    this.floats.set(density, at(FIELD.density));
    this.floats.set(corner, at(FIELD.corner));
    this.floats.set(period, at(FIELD.period));
    const perPeriod = period.map((length) => (length > 0 ? 1 / length : 0));
    this.floats.set(perPeriod, at(FIELD.perPeriod));
    this.ints.set(cells, at(FIELD.wholeCells));
    this.ints.set([1, cells[0], cells[0] * cells[1]], at(FIELD.strides));
    this.ints[at(FIELD.cellCount)] = cellCount(shape);
  }

  /** Makes what was just written the state. */
  swap(population: number): void {
    const state = (recordOf(population) + FIELD.buffers) >> 2;
    const next = (recordOf(population) + FIELD.next) >> 2;
    const before = this.ints[state]!;
    this.ints[state] = this.ints[next]!;
    this.ints[next] = before;
  }

  private get pages(): number {
    return this.memory.buffer.byteLength / PAGE_BYTES;
  }

  private moveTo(memory: WebAssembly.Memory): void {
    new Int32Array(memory.buffer).set(this.ints);
    this.memory = memory;
    this.view();
  }

  private view(): void {
    this.ints = new Int32Array(this.memory.buffer);
    this.floats = new Float32Array(this.memory.buffer);
  }

  private copyStates(): Float32Array[] {
    return this.waiting ?? this.counts.map((_, population) => this.rows(population).slice());
  }

  private arrange(states: readonly Float32Array[]): void {
    const words = new Map<number, number>();
    let end = this.fixedBytes;
    const place = (pointer: number, items: number, width = 1): void => {
      words.set(pointer, end);
      end += Math.ceil(((items + SLACK) * width) / 16) * 64;
    };
    place(SHARED.tables, this.tables.length);
    let mostSearched = 0;
    this.program.populations.forEach(({ widths, searched }, population) => {
      const record = recordOf(population);
      const count = this.counts[population]!;
      words.set(record + FIELD.count, count).set(record + FIELD.rowBytes, widths[0]! * 4);
      widths.forEach((width, buffer) => place(record + FIELD.buffers + buffer * 4, count, width));
      if (this.deposits[population]) place(record + FIELD.notes, count, (this.deposits[population] * NOTE_BYTES) / 16);
      // A row that no other agent reads is written over where it lies, which halves what passes through the caches.
      // With threads it is not, since the rows of one that dies must be stepped again.
      if (searched || this.wantedThreads > 1) place(record + FIELD.next, count, widths[0]);
      else words.set(record + FIELD.next, words.get(record + FIELD.buffers)!);
      if (!searched) return;
      mostSearched = Math.max(mostSearched, count);
      place(record + FIELD.starts, this.cellRoom[population]!);
      for (const field of [FIELD.keys, FIELD.x, FIELD.y, FIELD.z]) place(record + field, count);
    });
    const placeScratch = (): void => {
      const start = end;
      end += Math.ceil(this.scratchBytes / 64) * 64;
      for (const list of LISTS) place(start + list, mostSearched);
    };
    const first = end;
    placeScratch();
    words.set(SHARED.scratch, first).set(SHARED.scratchBytes, end - first);
    this.threads = Math.min(this.wantedThreads, Math.ceil(MOST_SCRATCH_BYTES / (end - first)));
    for (let thread = 1; thread < this.threads; thread++) placeScratch();

    this.bytes = end;
    this.waiting = undefined;
    const missing = Math.ceil(end / PAGE_BYTES) - this.pages;
    if (missing > 0) this.memory.grow(missing);
    this.view();
    for (const [address, value] of words) this.ints[address / 4] = value;
    this.floats.set(this.tables, words.get(SHARED.tables)! / 4);
    states.forEach((rows, population) => this.rows(population).set(rows));
  }
}
