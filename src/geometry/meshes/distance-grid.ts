import { clamp } from '../clamp';
import { distanceBetween, minus, type Point3 } from '../vectors';
import { GRID_HEADER_ROWS } from './conventions';
import type { MeshShape } from './mesh-shape';

// A grid over a mesh, by which a point that is not close to the surface learns of it in one read. Each cell has a row: the
// offset of its middle from the nearest point of the surface, and a distance that the surface is sure to keep from its
// middle, which is negative inside a solid. Near the surface both are exact.

const CELLS_A_TRIANGLE = 4;
const FEWEST_CELLS = 2 ** 15;
const MOST_CELLS = 2 ** 19;
/** In cells: the room round the mesh. It is no simple fraction, so that middles do not lie in its level faces. */
const PADDING = 2.3719;
/** In cells: how far from the surface they are exact. */
const BAND = 1.5;
const NOWHERE = 1e15;
const SLICE = 2 ** 11;

export function* distanceGridOf(shape: MeshShape): Generator<void, Float32Array> {
  const { tree } = shape;
  if (tree.numbers.length === 0) return Float32Array.of(0, 0, 0, 1, 1, 1, 1, 0, 0, NOWHERE, 0, NOWHERE);
  const extent = minus(tree.high, tree.low);
  const countsFor = (cell: number): number[] => extent.map((length) => Math.ceil(length / cell + PADDING * 2));
  const most = clamp(tree.numbers.length * CELLS_A_TRIANGLE, FEWEST_CELLS, MOST_CELLS);
  let cell = Math.max(...extent, 1e-3) / most;
  while (countsFor(cell).reduce((product, count) => product * count) > most) cell *= 1.02;
  const grid = new Grid(minus(tree.low, [cell * PADDING, cell * PADDING, cell * PADDING]), cell, countsFor(cell));
  yield* grid.measure(shape);
  yield* grid.spread();
  if (shape.solidSigns.some((sign) => sign !== 0)) yield* grid.markSolids(shape);
  return grid.table;
}

class Grid {
  readonly table: Float32Array;
  private readonly cells: Float32Array;
  private readonly strides: Point3;

  constructor(
    private readonly corner: Point3,
    private readonly cell: number,
    private readonly counts: readonly number[],
  ) {
    this.strides = [4, counts[0]! * 4, counts[0]! * counts[1]! * 4];
    this.table = new Float32Array(GRID_HEADER_ROWS * 4 + this.strides[2] * counts[2]!);
    this.table.set([...corner, 1 / cell, ...counts]);
    this.cells = this.table.subarray(GRID_HEADER_ROWS * 4);
  }

  /** Halves blocks of cells until each is one cell, or is well clear of the surface and takes its middle's answer. */
  *measure({ tree }: MeshShape): Generator<void, void> {
    const blocks = [{ low: [0, 0, 0], sizes: [...this.counts], known: tree.low }];
    for (let block = blocks.pop(), done = 0; block; block = blocks.pop()) {
      const { low, sizes, known } = block;
      const middle = this.middleOf(...(low.map((at, axis) => at + (sizes[axis]! - 1) / 2) as [number, number, number]));
      const hit = tree.nearest(middle, distanceBetween(middle, known) * 1.0001) ?? tree.nearest(middle)!;
      const reach = (Math.sqrt(sizes.reduce((sum, size) => sum + (size - 1) ** 2, 0)) * this.cell) / 2;
      if (++done % SLICE === 0) yield;
      if (reach === 0 || hit.distance - reach > BAND * this.cell) {
        const offset = Math.max(hit.distance, this.cell * 1e-9);
        this.fill(low, sizes, middle, [hit.normal[0] * offset, hit.normal[1] * offset, hit.normal[2] * offset], offset);
        continue;
      }
      let parts = [{ low, sizes, known: hit.point }];
      for (let axis = 0; axis < 3; axis++) {
        const half = sizes[axis]! >> 1;
        if (half === 0 || sizes[axis]! * 2 <= Math.max(...sizes)) continue;
        parts = parts.flatMap((part) => [
          { ...part, sizes: part.sizes.with(axis, half) },
          { ...part, low: part.low.with(axis, low[axis]! + half), sizes: part.sizes.with(axis, sizes[axis]! - half) },
        ]);
      }
      blocks.push(...parts);
    }
  }

  /** Lets each cell take a neighbour's point of the surface, where that is nearer than its own. */
  *spread(): Generator<void, void> {
    const { cells, cell, counts, strides } = this;
    for (const axis of [0, 1, 2] as const) {
      for (const way of [1, -1]) {
        const back = strides[axis] * way;
        const [x, y, z] = [0, 1, 2].map((each) => (each === axis ? cell * way : 0)) as [number, number, number];
        const span = strides[axis] * counts[axis]!;
        for (let start = 0; start < cells.length; start += span) {
          for (let gone = strides[axis]; gone < span; gone += 4) {
            const at = way > 0 ? start + gone : start + span - 4 - gone;
            const otherX = cells[at - back]! + x;
            const otherY = cells[at - back + 1]! + y;
            const otherZ = cells[at - back + 2]! + z;
            const own = cells[at]! * cells[at]! + cells[at + 1]! * cells[at + 1]! + cells[at + 2]! * cells[at + 2]!;
            if (otherX * otherX + otherY * otherY + otherZ * otherZ >= own * 0.9999) continue;
            cells[at] = otherX;
            cells[at + 1] = otherY;
            cells[at + 2] = otherZ;
          }
        }
        yield;
      }
    }
  }

  /** A cell is as its neighbour is wherever no surface can lie between them, so few need a ray. */
  *markSolids(shape: MeshShape): Generator<void, void> {
    const { cells, counts, strides } = this;
    const apart = this.cell * 1.001;
    this.table[7] = 1;
    for (let z = 1, rays = 0; z < counts[2]!; z++) {
      for (let y = 1; y < counts[1]!; y++) {
        for (let x = 1; x < counts[0]!; x++) {
          const at = x * strides[0] + y * strides[1] + z * strides[2] + 3;
          let sign = 0;
          for (let axis = 0; axis < 3 && sign === 0; axis++) {
            const other = cells[at - strides[axis]!]!;
            if (Math.abs(other) + cells[at]! > apart) sign = Math.sign(other);
          }
          if (sign === 0 && ++rays % SLICE === 0) yield;
          cells[at]! *= sign || (shape.isInside(this.middleOf(x, y, z)) ? -1 : 1);
        }
      }
    }
  }

  private middleOf(x: number, y: number, z: number): Point3 {
    const { corner, cell } = this;
    return [corner[0] + (x + 0.5) * cell, corner[1] + (y + 0.5) * cell, corner[2] + (z + 0.5) * cell];
  }

  private fill(low: number[], sizes: number[], middle: Point3, offset: Point3, distance: number): void {
    const { cells, strides } = this;
    for (let z = low[2]!; z < low[2]! + sizes[2]!; z++) {
      for (let y = low[1]!; y < low[1]! + sizes[1]!; y++) {
        for (let x = low[0]!; x < low[0]! + sizes[0]!; x++) {
          const own = this.middleOf(x, y, z);
          const at = x * strides[0] + y * strides[1] + z * strides[2];
          for (let axis = 0; axis < 3; axis++) cells[at + axis] = offset[axis]! + (own[axis]! - middle[axis]!);
          cells[at + 3] = distance - distanceBetween(own, middle);
        }
      }
    }
  }
}
