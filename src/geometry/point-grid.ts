/** Along one axis. The outermost cells reach on for ever. */
class Axis {
  private readonly low: number;
  readonly size: number;

  constructor(
    points: Float32Array,
    lane: number,
    readonly cells: number,
  ) {
    let sum = 0;
    let squares = 0;
    for (let at = lane; at < points.length; at += 3) {
      sum += points[at]!;
      squares += points[at]! ** 2;
    }
    const count = Math.max(1, points.length / 3);
    const spread = Math.sqrt(Math.max(squares / count - (sum / count) ** 2, 1e-6));
    this.low = sum / count - 2 * spread;
    this.size = (4 * spread) / cells;
  }

  cellAt(metres: number): number {
    return Math.max(0, Math.min(this.cells - 1, Math.floor((metres - this.low) / this.size)));
  }

  startOf(cell: number): number {
    return cell === 0 ? -Infinity : cell === this.cells ? Infinity : this.low + cell * this.size;
  }
}

const POINTS_A_CELL = 4;

/** Points sorted by their place on the map, wherever they lie. It is made in one pass, for points that move on every step. */
export class PointGrid {
  private readonly x: Axis;
  private readonly z: Axis;
  private readonly starts: Uint32Array;
  private readonly sorted: Uint32Array;

  /** Three numbers a point. */
  constructor(points: Float32Array) {
    const count = points.length / 3;
    const side = Math.max(1, Math.ceil(Math.sqrt(count / POINTS_A_CELL)));
    this.x = new Axis(points, 0, side);
    this.z = new Axis(points, 2, side);
    const cells = new Uint32Array(count);
    const starts = new Uint32Array(side * side + 1);
    for (let point = 0; point < count; point++) {
      cells[point] = this.z.cellAt(points[point * 3 + 2]!) * side + this.x.cellAt(points[point * 3]!);
      starts[cells[point]!]!++;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell]! += starts[cell - 1]!;
    this.sorted = new Uint32Array(count);
    for (let point = 0; point < count; point++) this.sorted[--starts[cells[point]!]!] = point;
    this.starts = starts;
  }

  /** Visits, once each, at least the points within `margin` of the segment from (x0, z0) to (x1, z1). */
  visitBeside(x0: number, z0: number, x1: number, z1: number, margin: number, visit: (point: number) => void): void {
    const { x, z, starts, sorted } = this;
    const xAt = (along: number): number => x0 + (x1 - x0) * Math.max(0, Math.min(1, (along - z0) / (z1 - z0)));
    const last = z.cellAt(Math.max(z0, z1) + margin);
    for (let row = z.cellAt(Math.min(z0, z1) - margin); row <= last; row++) {
      const from = z0 === z1 ? x0 : xAt(z.startOf(row) - margin);
      const to = z0 === z1 ? x1 : xAt(z.startOf(row + 1) + margin);
      const end = starts[row * x.cells + x.cellAt(Math.max(from, to) + margin) + 1]!;
      for (let at = starts[row * x.cells + x.cellAt(Math.min(from, to) - margin)]!; at < end; at++) visit(sorted[at]!);
    }
  }
}
