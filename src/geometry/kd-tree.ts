import { spend } from './effort';
import { selectRank } from './select';
import type { Point3 } from './vectors';

const LEAF = 8;
const UNSPLIT = 3;

/** The nearest few of the points offered to it, nearest first. A tie goes to the lower index. */
export class NearestPoints {
  readonly indices: number[] = [];
  /** The squared distance beyond which a point is of no interest. */
  limit = Infinity;
  private readonly squares: number[] = [];

  constructor(private readonly length: number) {}

  offer(index: number, square: number): void {
    const { indices, squares, length } = this;
    let at = indices.length;
    for (; at > 0 && (squares[at - 1]! > square || (squares[at - 1] === square && indices[at - 1]! > index)); at--) {
      if (at === length) continue;
      indices[at] = indices[at - 1]!;
      squares[at] = squares[at - 1]!;
    }
    if (at === length) return;
    indices[at] = index;
    squares[at] = square;
    if (indices.length === length) this.limit = squares[length - 1]!;
  }
}

export interface PointIndex {
  /** The indices of the `count` points nearest to a place, nearest first. */
  nearest(place: Point3, count: number): number[];
}

/**
 * A balanced k-d tree. The middle of each run of points splits it, along the axis on which the run is widest. A run is
 * split when a search first enters it, so that building a large tree is never one long pause.
 */
export class KdTree implements PointIndex {
  private readonly order: Int32Array;
  private readonly coordinates: Float64Array;
  private readonly axes: Uint8Array;

  constructor(points: readonly Point3[]) {
    this.order = new Int32Array(points.length).map((_, index) => index);
    this.coordinates = new Float64Array(points.length * 3);
    points.forEach((point, index) => this.coordinates.set(point, index * 3));
    this.axes = new Uint8Array(points.length).fill(UNSPLIT);
  }

  nearest(place: Point3, count: number): number[] {
    const found = new NearestPoints(count);
    spend(1000 + count * 200);
    this.search(place, found, 0, this.order.length);
    return found.indices;
  }

  private search(place: Point3, found: NearestPoints, start: number, end: number): void {
    if (end - start <= LEAF) {
      for (let at = start; at < end; at++) this.offer(place, found, at);
      return;
    }
    const middle = (start + end) >> 1;
    if (this.axes[middle] === UNSPLIT) this.split(start, middle, end);
    const axis = this.axes[middle]!;
    const beyond = place[axis]! - this.coordinates[middle * 3 + axis]!;
    this.search(place, found, beyond < 0 ? start : middle + 1, beyond < 0 ? middle : end);
    if (beyond * beyond > found.limit) return;
    this.offer(place, found, middle);
    this.search(place, found, beyond < 0 ? middle + 1 : start, beyond < 0 ? end : middle);
  }

  private offer(place: Point3, found: NearestPoints, at: number): void {
    const { coordinates } = this;
    const x = coordinates[at * 3]! - place[0];
    const y = coordinates[at * 3 + 1]! - place[1];
    const z = coordinates[at * 3 + 2]! - place[2];
    const square = x * x + y * y + z * z;
    if (square <= found.limit) found.offer(this.order[at]!, square);
  }

  private split(start: number, middle: number, end: number): void {
    const widths = [0, 1, 2].map((axis) => this.widthOf(start, end, axis));
    this.axes[middle] = widths.indexOf(Math.max(...widths));
    selectRank(this.coordinates, [start, end - 1], middle, this.axes[middle], this.order);
  }

  private widthOf(start: number, end: number, axis: number): number {
    let low = Infinity;
    let high = -Infinity;
    for (let at = start; at < end; at++) {
      low = Math.min(low, this.coordinates[at * 3 + axis]!);
      high = Math.max(high, this.coordinates[at * 3 + axis]!);
    }
    return high - low;
  }
}
