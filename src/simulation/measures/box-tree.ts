import type { Triple } from '../../document/types';
import { selectRank } from '../../geometry/select';
import type { Work } from '../../sdk/resources';

const LEAF_POINTS = 12;
/** About how many points are handled between two yields. */
const SLICE = 512;

/**
 * Points in nested boxes, each halved by count along its longest side. Unlike a grid, it is as quick for a flock
 * that has collapsed to a point as for one spread evenly. Box `b` has the children `2b` and `2b + 1`.
 */
export class BoxTree {
  readonly count: number;
  private readonly firstLeaf: number;
  /** For each box, its middle and then half its size. */
  private readonly boxes: Float64Array;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;

  private constructor(
    private readonly points: Float32Array,
    private readonly period: Triple,
  ) {
    this.count = points.length / 3;
    this.firstLeaf = 2 ** Math.ceil(Math.log2(Math.max(1, this.count / LEAF_POINTS)));
    this.boxes = new Float64Array(this.firstLeaf * 12);
    this.starts = new Uint32Array(this.firstLeaf * 2);
    this.ends = new Uint32Array(this.firstLeaf * 2);
  }

  /** `period` is the world's size along the axes that wrap, and 0 along the others. */
  static *of(positions: Float32Array, period: Triple): Work<BoxTree> {
    const tree = new BoxTree(positions.slice(), period);
    const { starts, ends, firstLeaf } = tree;
    ends[1] = tree.count;
    for (let box = 1, handled = 0; box < firstLeaf * 2; box++) {
      const start = starts[box]!;
      const end = ends[box]!;
      const axis = tree.enclose(box);
      if (box < firstLeaf) {
        const half = (start + end) >>> 1;
        selectRank(tree.points, [start, end - 1], half, axis);
        starts[box * 2] = start;
        ends[box * 2] = starts[box * 2 + 1] = half;
        ends[box * 2 + 1] = end;
      }
      if ((handled += end - start) < SLICE * 16) continue;
      handled = 0;
      yield;
    }
    return tree;
  }

  /** The mean distance from a point to the nearest other. */
  *meanNearest(): Work<number> {
    if (this.count < 2) return NaN;
    let sum = 0;
    for (let point = 0; point < this.count; point++) {
      sum += Math.sqrt(this.nearest(point * 3, 1, Infinity));
      if (point % SLICE === SLICE - 1) yield;
    }
    return sum / this.count;
  }

  /** How many pairs of one of these points and one of `other` are nearer than `distance`. */
  *pairsWithin(distance: number, other: BoxTree): Work<number> {
    let pairs = 0;
    for (let point = 0; point < other.count; point++) {
      pairs += this.countWithin(other.points, point * 3, 1, distance ** 2);
      if (point % SLICE === SLICE - 1) yield;
    }
    // Among its own, each point finds itself, and each pair is found from both ends.
    return other === this ? Math.max(0, pairs - this.count) / 2 : pairs;
  }

  /** The sizes of the groups that links shorter than `distance` make. A search skips boxes with no point left. */
  *groupSizes(distance: number): Work<number[]> {
    const { points, firstLeaf, starts, ends } = this;
    const left = ends.map((end, box) => end - starts[box]!);
    const isTaken = new Uint8Array(this.count);
    const queue = new Uint32Array(this.count);
    let taken = 0;
    const gather = (at: number, box: number): void => {
      if (left[box] === 0 || this.toBox(points, at, box, -1) >= distance ** 2) return;
      const before = taken;
      if (box < firstLeaf) {
        gather(at, box * 2);
        gather(at, box * 2 + 1);
      } else {
        for (let point = starts[box]!; point < ends[box]!; point++) {
          if (isTaken[point] || this.toPoint(points, at, point * 3) >= distance ** 2) continue;
          isTaken[point] = 1;
          queue[taken++] = point;
        }
      }
      left[box]! -= taken - before;
    };
    const sizes: number[] = [];
    for (let seed = 0, next = 0; seed < this.count; seed++) {
      if (isTaken[seed]) continue;
      const before = taken;
      gather(seed * 3, 1);
      for (; next < taken; next++) {
        if (queue[next] !== seed) gather(queue[next]! * 3, 1);
        if (next % SLICE === SLICE - 1) yield;
      }
      sizes.push(Math.max(1, taken - before));
    }
    return sizes;
  }

  private nearest(at: number, box: number, best: number): number {
    const { points } = this;
    if (box >= this.firstLeaf) {
      for (let other = this.starts[box]! * 3; other < this.ends[box]! * 3; other += 3)
        if (other !== at) best = Math.min(best, this.toPoint(points, at, other));
      return best;
    }
    const toFirst = this.toBox(points, at, box * 2, -1);
    const toSecond = this.toBox(points, at, box * 2 + 1, -1);
    const nearer = box * 2 + (toSecond < toFirst ? 1 : 0);
    if (Math.min(toFirst, toSecond) < best) best = this.nearest(at, nearer, best);
    return Math.max(toFirst, toSecond) < best ? this.nearest(at, nearer ^ 1, best) : best;
  }

  private countWithin(from: Float32Array, at: number, box: number, limit: number): number {
    const start = this.starts[box]!;
    const end = this.ends[box]!;
    if (start === end || this.toBox(from, at, box, -1) >= limit) return 0;
    if (this.toBox(from, at, box, 1) < limit) return end - start;
    if (box < this.firstLeaf)
      return this.countWithin(from, at, box * 2, limit) + this.countWithin(from, at, box * 2 + 1, limit);
    let count = 0;
    for (let point = start; point < end; point++) if (this.toPoint(from, at, point * 3) < limit) count++;
    return count;
  }

  /** The squared distance to the nearest part of a box, or with a `side` of 1 to no less than its furthest. */
  private toBox(from: Float32Array, at: number, box: number, side: -1 | 1): number {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = this.apart(from[at + axis]! - this.boxes[box * 6 + axis]!, axis);
      const reach = gap + side * this.boxes[box * 6 + 3 + axis]!;
      if (reach > 0) sum += reach * reach;
    }
    return sum;
  }

  private toPoint(from: Float32Array, at: number, other: number): number {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) sum += this.apart(from[at + axis]! - this.points[other + axis]!, axis) ** 2;
    return sum;
  }

  private apart(offset: number, axis: number): number {
    const period = this.period[axis]!;
    const gap = Math.abs(offset);
    return period > 0 && gap * 2 > period ? Math.abs(period - gap) : gap;
  }

  /** Fits a box round its points, and returns its longest axis. */
  private enclose(box: number): number {
    const { points, boxes } = this;
    let longest = 0;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = this.starts[box]! * 3 + axis, end = this.ends[box]! * 3; at < end; at += 3) {
        if (points[at]! < low) low = points[at]!;
        if (points[at]! > high) high = points[at]!;
      }
      boxes[box * 6 + axis] = (low + high) / 2;
      boxes[box * 6 + 3 + axis] = (high - low) / 2;
      if (boxes[box * 6 + 3 + axis]! > boxes[box * 6 + 3 + longest]!) longest = axis;
    }
    return longest;
  }
}
