import { clamp } from '../clamp';
import { blend, distanceBetween, minus, tripleAt, type Point3 } from '../vectors';
import { CELL_PARTS, GRID_HEADER_ROWS } from './conventions';
import type { MeshShape } from './mesh-shape';
import { TRIANGLE_FLOATS } from './triangle';
import type { TriangleTree } from './triangle-tree';

// A grid over a mesh, by which a point that is not close to the surface learns of it in one read. Each cell has a row. The
// first three lanes are the offset of its middle from the nearest point of the surface, which is exact near the surface.
// The last is negative inside a solid. Its whole part is a distance that the surface is sure to keep from the middle, in
// `CELL_PARTS`. Its fraction is how far, in cells, the surface strays from the plane that the offset stands on.

const CELLS_A_TRIANGLE = 8;
const FEWEST_CELLS = 2 ** 13;
const MOST_CELLS = 2 ** 19;
/** Where long slanting triangles make each search slow, there are fewer cells, so that they measure about so many in all. */
const MOST_TESTS = 2 ** 23;
const LAST_RESORT_CELLS = 2 ** 9;
const OVERLAP_SAMPLES = 64;
/** In cells: the room round the mesh. It is no simple fraction, so that middles do not lie in its level faces. */
const PADDING = 2.3719;
/** In cells: how far from the surface they are exact. */
const BAND = 1.25;
const BRICK = 16;
/** Any more would leave the fraction no digits. */
const MOST_PARTS = 2 ** 15;
const NOWHERE = 1e15;
const SLICE = 2 ** 11;

export function* distanceGridOf(shape: MeshShape): Generator<void, Float32Array> {
  const { tree } = shape;
  if (tree.numbers.length === 0) return Float32Array.of(0, 0, 0, 1, 1, 1, 1, 0, 0, NOWHERE, 0, NOWHERE);
  const extent = minus(tree.high, tree.low);
  const countsFor = (cell: number): number[] => extent.map((length) => Math.ceil(length / cell + PADDING * 2));
  const wanted = clamp(tree.numbers.length * CELLS_A_TRIANGLE, FEWEST_CELLS, MOST_CELLS);
  const most = clamp(MOST_TESTS / overlapIn(tree), LAST_RESORT_CELLS, wanted);
  let cell = Math.max(...extent, 1e-3) / most;
  while (countsFor(cell).reduce((product, count) => product * count) > most) cell *= 1.02;
  const grid = new Grid(minus(tree.low, [cell * PADDING, cell * PADDING, cell * PADDING]), cell, countsFor(cell));
  yield* grid.measure(shape);
  yield* grid.spread();
  if (shape.solidSigns.some((sign) => sign !== 0)) yield* grid.markSolids(shape);
  yield* grid.markRoughness();
  return grid.table;
}

/** How many triangles a search has to measure at a point of the surface, on average. */
function overlapIn(tree: TriangleTree): number {
  let count = 0;
  for (let sample = 0; sample < OVERLAP_SAMPLES; sample++) {
    const at = Math.floor((sample * tree.numbers.length) / OVERLAP_SAMPLES) * TRIANGLE_FLOATS;
    const [a, b, c] = [0, 3, 6].map((corner) => tripleAt(tree.corners, at + corner));
    tree.someNear(blend(a!, blend(b!, c!, 0.5), 2 / 3), 0, () => {
      count++;
      return false;
    });
  }
  return count / OVERLAP_SAMPLES;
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

  /** Fills it a brick at a time. A brick of cells is a cube whose side is a power of two, cut off at the grid's far faces. */
  *measure({ tree }: MeshShape): Generator<void, void> {
    const [across, up, down] = this.counts as Point3;
    for (let z = 0; z < down; z += BRICK) {
      for (let y = 0; y < up; y += BRICK) {
        for (let x = 0; x < across; x += BRICK) {
          this.measureBrick(tree, x, y, z, BRICK, tripleAt(tree.corners, 0));
          yield;
        }
      }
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

  /** Sets each cell's plane against what the cells beside it know, and gives the last lane its final form. */
  *markRoughness(): Generator<void, void> {
    const { cells, cell, strides } = this;
    const distances = new Float32Array(cells.length / 4);
    for (let at = 0; at < cells.length; at += 4)
      distances[at >> 2] = lengthOf(cells[at]!, cells[at + 1]!, cells[at + 2]!);
    for (let at = 0; at < cells.length; at += 4) {
      if (at % (SLICE * 128) === 0) yield;
      const own = distances[at >> 2]!;
      const sure = cells[at + 3]!;
      let miss = 0;
      for (let side = 0; side < 6 && own < cell * (PADDING - 0.6); side++) {
        const way = side % 2 === 0 ? 1 : -1;
        const other = at + strides[side >> 1]! * way;
        // Nobody flies inside a solid.
        if (!(cells[other + 3]! > 0)) continue;
        const foretold = Math.abs(own + (cells[at + (side >> 1)]! * cell * way) / own);
        miss = Math.max(miss, Math.abs(foretold - distances[other >> 2]!));
      }
      const parts = Math.min(Math.floor((Math.abs(sure) / cell) * CELL_PARTS), MOST_PARTS);
      cells[at + 3] = Math.sign(sure) * (parts + clamp(miss / cell / 2, 0.01, 0.99));
    }
  }

  private middleOf(x: number, y: number, z: number): Point3 {
    const { corner, cell } = this;
    return [corner[0] + (x + 0.5) * cell, corner[1] + (y + 0.5) * cell, corner[2] + (z + 0.5) * cell];
  }

  /** One that is well clear of the surface takes its middle's answer. `known` is any point of the surface. */
  private measureBrick(tree: TriangleTree, x: number, y: number, z: number, side: number, known: Point3): void {
    const { cells, cell, counts, strides } = this;
    const across = Math.min(side, counts[0]! - x);
    const up = Math.min(side, counts[1]! - y);
    const down = Math.min(side, counts[2]! - z);
    if (Math.min(across, up, down) <= 0) return;
    const middle = this.middleOf(x + (across - 1) / 2, y + (up - 1) / 2, z + (down - 1) / 2);
    const { distance, normal, point } =
      tree.nearest(middle, distanceBetween(middle, known) * 1.001) ?? tree.nearest(middle)!;
    const reach = (lengthOf(across - 1, up - 1, down - 1) * cell) / 2;
    if (reach > 0 && distance - reach <= BAND * cell) {
      const half = side / 2;
      for (let part = 0; part < 8; part++)
        this.measureBrick(
          tree,
          x + (part & 1) * half,
          y + ((part >> 1) & 1) * half,
          z + (part >> 2) * half,
          half,
          point,
        );
      return;
    }
    const offset = Math.max(distance, cell * 1e-9);
    for (let index = 0; index < across * up * down; index++) {
      const column = index % across;
      const level = Math.floor(index / across) % up;
      const row = Math.floor(index / (across * up));
      const at = (x + column) * strides[0] + (y + level) * strides[1] + (z + row) * strides[2];
      const byX = (column - (across - 1) / 2) * cell;
      const byY = (level - (up - 1) / 2) * cell;
      const byZ = (row - (down - 1) / 2) * cell;
      cells[at] = normal[0] * offset + byX;
      cells[at + 1] = normal[1] * offset + byY;
      cells[at + 2] = normal[2] * offset + byZ;
      cells[at + 3] = offset - lengthOf(byX, byY, byZ);
    }
  }
}

function lengthOf(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
