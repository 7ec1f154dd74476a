import { dot, movedAlong, scaled, tripleAt, type Point3 } from '../vectors';
import { LEAF_TRIANGLES } from './conventions';
import { gapToTriangle, normalOf, rayToTriangle, TRIANGLE_FLOATS } from './triangle';

export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

export interface Hit {
  readonly distance: number;
  readonly point: Point3;
  /** Of unit length, out of the surface on the side that the question came from. */
  readonly normal: Point3;
  /** Its number in the mesh. */
  readonly triangle: number;
}

/** The lowest corner and the highest. */
export const BOX_FLOATS = 6;
/** Below this depth triangles are halved by their number, so that no search outgrows its stack. */
const MOST_CHOSEN_SPLITS = 64;
const TRIANGLES_A_SLICE = 2 ** 16;
const SPILL = 1e-9;

/** Boxes round triangles, laid out depth first. A branch's first child follows it, and a node's `after` follows all below it. */
export class TriangleTree {
  private readonly stack = new Int32Array(MOST_CHOSEN_SPLITS * 2);
  /** The squared distance to each box on the stack. */
  private readonly gaps = new Float64Array(MOST_CHOSEN_SPLITS * 2);
  private readonly away = new Float64Array(3);

  /** Triangles lie in the order of the leaves, and `numbers` says which of the mesh's each is. A leaf's run from its `first` to the next node's. */
  constructor(
    readonly corners: Float32Array,
    readonly numbers: Uint32Array,
    readonly boxes: Float32Array,
    readonly after: Int32Array,
    readonly first: Int32Array,
  ) {}

  get low(): Point3 {
    return this.after.length > 0 ? tripleAt(this.boxes, 0) : [0, 0, 0];
  }

  get high(): Point3 {
    return this.after.length > 0 ? tripleAt(this.boxes, 3) : [0, 0, 0];
  }

  /** The nearest point of the surface, if that is nearer than `most`. */
  nearest(point: Point3, most = Infinity): Hit | undefined {
    const { corners, after, first, stack, gaps, away } = this;
    const [x, y, z] = point;
    let least = most * most;
    let found = -1;
    stack[0] = 0;
    gaps[0] = 0;
    for (let waiting = Math.min(after.length, 1); waiting > 0;) {
      const node = stack[--waiting]!;
      if (gaps[waiting]! >= least) continue;
      if (after[node] !== node + 1) {
        const second = after[node + 1]!;
        const toFirst = this.gapToBox(node + 1, x, y, z);
        const toSecond = this.gapToBox(second, x, y, z);
        const isFirstNearer = toFirst <= toSecond;
        gaps[waiting] = isFirstNearer ? toSecond : toFirst;
        stack[waiting++] = isFirstNearer ? second : node + 1;
        gaps[waiting] = isFirstNearer ? toFirst : toSecond;
        stack[waiting++] = isFirstNearer ? node + 1 : second;
        continue;
      }
      for (let slot = first[node]!; slot < first[node + 1]!; slot++) {
        const squared = gapToTriangle(corners, slot * TRIANGLE_FLOATS, x, y, z, away);
        if (squared >= least) continue;
        least = squared;
        found = slot;
      }
    }
    if (found < 0) return undefined;
    const distance = Math.sqrt(gapToTriangle(corners, found * TRIANGLE_FLOATS, x, y, z, away));
    const normal = distance > 0 ? scaled(tripleAt(away, 0), 1 / distance) : normalOf(corners, found * TRIANGLE_FLOATS);
    return { distance, point: movedAlong(point, normal, -distance), normal, triangle: this.numbers[found]! };
  }

  /** The first triangle that a ray meets within `most`, from either side. `direction` is of unit length. */
  cast(from: Point3, direction: Point3, most = Infinity): Hit | undefined {
    let distance = Infinity;
    let found = -1;
    this.along(from, direction, most, 0, (slot) => {
      const to = rayToTriangle(this.corners, slot * TRIANGLE_FLOATS, from, direction, SPILL);
      if (to < distance && to <= most) {
        distance = to;
        found = slot;
      }
      return Math.min(distance, most);
    });
    if (found < 0) return undefined;
    const face = normalOf(this.corners, found * TRIANGLE_FLOATS);
    const normal = dot(face, direction) > 0 ? scaled(face, -1) : face;
    return { distance, point: movedAlong(from, direction, distance), normal, triangle: this.numbers[found]! };
  }

  /** Visits at least the triangles within `margin` of a ray. Each visit gives the length that is still of interest. */
  along(from: Point3, direction: Point3, most: number, margin: number, visit: (slot: number) => number): void {
    const { boxes, after, first } = this;
    const rates = direction.map((part) => 1 / (part || 1e-30));
    const room = margin + SPILL;
    let length = most;
    for (let node = 0; node < after.length && length >= 0;) {
      let enters = 0;
      let leaves = length;
      for (let axis = 0; axis < 3; axis++) {
        const low = (boxes[node * BOX_FLOATS + axis]! - room - from[axis]!) * rates[axis]!;
        const high = (boxes[node * BOX_FLOATS + axis + 3]! + room - from[axis]!) * rates[axis]!;
        enters = Math.max(enters, low < high ? low : high);
        leaves = Math.min(leaves, low < high ? high : low);
      }
      if (enters <= leaves) for (let slot = first[node]!; slot < first[node + 1]!; slot++) length = visit(slot);
      node = enters <= leaves ? node + 1 : after[node]!;
    }
  }

  /** Whether the test holds for any triangle within `reach` of a point. It may be asked of some that are further. */
  someNear(point: Point3, reach: number, test: (slot: number) => boolean): boolean {
    const { after, first } = this;
    for (let node = 0; node < after.length;) {
      const isNear = this.gapToBox(node, point[0], point[1], point[2]) <= reach * reach;
      if (isNear) for (let slot = first[node]!; slot < first[node + 1]!; slot++) if (test(slot)) return true;
      node = isNear ? node + 1 : after[node]!;
    }
    return false;
  }

  /** Squared. */
  private gapToBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this;
    const at = node * BOX_FLOATS;
    const alongX = beyond(x, boxes[at]!, boxes[at + 3]!);
    const alongY = beyond(y, boxes[at + 1]!, boxes[at + 4]!);
    const alongZ = beyond(z, boxes[at + 2]!, boxes[at + 5]!);
    return alongX * alongX + alongY * alongY + alongZ * alongZ;
  }
}

/** It has no branch, since a search would guess one wrongly half of the time. */
function beyond(at: number, low: number, high: number): number {
  return (Math.abs(at - low) + Math.abs(at - high) - (high - low)) / 2;
}

/** Triangles with a corner that is not finite are left out. */
export function* buildTree(mesh: Triangles): Generator<void, TriangleTree> {
  const items = new Items(mesh);
  const most = items.count * 2;
  const boxes = new Float32Array(most * BOX_FLOATS);
  const first = new Int32Array(most + 1);
  const isLeaf = new Uint8Array(most);
  let nodes = 0;
  let done = 0;
  const pending = items.count > 0 ? [[0, items.count, 0] as const as Point3] : [];
  for (let span = pending.pop(); span; span = pending.pop()) {
    const [start, end, depth] = span;
    const node = nodes++;
    first[node] = start;
    items.bound(start, end, boxes, node * BOX_FLOATS);
    isLeaf[node] = +(end - start <= LEAF_TRIANGLES);
    if (isLeaf[node]) continue;
    const chosen = depth < MOST_CHOSEN_SPLITS ? items.split(start, end, boxes, node * BOX_FLOATS) : start;
    const middle = chosen > start && chosen < end ? chosen : (start + end) >> 1;
    pending.push([middle, end, depth + 1], [start, middle, depth + 1]);
    done += end - start;
    if (done < TRIANGLES_A_SLICE) continue;
    done = 0;
    yield;
  }
  first[nodes] = items.count;
  const after = new Int32Array(nodes);
  for (let node = nodes - 1; node >= 0; node--) after[node] = isLeaf[node] ? node + 1 : after[after[node + 1]!]!;
  const numbers = items.numbers.slice(0, items.count);
  const corners = cornersOf(mesh, numbers);
  return new TriangleTree(corners, numbers, boxes.slice(0, nodes * BOX_FLOATS), after, first.slice(0, nodes + 1));
}

function cornersOf({ positions, indices }: Triangles, numbers: Uint32Array): Float32Array {
  const corners = new Float32Array(numbers.length * TRIANGLE_FLOATS);
  for (let slot = 0, at = 0; slot < numbers.length; slot++)
    for (let corner = numbers[slot]! * 3; corner < numbers[slot]! * 3 + 3; corner++)
      for (let axis = 0; axis < 3; axis++) corners[at++] = positions[indices[corner]! * 3 + axis]!;
  return corners;
}

/** The triangles' own boxes, which are sorted as the tree grows. */
class Items {
  readonly count: number;
  readonly numbers: Uint32Array;
  private readonly boxes: Float32Array;

  constructor({ positions, indices }: Triangles) {
    this.numbers = new Uint32Array(Math.floor(indices.length / 3));
    this.boxes = new Float32Array(this.numbers.length * BOX_FLOATS);
    let count = 0;
    for (let triangle = 0; triangle < this.numbers.length; triangle++) {
      let sum = 0;
      for (let axis = 0; axis < 3; axis++) {
        const a = positions[indices[triangle * 3]! * 3 + axis]!;
        const b = positions[indices[triangle * 3 + 1]! * 3 + axis]!;
        const c = positions[indices[triangle * 3 + 2]! * 3 + axis]!;
        this.boxes[count * BOX_FLOATS + axis] = Math.min(a, b, c);
        this.boxes[count * BOX_FLOATS + axis + 3] = Math.max(a, b, c);
        sum += a + b + c;
      }
      if (Number.isFinite(sum)) this.numbers[count++] = triangle;
    }
    this.count = count;
  }

  bound(start: number, end: number, box: Float32Array, at: number): void {
    const { boxes } = this;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let item = start * BOX_FLOATS + axis; item < end * BOX_FLOATS; item += BOX_FLOATS) {
        if (boxes[item]! < low) low = boxes[item]!;
        if (boxes[item + 3]! > high) high = boxes[item + 3]!;
      }
      box[at + axis] = low;
      box[at + axis + 3] = high;
    }
  }

  /** Parts a run across the middle of its box. Triangles that span much of it go apart first, or a floor would swell every box. */
  split(start: number, end: number, box: Float32Array, at: number): number {
    const extents = [0, 1, 2].map((axis) => box[at + axis + 3]! - box[at + axis]!);
    for (const axis of [0, 1, 2].sort((a, b) => extents[b]! - extents[a]!)) {
      const small = this.partition(start, end, axis, -1, extents[axis]! / 2);
      if (small === start) continue;
      if (small < end) return small;
      const lower = this.partition(start, end, axis, 1, box[at + axis]! + box[at + axis + 3]!);
      if (lower > start && lower < end) return lower;
    }
    return start;
  }

  /** Puts first those whose high end, plus their low end times `sign`, is within the limit. */
  private partition(start: number, end: number, axis: number, sign: number, limit: number): number {
    const { boxes } = this;
    const isFirst = (item: number): boolean =>
      boxes[item * BOX_FLOATS + axis + 3]! + boxes[item * BOX_FLOATS + axis]! * sign <= limit;
    let left = start;
    for (let right = end - 1; left <= right;) {
      if (isFirst(left)) left++;
      else if (isFirst(right)) this.swap(left++, right--);
      else right--;
    }
    return left;
  }

  private swap(a: number, b: number): void {
    const { boxes, numbers } = this;
    for (let part = 0; part < BOX_FLOATS; part++) {
      const kept = boxes[a * BOX_FLOATS + part]!;
      boxes[a * BOX_FLOATS + part] = boxes[b * BOX_FLOATS + part]!;
      boxes[b * BOX_FLOATS + part] = kept;
    }
    const number = numbers[a]!;
    numbers[a] = numbers[b]!;
    numbers[b] = number;
  }
}
