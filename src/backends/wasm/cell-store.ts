import { withinEdges, type Cells } from '../../ir/cells';
import type { Program } from '../../ir/plan';
import { CELLS, fieldRecordOf } from './layout';
import type { Heap } from './memory';

/** Before the first cell of a row: the last of them is the border. */
const MARGIN = 4;

/** A field in a module's memory. A border repeats the cells that lie past each edge, so that no read needs a test. */
export class CellStore {
  /** Where its bytes end. */
  readonly end: number;
  readonly columns: number;
  readonly rows: number;
  private readonly stride: number;
  private readonly planeLength: number;
  private readonly planes: number;
  private readonly sumsAt: number;
  /** In words. */
  private readonly record: number;

  constructor(
    private readonly heap: Heap,
    private readonly program: Program,
    field: number,
    { columns, rows }: Cells,
    private readonly start: number,
  ) {
    const { planes, sums } = program.fields[field]!;
    this.columns = columns;
    this.rows = rows;
    this.planes = planes;
    this.stride = Math.ceil(columns / 4) * 4 + MARGIN;
    this.planeLength = Math.ceil((this.stride * (rows + 2) + MARGIN) / 16) * 16;
    this.record = fieldRecordOf(program, field) / 4;
    this.sumsAt = start + this.planeLength * planes * 8;
    this.end = this.sumsAt + this.planeLength * sums * 8;
  }

  /** Call it once the heap has set its bytes aside. */
  write({ floats }: Cells): void {
    const { heap, record, columns, rows, stride, planeLength } = this;
    heap.floats.fill(0, this.start / 4, this.end / 4);
    heap.floats[record + CELLS.floatStride / 4] = stride;
    heap.ints.set([stride, columns, (rows - 1) * stride + columns - 1], record + CELLS.stride / 4);
    for (let plane = 0; plane < 4; plane++) {
      const first = plane * planeLength + stride + MARGIN;
      heap.ints[record + CELLS.planes / 4 + plane] = this.start + (first + this.planes * planeLength) * 4;
      heap.ints[record + CELLS.next / 4 + plane] = this.start + first * 4;
      heap.ints[record + CELLS.sums / 4 + plane] = this.sumsAt + first * 8;
    }
    this.eachRow(CELLS.next, (at, from) => heap.floats.set(floats.subarray(from, from + columns), at));
    this.swap();
  }

  read(): Cells {
    const { heap, columns, rows } = this;
    const floats = new Float32Array(columns * rows * this.planes);
    this.eachRow(CELLS.planes, (at, to) => floats.set(heap.floats.subarray(at, at + columns), to));
    return { columns, rows, floats };
  }

  clearSums(): void {
    this.heap.floats.fill(0, this.sumsAt / 4, this.end / 4);
  }

  /** Makes what was just written the cells, and gives them their border. */
  swap(): void {
    const { heap, record, columns, rows, stride } = this;
    const { ints, floats } = heap;
    const wraps = this.program.wraps[0];
    const left = withinEdges(-1, columns, wraps);
    const right = withinEdges(columns, columns, wraps);
    for (let plane = 0; plane < this.planes; plane++) {
      const pointer = record + CELLS.planes / 4 + plane;
      const next = record + CELLS.next / 4 + plane;
      const written = ints[next]!;
      ints[next] = ints[pointer]!;
      ints[pointer] = written;
      const first = written >>> 2;
      for (let at = first; at < first + rows * stride; at += stride) {
        floats[at - 1] = floats[at + left]!;
        floats[at + columns] = floats[at + right]!;
      }
      for (let row = -1; row <= rows; row += rows + 1) {
        const from = first + withinEdges(row, rows, wraps) * stride - 1;
        floats.copyWithin(first + row * stride - 1, from, from + columns + 2);
      }
    }
  }

  /** With where each row of each plane starts, in the heap and in `Cells`. */
  private eachRow(pointers: number, use: (inHeap: number, inCells: number) => void): void {
    for (let plane = 0; plane < this.planes; plane++) {
      const first = this.heap.ints[this.record + pointers / 4 + plane]! >>> 2;
      for (let row = 0; row < this.rows; row++)
        use(first + row * this.stride, (plane * this.rows + row) * this.columns);
    }
  }
}
